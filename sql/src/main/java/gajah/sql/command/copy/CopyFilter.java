package gajah.sql.command.copy;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** The WHERE of COPY FROM. */
final class CopyFilter {
    private final int fields;
    private final int firstFieldSlot;
    private final int resultSlot;
    private final Program program;
    private final Frame frame;

    CopyFilter(Context context, Table table, List<Integer> columns, Expression where) {
        fields = columns.size();
        FrameLayout layout = new FrameLayout();
        int firstSlot = layout.allocate(fields);
        ProgramBuilder builder = new ProgramBuilder(layout, expr -> {
            if (!(expr instanceof Expr.ColumnRef reference)) {
                return -1;
            }
            if (reference.column() < 0
                    || table.columns().get(reference.column()).isGenerated()) {
                throw new DatabaseException(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        (reference.column() < 0 ? "system" : "generated")
                                + " columns are not supported in COPY FROM WHERE conditions");
            }

            return firstSlot + columns.indexOf(reference.column());
        });
        firstFieldSlot = firstSlot;
        AnalyzedExpression condition = Analyzer.check(context, where, table);
        condition.lookups().authorize(context);
        resultSlot = builder.compute(Exprs.replace(
                condition.expr(),
                node -> node instanceof Expr.ColumnRef column
                                && column.column() >= 0
                                && !columns.contains(column.column())
                                && !table.columns().get(column.column()).isGenerated()
                        ? defaultOf(context, table, column)
                        : node));
        program = builder.build();
        frame = layout.newFrame(context);
    }

    /** It is computed again for the row that is written, so it must give the same twice. */
    private static Expr defaultOf(Context context, Table table, Expr.ColumnRef column) {
        Expr value = new StoredExpressions(context).valueOf(table, column.column());
        Errors.refuseIf(
                value != null && Exprs.volatility(value) == Volatility.VOLATILE,
                "a COPY FROM condition on a column that is filled by a volatile default");
        return value == null ? new Expr.Constant(column.type(), column.typmod(), null) : value;
    }

    boolean accepts(Values row, int firstSlot) {
        for (int field = 0; field < fields; field++) {
            frame.copy(firstFieldSlot + field, row, firstSlot + field);
        }
        program.run(frame);
        return !frame.nulls[resultSlot] && frame.longs[resultSlot] != 0;
    }
}
