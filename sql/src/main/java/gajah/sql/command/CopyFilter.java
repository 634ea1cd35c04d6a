package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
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
            Errors.refuseIf(
                    !columns.contains(reference.column()), "a COPY FROM condition on a column that is not copied");
            return firstSlot + columns.indexOf(reference.column());
        });
        firstFieldSlot = firstSlot;
        resultSlot = builder.compute(Analyzer.check(context, where, table).expr());
        program = builder.build();
        frame = layout.newFrame(context);
    }

    boolean accepts(Values row, int firstSlot) {
        for (int field = 0; field < fields; field++) {
            frame.copy(firstFieldSlot + field, row, firstSlot + field);
        }
        program.run(frame);
        return !frame.nulls[resultSlot] && frame.longs[resultSlot] != 0;
    }
}
