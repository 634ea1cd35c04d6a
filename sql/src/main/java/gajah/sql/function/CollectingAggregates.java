package gajah.sql.function;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The aggregates whose state grows with their input. */
public final class CollectingAggregates {
    private CollectingAggregates() {}

    @Builtin({"string_agg(text, text) -> text", "string_agg(bytea, bytea) -> bytea"})
    public static Accumulator joinStrings() {
        return new Joined();
    }

    @Builtin({"array_agg(anynonarray) -> anyarray", "array_agg(anyarray) -> anyarray"})
    public static Accumulator gather(CallTypes types) {
        return new Gathered(types.resultElement(), types.argument(0).elementType() != null);
    }

    private static final class Joined implements Accumulator {
        private final ByteSink text = new ByteSink(16);
        private boolean empty = true;

        @Override
        public void add(Values row, int[] argumentSlots) {
            if (!row.nulls[argumentSlots[0]]) {
                if (!empty && !row.nulls[argumentSlots[1]]) {
                    text.put((byte[]) row.object(argumentSlots[1]));
                }
                text.put((byte[]) row.object(argumentSlots[0]));
                empty = false;
            }
        }

        @Override
        public void addColumn(Values column, int count) {
            throw new AssertionError("string_agg has two arguments");
        }

        @Override
        public void result(Values out, int slot) {
            out.setObject(slot, empty ? null : text.toByteArray());
        }

        @Override
        public int sizeBytes() {
            return 64 + text.array().length;
        }
    }

    private static final class Gathered implements Accumulator {
        private static final int BYTES_PER_SLOT = 16;

        private final Type elementType;
        private final boolean ofArrays;
        private Values items = new Values(4);
        private int size;
        private long objectBytes;

        Gathered(Type elementType, boolean ofArrays) {
            this.elementType = elementType;
            this.ofArrays = ofArrays;
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            add(row, argumentSlots[0]);
        }

        @Override
        public void addColumn(Values column, int count) {
            for (int i = 0; i < count; i++) {
                add(column, i);
            }
        }

        private void add(Values values, int slot) {
            if (ofArrays) {
                checkPart(values.nulls[slot] ? null : (ArrayValue) values.object(slot));
            } else if (!elementType.byValue() && !values.nulls[slot]) {
                objectBytes += values.object(slot) instanceof byte[] bytes ? 16 + bytes.length : 32;
            }
            if (size == items.size()) {
                items = items.resized(ArrayValue.grownSize(size));
            }
            items.copy(size++, values, slot);
        }

        private void checkPart(@Nullable ArrayValue part) {
            if (part == null) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
            }
            if (size == 0 ? part.size() == 0 : !part.hasShapeOf((ArrayValue) items.object(0))) {
                throw ArrayFunctions.subscriptError(
                        size == 0
                                ? "cannot accumulate empty arrays"
                                : "cannot accumulate arrays of different dimensionality");
            }
            objectBytes += 128 + (long) BYTES_PER_SLOT * part.size();
        }

        @Override
        public void result(Values out, int slot) {
            Values all = items.resized(size);
            out.setObject(
                    slot,
                    size == 0 ? null : ofArrays ? ArrayValue.stack(elementType, all) : ArrayValue.of(elementType, all));
        }

        @Override
        public int sizeBytes() {
            return (int) Math.min(Integer.MAX_VALUE, 128 + objectBytes + (long) BYTES_PER_SLOT * items.size());
        }
    }
}
