package gajah.sql.plan;

import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Estimates a condition on one column by trying it on the values that ANALYZE kept. */
final class SampledShare {
    private static final int MIN_VALUES = 10;

    private SampledShare() {}

    /** The condition is immutable, and reads nothing but the column. NaN if it cannot be told. */
    static double of(Context context, Expr condition, ColumnStatistics statistics) {
        Values histogram = statistics.histogram();
        if (histogram.size() > 0 && histogram.size() < MIN_VALUES) {
            return Double.NaN;
        }
        FrameLayout layout = new FrameLayout();
        int slot = layout.allocate();
        Program test = new ProgramBuilder(layout, expr -> expr instanceof Expr.ColumnRef ? slot : -1)
                .require(condition)
                .build();
        Frame frame = layout.newFrame(context);
        try {
            frame.setNull(slot);
            double passing = test.run(frame) ? statistics.nullFraction() : 0;
            double rest = 1 - statistics.nullFraction();
            for (int i = 0; i < statistics.commonFractions().size(); i++) {
                frame.copy(slot, statistics.commonValues(), i);
                passing += test.run(frame) ? statistics.commonFractions().get(i) : 0;
                rest -= statistics.commonFractions().get(i);
            }
            // A value that no bound stands for may still pass.
            double bounds = 0.25;
            for (int i = 0; i < histogram.size(); i++) {
                frame.copy(slot, histogram, i);
                bounds += test.run(frame) ? 1 : 0;
            }
            return passing + Math.max(0, rest) * bounds / (histogram.size() + 1);
        } catch (DatabaseException e) {
            if (e.isFatal() || e.is(SqlState.QUERY_CANCELED)) {
                throw e;
            }
            return Double.NaN;
        }
    }
}
