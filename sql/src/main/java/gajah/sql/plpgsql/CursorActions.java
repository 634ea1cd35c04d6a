package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.cursor.Cursors;
import gajah.sql.cursor.OpenCursor;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;

/** OPEN, FETCH, MOVE and CLOSE. A cursor variable holds the name of one of the session's cursors. */
final class CursorActions {
    private CursorActions() {}

    static Action open(Instruction.Open open) {
        EmbeddedStatement source = EmbeddedStatement.of(open.source(), true);
        return call -> {
            call.place = open.place();
            EmbeddedStatement.Ready query = source.ready(call);
            OpenCursor.Declaration declaration = declare(call, open.cursor(), query.text());
            Cursors.of(call.context).open(declaration, SqlActions.openQuery(call, query));
            call.frame.setJava(open.cursor().variable().slot(), declaration.name());
            return Action.NEXT;
        };
    }

    /** Names the cursor that is about to open: by the variable's value, or anew if that is NULL. */
    static OpenCursor.Declaration declare(Activation call, Instruction.Opening opening, String text) {
        Cursors cursors = Cursors.of(call.context);
        Variable variable = opening.variable();
        boolean unnamed = call.frame.nulls[variable.slot()];
        if (unnamed && variable.constant()) {
            throw new DatabaseException(
                    SqlState.ERROR_IN_ASSIGNMENT, "variable \"" + variable.name() + "\" is declared CONSTANT");
        }
        String name = unnamed ? cursors.unusedName() : nameIn(call, variable);
        if (cursors.find(name) != null) {
            throw new DatabaseException(SqlState.DUPLICATE_CURSOR, "cursor \"" + name + "\" already in use");
        }
        boolean scroll = Objects.requireNonNullElse(opening.scroll(), true);
        return new OpenCursor.Declaration(name, text, scroll, false, false, call.context.statementTimestamp());
    }

    private static String nameIn(Activation call, Variable variable) {
        if (call.frame.nulls[variable.slot()]) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "cursor variable \"" + variable.name() + "\" is null");
        }
        return Utf8.decode((byte[]) call.frame.object(variable.slot()));
    }

    static Action fetch(Instruction.FetchRow fetch) {
        Computation count = fetch.count() == null ? null : new Computation(fetch.count(), Types.INT4);
        RowTarget target = fetch.into() == null ? null : new RowTarget(fetch.into());
        return call -> {
            call.place = fetch.place();
            OpenCursor cursor = Cursors.of(call.context).get(nameIn(call, fetch.cursor()));
            long rows = fetch.fixedCount();
            if (count != null) {
                int slot = count.evaluate(call);
                if (call.frame.nulls[slot]) {
                    throw new DatabaseException(
                            SqlState.NULL_VALUE_NOT_ALLOWED, "relative or absolute cursor position is null");
                }
                rows = call.frame.longs[slot];
            }
            Cursor fetched = cursor.fetch(fetch.direction(), rows);
            if (target == null) {
                fetched.drain();
            } else if (fetched.next()) {
                target.assign(call, cursor.columns(), fetched.values(), fetched.slots());
            } else {
                target.assignNulls(call, cursor.columns());
            }
            call.rowCount = fetched.rowCount();
            call.setFound(call.rowCount > 0);
            return Action.NEXT;
        };
    }

    static Action close(Instruction.Close close) {
        return call -> {
            call.place = close.place();
            Cursors.of(call.context).close(nameIn(call, close.cursor()));
            return Action.NEXT;
        };
    }
}
