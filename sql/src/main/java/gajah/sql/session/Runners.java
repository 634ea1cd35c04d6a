package gajah.sql.session;

import gajah.sql.analyze.Analyzer;
import gajah.sql.context.Prepared;
import gajah.sql.cursor.RowAddresses;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;

/** Picks what runs a statement: a query's plan, a procedure's call, or a command. */
final class Runners {
    private Runners() {}

    /** With a plan of its own, which is made when it first runs. */
    static Prepared of(SessionContext context, Statement statement, String source, Variables variables) {
        if (hasPlan(statement)) {
            return around(
                    context,
                    statement,
                    new QueryRunner(
                            context, () -> new SharedPlan(Analyzer.statement(context, statement, variables), null)));
        }
        if (context.isInsideRoutine()
                && statement instanceof TransactionControl
                && !(statement instanceof TransactionControl.SetTransaction)) {
            throw DatabaseException.unsupported("transaction control in a routine");
        }
        return new CommandRunner(context, statement, source, variables);
    }

    /** The same, but a query also finds its rows' addresses, for WHERE CURRENT OF. */
    static Prepared ofCursor(SessionContext context, Statement statement, String source, Variables variables) {
        return statement instanceof Query
                ? new QueryRunner(
                        context,
                        () -> new SharedPlan(
                                RowAddresses.addTo(Analyzer.statement(context, statement, variables)), null))
                : of(context, statement, source, variables);
    }

    /** That of a CALL computes its arguments. */
    static boolean hasPlan(Statement statement) {
        return statement.isPlannable() || statement instanceof Utility.Call;
    }

    /** What runs a statement that {@link #hasPlan}, given what runs that plan. */
    static Prepared around(SessionContext context, Statement statement, QueryRunner plan) {
        return statement instanceof Utility.Call call ? new CallRunner(context, call, plan) : plan;
    }
}
