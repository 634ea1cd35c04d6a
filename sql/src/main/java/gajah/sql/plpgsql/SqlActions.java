package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.context.ProcedureCall;
import gajah.sql.cursor.Cursors;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The statements that run SQL once: PERFORM, EXECUTE, RETURN QUERY and plain SQL, with or without INTO. */
final class SqlActions {
    private static final String STATEMENT = "SQL statement";

    private SqlActions() {}

    static Action perform(Instruction.Perform perform) {
        Computation expression = new Computation(perform.statement());
        StaticStatement statement = new StaticStatement(perform.statement());
        int place = perform.place();
        return call -> {
            call.place = place;
            Computation.Direct direct = expression.bind(call);
            try {
                if (direct != null) {
                    direct.run(call);
                    call.rowCount = 1;
                } else {
                    try (Cursor cursor = statement.open(call)) {
                        call.rowCount = cursor.drain();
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
        EmbeddedStatement statement = EmbeddedStatement.of(run.source(), false);
        Fragment fragment = run.source() instanceof Instruction.StaticSql fixed ? fixed.statement() : null;
        boolean setsFound = fragment != null && fragment.statement().isPlannable();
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
                direct.run(call);
            } catch (DatabaseException e) {
                throw call.failedIn(e, fragment.text(), STATEMENT);
            }
            target.assign(call, direct.type(), call.frame, direct.slot());
            call.rowCount = 1;
            call.setFound(true);
            return Action.NEXT;
        };
    }

    static Action invoke(Instruction.Invoke invoke) {
        StaticStatement statement = new StaticStatement(invoke.statement());
        return call -> {
            call.place = invoke.place();
            RowTarget target =
                    statement.prepared(call) instanceof ProcedureCall procedure ? outputsOf(procedure, invoke) : null;
            call.inCallOrDo = true;
            Cursor result;
            try {
                result = statement.open(call);
            } catch (DatabaseException e) {
                throw call.failedIn(e, statement.text(), STATEMENT);
            } finally {
                call.inCallOrDo = false;
            }
            try (result) {
                if (target != null && result.next()) {
                    target.assign(call, Objects.requireNonNull(result.columns()), result.values(), result.slots());
                }
            }
            call.rowCount = 0;
            return Action.NEXT;
        };
    }

    private static @Nullable RowTarget outputsOf(ProcedureCall procedure, Instruction.Invoke invoke) {
        List<Namespace.Reference> targets = new ArrayList<>();
        try {
            for (ProcedureCall.Output output : procedure.outputs()) {
                Namespace.Reference target =
                        output.argument() < 0 ? null : invoke.targets().get(output.argument());
                if (target == null) {
                    throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "procedure parameter \"" + output.name()
                                    + "\" is an output parameter but corresponding argument is not writable");
                }
                targets.add(FragmentReader.assignable(0, target));
            }
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, invoke.statement().text());
        }
        return targets.isEmpty() ? null : new RowTarget(new Into(targets, Into.Mode.VALUES));
    }

    static Action endTransaction(Instruction.EndTransaction end) {
        return call -> {
            call.place = end.place();
            if (!call.mayEndTransactions) {
                throw new DatabaseException(
                        SqlState.INVALID_TRANSACTION_TERMINATION, "invalid transaction termination");
            }
            if (call.context.transaction().level() > 0) {
                throw new DatabaseException(
                        SqlState.INVALID_TRANSACTION_TERMINATION,
                        "cannot " + (end.commit() ? "commit" : "roll back") + " while a subtransaction is active");
            }
            Cursors.of(call.context).detachLoops();
            call.context.restartTransaction(end.commit(), end.chain());
            return Action.NEXT;
        };
    }

    private static void withoutTarget(Activation call, EmbeddedStatement.Ready statement, @Nullable Fragment fragment) {
        boolean hasRows;
        try (Cursor cursor = statement.open(call)) {
            hasRows = cursor != null && cursor.columns() != null;
            call.rowCount = cursor == null ? 0 : cursor.drain();
        } catch (DatabaseException e) {
            throw call.failedIn(e, statement.text(), STATEMENT);
        }
        if (hasRows && fragment != null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "query has no destination for result data")
                    .hint("Add INTO, or use PERFORM to discard the rows.");
        }
    }

    private static void intoTarget(
            Activation call, EmbeddedStatement.Ready statement, RowTarget target, Into.Mode mode, boolean atMostOne) {
        List<ResultColumn> columns;
        ExtraChecks checks = call.routine.session.checks;
        Values row = null;
        int[] slots = {};
        long count = 0;
        try (Cursor cursor = statement.open(call)) {
            columns = cursor == null ? null : cursor.columns();
            if (cursor != null && columns != null && cursor.next()) {
                row = new Values(columns.size());
                slots = new int[columns.size()];
                for (int i = 0; i < slots.length; i++) {
                    slots[i] = i;
                    row.copy(i, cursor.values(), cursor.slots()[i]);
                }
                boolean counts = atMostOne || (mode == Into.Mode.PLAIN && checks.isOn(ExtraChecks.TOO_MANY_ROWS));
                count = counts && cursor.next() ? 2 : 1;
            }
        } catch (DatabaseException e) {
            throw call.failedIn(e, statement.text(), STATEMENT);
        }
        if (columns == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "INTO used with a command that cannot return data");
        }
        if (count > 1 || (count == 0 && mode == Into.Mode.STRICT)) {
            DatabaseException problem = wrongCount(call, statement, count);
            if (atMostOne) {
                throw problem;
            }
            checks.report(ExtraChecks.TOO_MANY_ROWS, problem);
        }
        call.rowCount = Math.min(count, 1);
        if (row == null) {
            target.assignNulls(call, columns);
        } else {
            target.assign(call, columns, row, slots);
        }
    }

    private static DatabaseException wrongCount(Activation call, EmbeddedStatement.Ready statement, long count) {
        DatabaseException problem = count == 0
                ? new DatabaseException(SqlState.NO_DATA_FOUND, "query returned no rows")
                : new DatabaseException(SqlState.TOO_MANY_ROWS, "query returned more than one row");
        List<String> parameters = call.routine.body.printsParameters() ? statement.parameters(call) : List.of();
        return parameters.isEmpty() ? problem : problem.detail("parameters: " + String.join(", ", parameters));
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
            if (cursor.tag().equals("SELECT")) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "SELECT INTO query does not return tuples");
            }
        }
        throw new DatabaseException(
                SqlState.INVALID_CURSOR_DEFINITION, "cannot open a query that returns no rows as a cursor");
    }

    static Action returnQuery(Instruction.ReturnQuery query, List<Variable> outputs) {
        EmbeddedStatement source = EmbeddedStatement.of(query.source(), false);
        Variable first = outputs.getFirst();
        RowTarget row = outputs.size() == 1 && first.isRecord()
                ? new RowTarget(new Into(List.of(new Namespace.Reference(first, null)), Into.Mode.PLAIN))
                : null;
        List<Type> expected = new ArrayList<>();
        for (Variable output : outputs) {
            expected.add(output.type().type());
        }
        List<Type> structure = row != null && first.type().type().baseType() instanceof CompositeType composite
                ? composite.fieldTypes()
                : expected;
        return call -> {
            call.place = query.place();
            long count = 0;
            try (Cursor cursor = openQuery(call, source.ready(call))) {
                List<ResultColumn> columns = Objects.requireNonNull(cursor.columns());
                if (row == null || first.type().type() != Types.RECORD) {
                    RowValues.requireStructure(
                            RowValues.typesOf(columns),
                            structure,
                            "structure of query does not match function result type");
                }
                for (; cursor.next(); count++) {
                    if (row == null) {
                        call.routine.rowsOf(call).add(cursor.values(), cursor.slots());
                    } else {
                        row.assign(call, columns, cursor.values(), cursor.slots());
                        call.routine.rowsOf(call).add(call.frame, call.routine.outputSlots);
                    }
                }
            }
            call.rowCount = count;
            call.setFound(count > 0);
            return Action.NEXT;
        };
    }
}
