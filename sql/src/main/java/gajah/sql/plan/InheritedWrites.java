package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.List;

/** Plans an UPDATE or DELETE of a table and its descendants as one such statement for each, in turn. */
final class InheritedWrites {
    private InheritedWrites() {}

    static Rowset plan(Planning planning, QueryTree.Write write) {
        List<Rowset> members = new ArrayList<>(List.of(WritePlanner.planOne(planning, write)));
        for (Source.Heir heir : write.table().heirs()) {
            members.add(WritePlanner.planOne(planning, forHeir(write, heir)));
        }
        int source = planning.newSource();
        List<Node> inputs = members.stream().map(member -> member.as(source)).toList();
        return new Rowset(
                new Node.Append(inputs, Costs.sequence(inputs)),
                List.copyOf(members.getFirst().columns(source)));
    }

    /** The nodes that change rows, in a plan for a write. */
    static List<Node.Write> writers(Node node) {
        return switch (node) {
            case Node.Write write -> List.of(write);
            case Node.Append append ->
                append.inputs().stream()
                        .flatMap(input -> writers(input).stream())
                        .toList();
            default -> writers(((Node.Project) node).input());
        };
    }

    private static QueryTree.Write forHeir(QueryTree.Write write, Source.Heir heir) {
        int newRow = write instanceof QueryTree.Update update ? update.newRow() : -1;
        QueryTree moved = Exprs.mapExpressions(
                write,
                whole -> Exprs.replace(whole, expr -> {
                    if (expr instanceof Expr.ColumnRef column
                            && (column.source() == write.table().id() || column.source() == newRow)) {
                        int position = column.column() < 0
                                ? column.column()
                                : heir.positions().get(column.column());
                        return new Expr.ColumnRef(
                                column.source() == newRow
                                        ? heir.newRow()
                                        : heir.table().id(),
                                position,
                                column.type(),
                                column.typmod());
                    }
                    return expr;
                }));
        if (moved instanceof QueryTree.Delete delete) {
            return new QueryTree.Delete(
                    List.of(), heir.table(), delete.from(), delete.where(), delete.targets(), delete.columns());
        }
        QueryTree.Update update = (QueryTree.Update) moved;
        List<QueryTree.Assignment> assignments = update.assignments().stream()
                .map(set -> new QueryTree.Assignment(heir.positions().get(set.column()), set.value()))
                .toList();
        return new QueryTree.Update(
                List.of(),
                heir.table(),
                heir.newRow(),
                update.from(),
                update.where(),
                assignments,
                heir.generated(),
                heir.checks(),
                update.viewChecks(),
                update.targets(),
                update.columns());
    }
}
