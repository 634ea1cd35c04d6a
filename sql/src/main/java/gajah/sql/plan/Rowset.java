package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;

/** A planned query: its targets are still to be evaluated for each row of its node. */
record Rowset(Node node, List<Expr> targets) {
    /** The columns that the targets make for a source. */
    List<Expr.ColumnRef> columns(int source) {
        List<Expr.ColumnRef> columns = new ArrayList<>();
        for (Expr target : targets) {
            columns.add(new Expr.ColumnRef(source, columns.size(), target.type(), target.typmod()));
        }
        return columns;
    }

    /** A node that sets those columns. */
    Node as(int source) {
        List<Output> outputs = new ArrayList<>();
        for (Expr.ColumnRef column : columns(source)) {
            outputs.add(new Output(column, targets.get(column.column())));
        }
        return Costs.project(node, outputs);
    }
}
