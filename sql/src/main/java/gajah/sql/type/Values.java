package gajah.sql.type;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbered slots that each hold one SQL value: a row, a plan's registers, or one column of many rows. The slot's
 * type says whether the value is in {@link #longs} or {@link #objects}; neither means anything when it is null.
 */
public class Values {
    public final long[] longs;
    public final @Nullable Object[] objects;
    public final boolean[] nulls;

    /** Every slot starts as NULL. */
    public Values(int size) {
        longs = new long[size];
        objects = new Object[size];
        nulls = new boolean[size];
        Arrays.fill(nulls, true);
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
}
