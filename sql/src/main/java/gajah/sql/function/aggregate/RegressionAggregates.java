package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Values;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Covariance, correlation and the least-squares line. The arguments are y and then x; a row with a NULL is left out.
 */
public final class RegressionAggregates {
    private RegressionAggregates() {}

    @Builtin("regr_count(float8, float8) -> int8")
    public static Accumulator count() {
        return new Pairs(0, pairs -> (long) pairs.x.count());
    }

    @Builtin("regr_avgx(float8, float8) -> float8")
    public static Accumulator meanX() {
        return new Pairs(1, pairs -> pairs.x.mean());
    }

    @Builtin("regr_avgy(float8, float8) -> float8")
    public static Accumulator meanY() {
        return new Pairs(1, pairs -> pairs.y.mean());
    }

    @Builtin("regr_sxx(float8, float8) -> float8")
    public static Accumulator squaresX() {
        return new Pairs(1, pairs -> pairs.x.squares());
    }

    @Builtin("regr_syy(float8, float8) -> float8")
    public static Accumulator squaresY() {
        return new Pairs(1, pairs -> pairs.y.squares());
    }

    @Builtin("regr_sxy(float8, float8) -> float8")
    public static Accumulator products() {
        return new Pairs(1, pairs -> pairs.products);
    }

    @Builtin("covar_pop(float8, float8) -> float8")
    public static Accumulator populationCovariance() {
        return new Pairs(1, pairs -> pairs.products / pairs.x.count());
    }

    @Builtin("covar_samp(float8, float8) -> float8")
    public static Accumulator sampleCovariance() {
        return new Pairs(2, pairs -> pairs.products / (pairs.x.count() - 1));
    }

    @Builtin("corr(float8, float8) -> float8")
    public static Accumulator correlation() {
        return new Pairs(
                1,
                pairs -> pairs.x.squares() == 0 || pairs.y.squares() == 0
                        ? null
                        : pairs.products / Math.sqrt(pairs.x.squares() * pairs.y.squares()));
    }

    @Builtin("regr_r2(float8, float8) -> float8")
    public static Accumulator determination() {
        return line(pairs ->
                pairs.y.squares() == 0 ? 1 : pairs.products * pairs.products / (pairs.x.squares() * pairs.y.squares()));
    }

    @Builtin("regr_slope(float8, float8) -> float8")
    public static Accumulator slope() {
        return line(pairs -> pairs.products / pairs.x.squares());
    }

    @Builtin("regr_intercept(float8, float8) -> float8")
    public static Accumulator intercept() {
        return line(pairs -> (pairs.y.sum() - pairs.x.sum() * pairs.products / pairs.x.squares()) / pairs.x.count());
    }

    /** A vertical line has no such figure. */
    private static Accumulator line(Function<Pairs, Double> figure) {
        return new Pairs(1, pairs -> pairs.x.squares() == 0 ? null : figure.apply(pairs));
    }

    private static final class Pairs implements Accumulator {
        private final int minimumRows;
        private final Function<Pairs, @Nullable Number> figure;
        private final Moments x = new Moments();
        private final Moments y = new Moments();
        private double products;

        Pairs(int minimumRows, Function<Pairs, @Nullable Number> figure) {
            this.minimumRows = minimumRows;
            this.figure = figure;
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            if (!row.nulls[argumentSlots[0]] && !row.nulls[argumentSlots[1]]) {
                double deviationY = y.add(row.getDouble(argumentSlots[0]));
                double deviationX = x.add(row.getDouble(argumentSlots[1]));
                double scale = 1 / x.pairs();
                x.addSquare(deviationX * deviationX * scale);
                y.addSquare(deviationY * deviationY * scale);
                products += deviationX * deviationY * scale;
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.setJava(slot, x.count() < minimumRows ? null : figure.apply(this));
        }

        @Override
        public int sizeBytes() {
            return 112;
        }
    }
}
