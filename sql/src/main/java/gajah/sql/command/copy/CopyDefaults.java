package gajah.sql.command.copy;

import gajah.sql.catalog.Table;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes a column's default where the input of COPY FROM has the DEFAULT marker. */
final class CopyDefaults {
    /** By field; null where the column has no default. */
    private final @Nullable Program[] programs;

    private final int[] slots;
    private final Frame frame;

    CopyDefaults(Context context, Table table, List<Integer> columns) {
        programs = new Program[columns.size()];
        slots = new int[columns.size()];
        FrameLayout layout = new FrameLayout();
        for (int field = 0; field < slots.length; field++) {
            Expr value = new StoredExpressions(context).valueOf(table, columns.get(field));
            if (value != null) {
                ProgramBuilder builder = new ProgramBuilder(layout, expr -> -1);
                slots[field] = builder.compute(value);
                programs[field] = builder.build();
            }
        }
        frame = layout.newFrame(context);
    }

    /** False if the column has no default. */
    boolean compute(int field, Values out, int slot) {
        Program program = programs[field];
        if (program != null) {
            program.run(frame);
            out.copy(slot, frame, slots[field]);
        }
        return program != null;
    }
}
