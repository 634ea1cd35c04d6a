package gajah.sql.function.aggregate;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;

/** A growing list of values of one type, which knows roughly how much memory it holds. */
final class ValueList {
    private static final int BYTES_PER_SLOT = 16;

    private final Type type;
    private Values values = new Values(4);
    private int size;
    private long objectBytes;

    ValueList(Type type) {
        this.type = type;
    }

    void add(Values source, int slot) {
        if (!type.byValue() && !source.nulls[slot]) {
            objectBytes += switch (source.object(slot)) {
                case byte[] bytes -> 16L + bytes.length;
                case ArrayValue array -> 128 + (long) BYTES_PER_SLOT * array.size();
                default -> 32;
            };
        }
        if (size == values.size()) {
            values = values.resized(ArrayValue.grownSize(size));
        }
        values.copy(size++, source, slot);
    }

    int size() {
        return size;
    }

    /** The list is in the first slots. Valid until the next addition. */
    Values values() {
        return values;
    }

    int sizeBytes() {
        return (int) Math.min(Integer.MAX_VALUE, 128 + objectBytes + (long) BYTES_PER_SLOT * values.size());
    }
}
