package gajah.sql.table;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition and expressions over one or two rows of a relation, which they read as sources 0 and 1. */
public final class RowProgram {
    private final Program program;
    private final Frame frame;
    private final int width;
    private final int[] resultSlots;

    public RowProgram(Context context, Tabular relation, @Nullable Expr condition, List<Expr> results) {
        width = relation.columns().size();
        FrameLayout layout = new FrameLayout();
        layout.allocate(2 * width);
        ProgramBuilder builder = new ProgramBuilder(layout, expr -> slotOf(expr, layout, relation));
        if (condition != null) {
            builder.require(Formulas.expand(context, Formulas.expand(context, condition, relation, 0), relation, 1));
        }
        resultSlots = new int[results.size()];
        for (int n = 0; n < resultSlots.length; n++) {
            resultSlots[n] = builder.compute(results.get(n));
        }
        program = builder.build();
        frame = layout.newFrame(context);
    }

    private int slotOf(Expr expr, FrameLayout layout, Tabular relation) {
        if (!(expr instanceof Expr.ColumnRef reference)) {
            return -1;
        }
        if (reference.column() >= 0) {
            return slot(reference.source(), reference.column());
        }
        if (reference.type() != Types.OID) {
            throw DatabaseException.unsupported("a system column other than tableoid here");
        }
        return layout.constant((long) relation.oid());
    }

    /** Holds the inputs, in {@link #slot}, and after a run the results. */
    public Values values() {
        return frame;
    }

    public int slot(int source, int column) {
        return source * width + column;
    }

    public int[] resultSlots() {
        return resultSlots;
    }

    /** False, with no results, unless the condition is true. */
    public boolean run() {
        return program.run(frame);
    }
}
