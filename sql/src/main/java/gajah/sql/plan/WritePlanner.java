package gajah.sql.plan;

import gajah.sql.catalog.Column;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.routine.Volatility;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Plans INSERT, UPDATE and DELETE. The targets are those of RETURNING. */
final class WritePlanner {
    private static final double WRITTEN_ROW = 1;

    private final Planning planning;
    private final Flattener flattener;

    private WritePlanner(Planning planning) {
        this.planning = planning;
        flattener = new Flattener(planning);
    }

    static Rowset plan(Planning planning, QueryTree.Write write) {
        planning.commonTables.declare(write.with());
        WritePlanner planner = new WritePlanner(planning);
        return switch (write) {
            case QueryTree.Merge merge -> throw DatabaseException.unsupported("MERGE");
            case QueryTree.Insert insert -> planner.insert(insert);
            case QueryTree.Update update -> planner.update(update);
            case QueryTree.Delete delete -> planner.delete(delete);
        };
    }

    private Rowset insert(QueryTree.Insert insert) {
        Node input = new JoinSearch(planning, flattener.from(insert.from()).where(null)).cheapest();
        List<Expr> values = Expressions.map(insert.row(), flattener::resolve);
        input = SetCalls.lift(planning, input, List.of(values));
        List<Output> row = new ArrayList<>();
        for (Expr value : values) {
            row.add(new Output(column(insert, insert.table().id(), row.size()), value));
        }
        Node node = new Node.Insert(
                input,
                insert.table(),
                row,
                checks(insert.checks(), flattener::resolve),
                mayLook(insert),
                written(input));
        return new Rowset(node, Expressions.map(insert.targets(), flattener::resolve));
    }

    /** Whether the statement calls a routine that could see the rows inserted so far. */
    private static boolean mayLook(QueryTree.Insert insert) {
        boolean[] found = {false};
        Exprs.forEachExpression(
                insert,
                expr -> found[0] |= Exprs.contains(
                        expr,
                        node -> Costs.isUserCall(node)
                                && ((Expr.Call) node).routine().volatility() == Volatility.VOLATILE));
        return found[0];
    }

    private Rowset update(QueryTree.Update update) {
        JoinGroup joins = flattener.from(update.table()).from(update.from()).where(update.where());
        Node input = new JoinSearch(planning, joins).cheapest();
        Map<Integer, Output> assigned = new TreeMap<>();
        for (QueryTree.Assignment assignment : update.assignments()) {
            Expr.ColumnRef column = column(update, update.newRow(), assignment.column());
            assigned.put(assignment.column(), new Output(column, flattener.resolve(assignment.value())));
        }
        UnaryOperator<Expr> resolve = expr -> flattener.resolve(Exprs.replace(
                expr,
                node -> node instanceof Expr.ColumnRef column
                                && column.source() == update.newRow()
                                && column.column() >= 0
                                && !assigned.containsKey(column.column())
                        ? column(update, update.table().id(), column.column())
                        : node));
        Node node = new Node.Update(
                input,
                update.table(),
                update.newRow(),
                List.copyOf(assigned.values()),
                checks(update.checks(), resolve),
                joins.recheck(Set.of(update.table().id())),
                written(input));
        return new Rowset(node, Expressions.map(update.targets(), resolve));
    }

    private Rowset delete(QueryTree.Delete delete) {
        JoinGroup joins = flattener.from(delete.table()).from(delete.from()).where(delete.where());
        Node input = new JoinSearch(planning, joins).cheapest();
        Recheck recheck = joins.recheck(Set.of(delete.table().id()));
        return new Rowset(
                new Node.Delete(input, delete.table(), recheck, written(input)),
                Expressions.map(delete.targets(), flattener::resolve));
    }

    private static Expr.ColumnRef column(QueryTree.Write write, int source, int position) {
        Column column = write.table().table().columns().get(position);
        return new Expr.ColumnRef(source, position, column.type(), column.typmod());
    }

    private static List<QueryTree.Check> checks(List<QueryTree.Check> checks, UnaryOperator<Expr> resolve) {
        List<QueryTree.Check> resolved = new ArrayList<>();
        for (QueryTree.Check check : checks) {
            resolved.add(new QueryTree.Check(check.name(), resolve.apply(check.condition())));
        }
        return resolved;
    }

    private static Estimate written(Node input) {
        return input.estimate().streamed(WRITTEN_ROW, input.estimate().rows());
    }
}
