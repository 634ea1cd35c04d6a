package gajah.sql.function.aggregate;

import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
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
        return new Gathered(types);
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
        public void result(Values out, int slot) {
            out.setObject(slot, empty ? null : text.toByteArray());
        }

        @Override
        public int sizeBytes() {
            return 64 + text.array().length;
        }
    }

    private static final class Gathered implements Accumulator {
        private final Type elementType;
        private final boolean ofArrays;
        private final ValueList items;

        Gathered(CallTypes types) {
            elementType = types.resultElement();
            ofArrays = types.argument(0).elementType() != null && types.result().elementType() != types.argument(0);
            items = new ValueList(types.argument(0));
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            int slot = argumentSlots[0];
            if (ofArrays) {
                checkPart(row.nulls[slot] ? null : (ArrayValue) row.object(slot));
            }
            items.add(row, slot);
        }

        private void checkPart(@Nullable ArrayValue part) {
            if (part == null) {
                throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "cannot accumulate null arrays");
            }
            boolean first = items.size() == 0;
            if (first
                    ? part.size() == 0
                    : !part.hasShapeOf((ArrayValue) items.values().object(0))) {
                throw DataErrors.subscriptError(
                        first
                                ? "cannot accumulate empty arrays"
                                : "cannot accumulate arrays of different dimensionality");
            }
        }

        @Override
        public void result(Values out, int slot) {
            Values all = items.values().resized(items.size());
            out.setObject(
                    slot,
                    all.size() == 0
                            ? null
                            : ofArrays ? ArrayValue.stack(elementType, all) : ArrayValue.of(elementType, all));
        }

        @Override
        public int sizeBytes() {
            return items.sizeBytes();
        }
    }
}
