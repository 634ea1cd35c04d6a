package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.List;

/** A column that a node computes. */
public record Output(Expr.ColumnRef column, Expr value) {
    public static List<Expr> values(List<Output> outputs) {
        List<Expr> values = new ArrayList<>();
        for (Output output : outputs) {
            values.add(output.value());
        }
        return values;
    }

    public static List<Expr.ColumnRef> columns(List<Output> outputs) {
        List<Expr.ColumnRef> columns = new ArrayList<>();
        for (Output output : outputs) {
            columns.add(output.column());
        }
        return columns;
    }
}
