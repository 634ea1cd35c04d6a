package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.HeapRoom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbered slots that each hold one SQL value: a row, a plan's registers, or one column of many rows. The slot's
 * type says whether the value is in {@link #longs} or {@link #objects}; neither means anything when it is null.
 */
public class Values {
    private static final int SLOT_BYTES = 17;

    public final long[] longs;
    public final @Nullable Object[] objects;
    public final boolean[] nulls;

    /** Every slot starts as NULL. */
    public Values(int size) {
        HeapRoom.require((long) size * SLOT_BYTES);
        longs = new long[size];
        objects = new Object[size];
        nulls = new boolean[size];
        Arrays.fill(nulls, true);
    }

    /** One slot, with a value as {@link #boxed} gives it. */
    public static Values ofBoxed(@Nullable Object value) {
        Values values = new Values(1);
        values.setBoxed(0, value);
        return values;
    }

    public final int size() {
        return nulls.length;
    }

    public final void setLong(int slot, long value) {
        longs[slot] = value;
        nulls[slot] = false;
    }

    public final void setObject(int slot, @Nullable Object value) {
        objects[slot] = value;
        nulls[slot] = value == null;
    }

    public final void setNull(int slot) {
        nulls[slot] = true;
    }

    /** The value of a slot that is not NULL. */
    @SuppressWarnings("NullAway") // the caller has checked nulls[slot]
    public final Object object(int slot) {
        return objects[slot];
    }

    public final void copy(int slot, Values source, int sourceSlot) {
        longs[slot] = source.longs[sourceSlot];
        objects[slot] = source.objects[sourceSlot];
        nulls[slot] = source.nulls[sourceSlot];
    }

    /** Writes only the part of the slot that counts; storing a reference costs a GC barrier. */
    public final void copy(int slot, Values source, int sourceSlot, boolean byValue) {
        if (byValue) {
            longs[slot] = source.longs[sourceSlot];
        } else {
            objects[slot] = source.objects[sourceSlot];
        }
        nulls[slot] = source.nulls[sourceSlot];
    }

    /** These slots of others, in turn. */
    public static Values gather(Values source, int[] slots) {
        Values gathered = new Values(slots.length);
        for (int i = 0; i < slots.length; i++) {
            gathered.copy(i, source, slots[i]);
        }
        return gathered;
    }

    /** For cold paths: null, a Long for a type passed by value, or the object. */
    public final @Nullable Object boxed(int slot, Type type) {
        if (nulls[slot]) {
            return null;
        }
        return type.byValue() ? Long.valueOf(longs[slot]) : objects[slot];
    }

    public final void setBoxed(int slot, @Nullable Object value) {
        if (value instanceof Long bits) {
            setLong(slot, bits);
        } else {
            setObject(slot, value);
        }
    }

    /** For cold paths: also takes a String as text, a Boolean, a Character as "char", and any box of a number. */
    public final void setJava(int slot, @Nullable Object value) {
        if (value instanceof String text) {
            setObject(slot, Utf8.encode(text));
        } else if (value instanceof Boolean truth) {
            setLong(slot, truth ? 1 : 0);
        } else if (value instanceof Character letter) {
            setLong(slot, letter);
        } else if (value instanceof Double || value instanceof Float) {
            setDouble(slot, ((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            setLong(slot, number.longValue());
        } else {
            setObject(slot, value);
        }
    }

    public final double getDouble(int slot) {
        return Double.longBitsToDouble(longs[slot]);
    }

    public final void setDouble(int slot, double value) {
        setLong(slot, Double.doubleToRawLongBits(value));
    }

    public final void copy(int firstSlot, Values source, int firstSourceSlot, int count) {
        System.arraycopy(source.longs, firstSourceSlot, longs, firstSlot, count);
        System.arraycopy(source.objects, firstSourceSlot, objects, firstSlot, count);
        System.arraycopy(source.nulls, firstSourceSlot, nulls, firstSlot, count);
    }

    /** A copy that is cut short, or filled up with NULLs. */
    public final Values resized(int size) {
        Values copy = new Values(size);
        copy.copy(0, this, 0, Math.min(size, size()));
        return copy;
    }

    public final boolean holdsLargeValue() {
        for (Object value : objects) {
            if (isLarge(value)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it takes a megabyte or more, as a string or an array. */
    public static boolean isLarge(@Nullable Object value) {
        return value instanceof byte[] bytes
                ? bytes.length >= 1 << 20
                : value instanceof ArrayValue array && array.size() >= 1 << 16;
    }
}
