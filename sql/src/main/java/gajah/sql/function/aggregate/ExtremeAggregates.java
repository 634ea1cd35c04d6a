package gajah.sql.function.aggregate;

import gajah.sql.function.number.MoneyFunctions;
import gajah.sql.function.text.BitFunctions;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.routine.VectorAccumulator;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import java.util.function.LongBinaryOperator;

/** min and max, and the other aggregates whose state is one value. */
public final class ExtremeAggregates {
    private ExtremeAggregates() {}

    @Builtin({
        "min(int2) -> int2",
        "min(int4) -> int4",
        "min(int8) -> int8",
        "min(oid) -> oid",
        "min(tid) -> tid",
        "min(date) -> date",
        "min(time) -> time",
        "min(timestamp) -> timestamp",
        "min(timestamptz) -> timestamptz",
        "min(timetz) -> timetz",
        "min(money) -> money",
        "min(anyenum) -> anyenum",
        "bool_and(bool) -> bool",
        "every(bool) -> bool"
    })
    public static Accumulator minSigned() {
        return new SignedExtreme(false);
    }

    @Builtin({
        "max(int2) -> int2",
        "max(int4) -> int4",
        "max(int8) -> int8",
        "max(oid) -> oid",
        "max(tid) -> tid",
        "max(date) -> date",
        "max(time) -> time",
        "max(timestamp) -> timestamp",
        "max(timestamptz) -> timestamptz",
        "max(timetz) -> timetz",
        "max(money) -> money",
        "max(anyenum) -> anyenum",
        "bool_or(bool) -> bool"
    })
    public static Accumulator maxSigned() {
        return new SignedExtreme(true);
    }

    @Builtin({
        "min(float4) -> float4", "min(float8) -> float8", "min(numeric) -> numeric", "min(text) -> text",
        "min(bpchar) -> bpchar", "min(bytea) -> bytea", "min(interval) -> interval", "min(pg_lsn) -> pg_lsn",
        "min(xid8) -> xid8", "min(inet) -> inet", "min(anyarray) -> anyarray", "min(record) -> record"
    })
    public static Accumulator min(CallTypes types) {
        return new Chosen(types.result(), -1);
    }

    @Builtin({
        "max(float4) -> float4", "max(float8) -> float8", "max(numeric) -> numeric", "max(text) -> text",
        "max(bpchar) -> bpchar", "max(bytea) -> bytea", "max(interval) -> interval", "max(pg_lsn) -> pg_lsn",
        "max(xid8) -> xid8", "max(inet) -> inet", "max(anyarray) -> anyarray", "max(record) -> record"
    })
    public static Accumulator max(CallTypes types) {
        return new Chosen(types.result(), 1);
    }

    @Builtin("any_value(anyelement) -> anyelement")
    public static Accumulator anyValue(CallTypes types) {
        return new Chosen(types.result(), 0);
    }

    @Builtin({"bit_and(int2) -> int2", "bit_and(int4) -> int4", "bit_and(int8) -> int8"})
    public static Accumulator bitAnd() {
        return new Folded((left, right) -> left & right);
    }

    @Builtin({"bit_or(int2) -> int2", "bit_or(int4) -> int4", "bit_or(int8) -> int8"})
    public static Accumulator bitOr() {
        return new Folded((left, right) -> left | right);
    }

    @Builtin({"bit_xor(int2) -> int2", "bit_xor(int4) -> int4", "bit_xor(int8) -> int8"})
    public static Accumulator bitXor() {
        return new Folded((left, right) -> left ^ right);
    }

    @Builtin("bit_and(bit) -> bit")
    public static Accumulator bitStringAnd() {
        return new Reduction<>(byte[].class, BitFunctions::and);
    }

    @Builtin("bit_or(bit) -> bit")
    public static Accumulator bitStringOr() {
        return new Reduction<>(byte[].class, BitFunctions::or);
    }

    @Builtin("bit_xor(bit) -> bit")
    public static Accumulator bitStringXor() {
        return new Reduction<>(byte[].class, BitFunctions::xor);
    }

    @Builtin("sum(money) -> money")
    public static Accumulator sumMoney() {
        return new Folded(MoneyFunctions::add);
    }

    /** Finds a minimum as the maximum of the inverted values. */
    private static final class SignedExtreme extends UnaryAccumulator
            implements DivisibleAccumulator, VectorAccumulator {
        private final long inversion;
        private long best = Long.MIN_VALUE;
        private boolean empty = true;

        SignedExtreme(boolean max) {
            inversion = max ? 0 : -1;
        }

        @Override
        public void absorb(Accumulator other) {
            SignedExtreme that = (SignedExtreme) other;
            best = Math.max(best, that.best);
            empty &= that.empty;
        }

        @Override
        void addValue(Values values, int slot) {
            best = Math.max(best, values.longs[slot] ^ inversion);
            empty = false;
        }

        @Override
        public void addVector(ValueVector values, int count) {
            if (values.mayHaveNulls() || count == 0) {
                addPresent(values, count);
                return;
            }
            long max = best;
            for (int row = 0; row < count; row++) {
                max = Math.max(max, values.longs[row] ^ inversion);
            }
            best = max;
            empty = false;
        }

        @Override
        public void addToGroups(ValueVector values, int count, Accumulator[] states, int[] firstStates, int offset) {
            for (int row = 0; row < count; row++) {
                if (!values.nulls[row]) {
                    ((SignedExtreme) states[firstStates[row] + offset]).addValue(values, row);
                }
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.longs[slot] = best ^ inversion;
            out.nulls[slot] = empty;
        }
    }

    /** Keeps the last of the values that lie furthest in a direction; with no direction, the first value. */
    private static final class Chosen extends UnaryAccumulator implements DivisibleAccumulator {
        private final Type type;
        private final int direction;
        private final Values best = new Values(1);

        Chosen(Type type, int direction) {
            this.type = type;
            this.direction = direction;
        }

        @Override
        public void absorb(Accumulator other) {
            Values theirs = ((Chosen) other).best;
            if (!theirs.nulls[0]) {
                addValue(theirs, 0);
            }
        }

        @Override
        void addValue(Values values, int slot) {
            if (best.nulls[0]
                    || (direction != 0 && Integer.signum(type.compare(values, slot, best, 0)) != -direction)) {
                best.copy(0, values, slot);
            }
        }

        @Override
        public void result(Values out, int slot) {
            out.copy(slot, best, 0);
        }

        @Override
        public int sizeBytes() {
            return 160 + (best.objects[0] instanceof byte[] bytes ? bytes.length : 0);
        }
    }

    private static final class Folded extends UnaryAccumulator {
        private final LongBinaryOperator operator;
        private long state;
        private boolean empty = true;

        Folded(LongBinaryOperator operator) {
            this.operator = operator;
        }

        @Override
        void addValue(Values values, int slot) {
            state = empty ? values.longs[slot] : operator.applyAsLong(state, values.longs[slot]);
            empty = false;
        }

        @Override
        public void result(Values out, int slot) {
            out.longs[slot] = state;
            out.nulls[slot] = empty;
        }
    }
}
