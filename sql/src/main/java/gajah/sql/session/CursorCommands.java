package gajah.sql.session;

import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.cursor.Cursors;
import gajah.sql.cursor.OpenCursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.WithClause;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DECLARE, FETCH, MOVE and CLOSE. */
final class CursorCommands {
    private CursorCommands() {}

    static Cursor declare(
            SessionContext context,
            SessionCommand.DeclareCursor declare,
            String source,
            Variables variables,
            Values parameters) {
        if (!declare.hold() && !context.inTransactionBlock()) {
            throw new DatabaseException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, "DECLARE CURSOR can only be used in transaction blocks");
        }

        Query query = declare.query();
        for (WithClause.Entry entry : query.with() == null
                ? List.<WithClause.Entry>of()
                : query.with().entries()) {
            if (entry.statement() instanceof Modification) {
                throw DatabaseException.unsupported("a data-modifying statement in the WITH of DECLARE CURSOR");
            }
        }
        boolean locks = !query.locking().isEmpty();
        boolean scroll = Objects.requireNonNullElse(declare.scroll(), !locks);
        if (locks && (scroll || declare.hold())) {
            throw DatabaseException.unsupported(
                    "a cursor " + (scroll ? "with SCROLL" : "WITH HOLD") + " that locks rows");
        }
        Cursors.of(context)
                .open(
                        new OpenCursor.Declaration(
                                declare.name(),
                                source,
                                scroll,
                                declare.hold(),
                                declare.binary(),
                                context.statementTimestamp()),
                        context.prepareCursor(query, source, variables).open(parameters, false));
        return Result.of("DECLARE CURSOR");
    }

    static @Nullable List<ResultColumn> describe(SessionContext context, SessionCommand.Fetch fetch) {
        OpenCursor cursor = Cursors.of(context).find(fetch.cursor());
        return fetch.move() || cursor == null ? null : cursor.columns();
    }

    static Cursor fetch(SessionContext context, SessionCommand.Fetch fetch) {
        Cursor rows = Cursors.of(context).get(fetch.cursor()).fetch(fetch.direction(), fetch.count());
        return fetch.move() ? Result.counted("MOVE", rows.drain()) : rows;
    }

    static Cursor close(SessionContext context, @Nullable String name) {
        if (name == null) {
            Cursors.of(context).closeAll();
            return Result.of("CLOSE CURSOR ALL");
        }
        Cursors.of(context).close(name);
        return Result.of("CLOSE CURSOR");
    }
}
