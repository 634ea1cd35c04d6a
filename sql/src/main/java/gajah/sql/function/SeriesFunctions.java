package gajah.sql.function;

import gajah.sql.function.time.DateTimeCasts;
import gajah.sql.function.time.TimestampFunctions;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Environment;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Formats;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.Zone;
import java.math.BigDecimal;

/** generate_series. A series ends, without an error, where its type does. */
public final class SeriesFunctions {
    private SeriesFunctions() {}

    @Builtin({"generate_series(int4, int4) -> setof int4", "generate_series(int8, int8) -> setof int8"})
    public static RowSource integers(long first, long last) {
        return integers(first, last, 1);
    }

    @Builtin({"generate_series(int4, int4, int4) -> setof int4", "generate_series(int8, int8, int8) -> setof int8"})
    public static RowSource integers(long first, long last, long step) {
        boolean empty = Long.compare(first, last) == direction(step);
        return new RowSource() {
            private long next = first;
            private boolean ended = empty;

            @Override
            public boolean next(Values out, int firstSlot) {
                if (ended) {
                    return false;
                }
                out.setLong(firstSlot, next);
                ended = step > 0
                        ? Long.compareUnsigned(last - next, step) < 0
                        : Long.compareUnsigned(next - last, -step) < 0;
                next += step;
                return true;
            }
        };
    }

    private static int direction(long step) {
        if (step == 0) {
            throw DataErrors.invalidParameter("step size cannot equal zero");
        }
        return Long.signum(step);
    }

    @Builtin("generate_series -> setof numeric")
    public static RowSource numerics(Numeric first, Numeric last) {
        return numerics(first, last, Numeric.ONE);
    }

    @Builtin("generate_series -> setof numeric")
    public static RowSource numerics(Numeric first, Numeric last, Numeric step) {
        requireFinite(first, "start value");
        requireFinite(last, "stop value");
        requireFinite(step, "step size");
        int direction = direction(step.signum());
        return new RowSource() {
            private BigDecimal next = first.toBigDecimal();

            @Override
            public boolean next(Values out, int firstSlot) {
                if (Integer.signum(next.compareTo(last.toBigDecimal())) == direction) {
                    return false;
                }
                out.setObject(firstSlot, Numeric.of(next));
                next = next.add(step.toBigDecimal());
                return true;
            }
        };
    }

    static void requireFinite(Numeric value, String role) {
        if (!value.isFinite()) {
            throw DataErrors.invalidParameter(role + " cannot be " + (value.isNaN() ? "NaN" : "infinity"));
        }
    }

    @Builtin("generate_series(timestamp, timestamp, interval) -> setof timestamp")
    public static RowSource timestamps(long first, long last, Interval step) {
        return moments(Formats.DEFAULT.zone(), first, last, step);
    }

    @Builtin("generate_series(timestamptz, timestamptz, interval) -> setof timestamptz")
    public static RowSource moments(Environment environment, long first, long last, Interval step) {
        return moments(environment.formats().zone(), first, last, step);
    }

    @Builtin("generate_series(timestamptz, timestamptz, interval, text) -> setof timestamptz")
    public static RowSource momentsInZone(Environment environment, long first, long last, Interval step, byte[] zone) {
        return moments(DateTimeCasts.zone(environment, zone), first, last, step);
    }

    private static RowSource moments(Zone zone, long first, long last, Interval step) {
        int direction = direction(step.compareTo(Interval.ZERO));
        if (step.infinitySign() != 0) {
            throw DataErrors.invalidParameter("step size cannot be infinite");
        }
        return new RowSource() {
            private long next = first;

            @Override
            public boolean next(Values out, int firstSlot) {
                if (Long.compare(next, last) == direction) {
                    return false;
                }
                out.setLong(firstSlot, next);
                next = TimestampFunctions.add(zone, next, step);
                return true;
            }
        };
    }
}
