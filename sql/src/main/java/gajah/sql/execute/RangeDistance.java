package gajah.sql.execute;

import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.time.Interval;
import gajah.sql.type.time.ZonedTimes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares a sort key with another that is moved by the offset of a RANGE frame. Neither is NULL. */
final class RangeDistance {
    private static final int[] BOTH = {0, 1};

    private final Context context;
    private final Type type;
    private final boolean subtract;
    /** The base, the offset, and then the result of an operator on them, and a key. */
    private final Values scratch = new Values(4);

    private final @Nullable Invoker move;
    private final @Nullable Invoker toTimestamp;

    RangeDistance(Context context, Type keyType, boolean subtract) {
        this.context = context;
        this.subtract = subtract;
        Builtins builtins = context.instance().service(Builtins.class);
        Type base = keyType.baseType();
        type = base == Types.DATE ? Types.TIMESTAMP : base;
        BuiltinRoutine cast = base == Types.DATE ? builtins.function("timestamp", Types.DATE) : null;
        toTimestamp = cast == null ? null : cast.invoker(List.of(Types.DATE), type);
        if (type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ || type == Types.INTERVAL) {
            move = Objects.requireNonNull(builtins.operator(subtract ? "-" : "+", type, Types.INTERVAL))
                    .invoker(List.of(type, Types.INTERVAL), type);
        } else if (type.category() == TypeCategory.NUMERIC || isTime()) {
            move = null;
        } else {
            throw DatabaseException.unsupported("a RANGE offset for type " + type);
        }
    }

    /** Takes the offset, which is not NULL. */
    void setOffset(Frame frame, int slot) {
        scratch.copy(1, frame, slot);
        boolean valid;
        if (type == Types.FLOAT4 || type == Types.FLOAT8) {
            valid = Double.longBitsToDouble(scratch.longs[1]) >= 0;
        } else if (type == Types.NUMERIC) {
            valid = !numeric(scratch, 1).isNaN() && numeric(scratch, 1).signum() >= 0;
        } else if (isTime()) {
            valid = interval().micros() >= 0;
        } else {
            valid = move == null ? scratch.longs[1] >= 0 : interval().compareTo(Interval.ZERO) >= 0;
        }
        if (!valid) {
            throw new DatabaseException(
                    SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE,
                    "invalid preceding or following size in window function");
        }
    }

    /** Where an infinite offset leads back from an infinite base, every key counts as equal. */
    int compare(Values key, Values base, int slot) {
        if (move != null) {
            return compareMoved(move, key, base, slot);
        }
        if (type == Types.FLOAT4 || type == Types.FLOAT8) {
            return compareFloats(Double.longBitsToDouble(key.longs[slot]), Double.longBitsToDouble(base.longs[slot]));
        }
        if (type == Types.NUMERIC) {
            return compareNumerics(numeric(key, slot), numeric(base, slot));
        }
        long offset = isTime() ? interval().micros() : scratch.longs[1];
        long from = type == Types.TIMETZ ? ZonedTimes.timeInUtc(base.longs[slot]) : base.longs[slot];
        long target = subtract ? from - offset : from + offset;
        if (subtract ? target > from : target < from) {
            return subtract ? 1 : -1;
        }
        if (type == Types.TIMETZ) {
            // Equal moments sort from east to west.
            int order = Long.compare(ZonedTimes.timeInUtc(key.longs[slot]), target);
            return order != 0 ? order : ZonedTimes.offset(base.longs[slot]) - ZonedTimes.offset(key.longs[slot]);
        }
        return Long.compare(key.longs[slot], target);
    }

    private boolean isTime() {
        return type == Types.TIME || type == Types.TIMETZ;
    }

    private int compareFloats(double key, double base) {
        if (Double.isNaN(key) || Double.isNaN(base)) {
            return Double.compare(key, base);
        }
        double offset = Double.longBitsToDouble(scratch.longs[1]);
        double target = subtract ? base - offset : base + offset;
        return key < target ? -1 : key > target ? 1 : 0;
    }

    private int compareNumerics(Numeric key, Numeric base) {
        if (key.isNaN() || base.isNaN()) {
            return key.compareTo(base);
        }
        Numeric target = subtract ? base.subtract(numeric(scratch, 1)) : base.add(numeric(scratch, 1));
        return target.isNaN() ? 0 : key.compareTo(target);
    }

    private int compareMoved(Invoker operator, Values key, Values base, int slot) {
        scratch.copy(0, base, slot);
        scratch.copy(3, key, slot);
        if (toTimestamp != null) {
            toTimestamp.invoke(context, scratch, new int[] {0}, 0);
            toTimestamp.invoke(context, scratch, new int[] {3}, 3);
        }
        if (interval().infinitySign() != 0 && infinitySignOfBase() == (subtract ? 1 : -1)) {
            return 0;
        }
        operator.invoke(context, scratch, BOTH, 2);
        return type.compare(scratch, 3, scratch, 2);
    }

    private int infinitySignOfBase() {
        if (type == Types.INTERVAL) {
            return ((Interval) scratch.object(0)).infinitySign();
        }
        return scratch.longs[0] == Long.MAX_VALUE ? 1 : scratch.longs[0] == Long.MIN_VALUE ? -1 : 0;
    }

    private Interval interval() {
        return (Interval) scratch.object(1);
    }

    private static Numeric numeric(Values values, int slot) {
        return (Numeric) values.object(slot);
    }
}
