package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.Parser;
import java.util.Objects;

/** A virtual generated column is not stored: whoever reads it computes its formula. */
public final class Formulas {
    private Formulas() {}

    public static boolean anyIn(Tabular relation) {
        for (Column column : relation.columns()) {
            if (column.isVirtual()) {
                return true;
            }
        }
        return false;
    }

    /** The expression, with formulas in the place of the virtual columns that it reads from that source. */
    public static Expr expand(Context context, Expr expr, Tabular relation, int source) {
        if (!(relation instanceof Table table) || !anyIn(table)) {
            return expr;
        }
        return Exprs.replace(
                expr,
                node -> node instanceof Expr.ColumnRef column
                                && column.source() == source
                                && column.column() >= 0
                                && table.columns().get(column.column()).isVirtual()
                        ? of(context, table, column.column(), table, source)
                        : node);
    }

    /** The formula of a table's column, over a row of the holder, which is that table or one that inherits from it. */
    public static Expr of(Context context, Table table, int position, Table holder, int source) {
        String sql = Objects.requireNonNull(table.columns().get(position).defaultSql());
        return Exprs.replace(
                Analyzer.generated(context, Parser.parseExpression(sql), table, position)
                        .expr(),
                node -> {
                    if (!(node instanceof Expr.ColumnRef column)) {
                        return node;
                    }
                    int held = column.column() < 0
                            ? column.column()
                            : holder.columnPosition(
                                    table.columns().get(column.column()).name());
                    return new Expr.ColumnRef(source, held, column.type(), column.typmod());
                });
    }
}
