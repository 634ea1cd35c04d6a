package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The statements that run SQL once: PERFORM, EXECUTE, RETURN QUERY and plain SQL, with or without INTO. */
final class SqlActions {
    private static final String STATEMENT = "SQL statement";

    private SqlActions() {}

    static long drain(Cursor cursor) {
        boolean more;
        do {
            more = cursor.next();
        } while (more);
        return Math.max(0, cursor.rowCount());
    }

    static Action perform(Instruction.Perform perform) {
        Computation expression = new Computation(perform.statement());
        StaticStatement statement = new StaticStatement(perform.statement());
        int place = perform.place();
        return call -> {
            call.place = place;
            Computation.Direct direct = expression.bind(call);
            try {
                if (direct != null) {
                    direct.program().run(call.frame);
                    call.rowCount = 1;
                } else {
                    try (Cursor cursor = statement.open(call)) {
                        call.rowCount = drain(cursor);
                    }
                }
            } catch (DatabaseException e) {
                throw call.failedIn(e, statement.text(), STATEMENT);
            }
            call.setFound(call.rowCount > 0);
            return Action.NEXT;
        };
    }

    static Action run(Instruction.Run run) {
        EmbeddedStatement statement = EmbeddedStatement.of(run.source());
        Fragment fragment = run.source() instanceof Instruction.StaticSql fixed ? fixed.statement() : null;
        boolean setsFound = fragment != null
                && (fragment.statement() instanceof Query || fragment.statement() instanceof Modification);
        Into into = run.into();
        if (into == null) {
            return call -> {
                call.place = run.place();
                withoutTarget(call, statement.ready(call), fragment);
                if (setsFound) {
                    call.setFound(call.rowCount > 0);
                }
                return Action.NEXT;
            };
        }
        RowTarget target = new RowTarget(into);
        boolean atMostOne = into.mode() == Into.Mode.STRICT
                || (into.mode() == Into.Mode.PLAIN && fragment != null && fragment.statement() instanceof Modification);
        Action general = call -> {
            call.place = run.place();
            intoTarget(call, statement.ready(call), target, into.mode(), atMostOne);
            if (setsFound) {
                call.setFound(call.rowCount > 0);
            }
            return Action.NEXT;
        };
        boolean oneValue = fragment != null
                && fragment.loneExpression() != null
                && !into.targets().getFirst().variable().isRecord();
        return fragment != null && oneValue ? expressionInto(run.place(), fragment, target, general) : general;
    }

    /** {@code SELECT expression INTO variable} needs no plan when the expression is simple. */
    private static Action expressionInto(int place, Fragment fragment, RowTarget target, Action general) {
        Computation expression = new Computation(fragment);
        return call -> {
            call.place = place;
            Computation.Direct direct = expression.bind(call);
            if (direct == null) {
                return general.run(call);
            }
            try {
                direct.program().run(call.frame);
            } catch (DatabaseException e) {
                throw call.failedIn(e, fragment.text(), STATEMENT);
            }
            target.assign(call, direct.type(), call.frame, direct.slot());
            call.rowCount = 1;
            call.setFound(true);
            return Action.NEXT;
        };
    }

    /** Assigns the one row of a query to a record, leaving FOUND and the row count alone. */
    static Action rowAssignment(int place, Fragment fields, RowTarget target) {
        StaticStatement statement = new StaticStatement(fields);
        return call -> {
            call.place = place;
            long rowCount = call.rowCount;
            intoTarget(call, statement, target, Into.Mode.PLAIN, true);
            call.rowCount = rowCount;
            return Action.NEXT;
        };
    }

    private static void withoutTarget(Activation call, EmbeddedStatement.Ready statement, @Nullable Fragment fragment) {
        boolean hasRows;
        try (Cursor cursor = statement.open(call)) {
            hasRows = cursor != null && cursor.columns() != null;
            call.rowCount = cursor == null ? 0 : drain(cursor);
        } catch (DatabaseException e) {
            throw call.failedIn(e, statement.text(), STATEMENT);
        }
        if (hasRows && fragment != null) {
            if (fragment.statement() instanceof Utility.Call) {
                throw DatabaseException.unsupported("CALL of a procedure with output parameters in PL/pgSQL");
            }
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "query has no destination for result data")
                    .hint("Add INTO, or use PERFORM to discard the rows.");
        }
    }

    private static void intoTarget(
            Activation call, EmbeddedStatement.Ready statement, RowTarget target, Into.Mode mode, boolean atMostOne) {
        RecordRow row = null;
        long count = 0;
        try (Cursor cursor = statement.open(call)) {
            List<ResultColumn> columns = cursor == null ? null : cursor.columns();
            if (cursor != null && columns != null) {
                row = new RecordRow(columns, new Values(columns.size()));
                if (cursor.next()) {
                    for (int i = 0; i < columns.size(); i++) {
                        row.fields().copy(i, cursor.values(), cursor.slots()[i]);
                    }
                    count = atMostOne && cursor.next() ? 2 : 1;
                }
            }
        } catch (DatabaseException e) {
            throw call.failedIn(e, statement.text(), STATEMENT);
        }
        if (row == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INTO used with a command that cannot return data");
        }
        if (count == 0 && mode == Into.Mode.STRICT) {
            throw new DatabaseException(SqlState.NO_DATA_FOUND, "query returned no rows");
        }
        if (count > 1) {
            throw new DatabaseException(SqlState.TOO_MANY_ROWS, "query returned more than one row");
        }
        call.rowCount = count;
        target.assign(call, row);
    }

    /** Opens a statement that must return rows. */
    static Cursor openQuery(Activation call, EmbeddedStatement.Ready statement) {
        Cursor cursor;
        try {
            cursor = statement.open(call);
        } catch (DatabaseException e) {
            throw call.failedIn(e, statement.text(), STATEMENT);
        }
        if (cursor != null && cursor.columns() != null) {
            return cursor;
        }
        if (cursor != null) {
            cursor.close();
        }
        throw new DatabaseException(
                SqlState.INVALID_CURSOR_DEFINITION, "cannot open a query that returns no rows as a cursor");
    }

    static Action returnQuery(Instruction.ReturnQuery query) {
        EmbeddedStatement source = EmbeddedStatement.of(query.source());
        return call -> {
            call.place = query.place();
            long count = 0;
            try (Cursor cursor = openQuery(call, source.ready(call))) {
                checkStructure(Objects.requireNonNull(cursor.columns()), call.routine.body.outputs());
                for (; cursor.next(); count++) {
                    call.routine.rowsOf(call).add(cursor.values(), cursor.slots());
                }
            }
            call.rowCount = count;
            call.setFound(count > 0);
            return Action.NEXT;
        };
    }

    private static void checkStructure(List<ResultColumn> columns, List<Variable> outputs) {
        if (columns.size() != outputs.size()) {
            throw wrongStructure(
                    "The query has " + columns.size() + " columns, and the result " + outputs.size() + ".");
        }
        for (int i = 0; i < columns.size(); i++) {
            Type expected = outputs.get(i).type().type();
            if (columns.get(i).type() != expected) {
                throw wrongStructure(
                        "Column " + (i + 1) + " has the type " + columns.get(i).type() + ", not " + expected + ".");
            }
        }
    }

    private static DatabaseException wrongStructure(String detail) {
        return new DatabaseException(
                        SqlState.DATATYPE_MISMATCH, "structure of query does not match function result type")
                .detail(detail);
    }
}
