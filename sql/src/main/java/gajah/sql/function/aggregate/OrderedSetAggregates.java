package gajah.sql.function.aggregate;

import gajah.sql.function.time.IntervalFunctions;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.Interval;
import org.jspecify.annotations.Nullable;

/** The aggregates of WITHIN GROUP. They get their rows sorted, each with the direct argument before the value. */
public final class OrderedSetAggregates {
    private OrderedSetAggregates() {}

    @Builtin({"percentile_disc(float8, anyelement) -> anyelement", "percentile_disc(float8[], anyelement) -> anyarray"})
    public static Accumulator discrete(CallTypes types) {
        return new Percentiles(types, false);
    }

    @Builtin({
        "percentile_cont(float8, float8) -> float8", "percentile_cont(float8[], float8) -> float8[]",
        "percentile_cont(float8, interval) -> interval", "percentile_cont(float8[], interval) -> interval[]"
    })
    public static Accumulator continuous(CallTypes types) {
        return new Percentiles(types, true);
    }

    @Builtin("mode(anyelement) -> anyelement")
    public static Accumulator mode(CallTypes types) {
        return new Mode(types.result());
    }

    /** Keeps the first of the longest runs of equal values. */
    private static final class Mode extends UnaryAccumulator {
        private static final int CURRENT = 0;
        private static final int BEST = 1;

        private final Type type;
        private final Values runs = new Values(2);
        private long length;
        private long bestLength;

        Mode(Type type) {
            this.type = type;
        }

        @Override
        void addValue(Values values, int slot) {
            if (type.compareNullsLast(values, slot, runs, CURRENT) != 0) {
                runs.copy(CURRENT, values, slot);
                length = 0;
            }
            if (++length > bestLength) {
                runs.copy(BEST, runs, CURRENT);
                bestLength = length;
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.copy(slot, runs, BEST);
        }
    }

    private static final class Percentiles implements Accumulator {
        private final Type type;
        private final boolean several;
        private final boolean continuous;
        private final Values fraction = new Values(1);
        private final ValueList sorted;

        Percentiles(CallTypes types, boolean continuous) {
            this.type = types.argument(1);
            this.several = types.argument(0) != Types.FLOAT8;
            this.continuous = continuous;
            sorted = new ValueList(type);
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            fraction.copy(0, row, argumentSlots[0]);
            if (!row.nulls[argumentSlots[1]]) {
                sorted.add(row, argumentSlots[1]);
            }
        }

        @Override
        public void result(Values out, int slot) {
            if (!several || fraction.nulls[0] || sorted.size() == 0) {
                out.setBoxed(slot, several ? null : at(fraction, 0));
                return;
            }
            ArrayValue fractions = (ArrayValue) fraction.object(0);
            Values results = new Values(fractions.size());
            for (int i = 0; i < results.size(); i++) {
                results.setBoxed(i, at(fractions.elements(), i));
            }
            out.setObject(slot, fractions.withElements(type, results));
        }

        private @Nullable Object at(Values fractions, int slot) {
            if (fractions.nulls[slot]) {
                return null;
            }
            double share = fractions.getDouble(slot);
            if (share < 0 || share > 1 || Double.isNaN(share)) {
                throw DataErrors.outOfRange("percentile value " + share + " is not between 0 and 1");
            }
            if (sorted.size() == 0) {
                return null;
            }
            Values values = sorted.values();
            double place = continuous ? share * (sorted.size() - 1) : Math.max(0, Math.ceil(share * sorted.size()) - 1);
            int below = (int) place;
            if (below == place) {
                return values.boxed(below, type);
            }
            if (type == Types.INTERVAL) {
                Interval low = (Interval) values.object(below);
                Interval step = IntervalFunctions.subtract((Interval) values.object(below + 1), low);
                return IntervalFunctions.add(IntervalFunctions.multiply(step, place - below), low);
            }
            double low = values.getDouble(below);
            return Double.doubleToRawLongBits(low + (place - below) * (values.getDouble(below + 1) - low));
        }

        @Override
        public int sizeBytes() {
            return sorted.sizeBytes();
        }
    }
}
