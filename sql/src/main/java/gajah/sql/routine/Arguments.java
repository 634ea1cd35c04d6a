package gajah.sql.routine;

import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a {@code variadic any} parameter, counted from 0. Valid only during the call. */
public final class Arguments {
    private final Values values;
    private final int[] slots;
    private final CallTypes types;
    private final int first;

    public Arguments(Values values, int[] slots, CallTypes types, int first) {
        this.values = values;
        this.slots = slots;
        this.types = types;
        this.first = first;
    }

    public static Arguments none() {
        return new Arguments(new Values(0), new int[0], new CallTypes(List.of(), Types.VOID), 0);
    }

    public int count() {
        return slots.length - first;
    }

    public Type type(int index) {
        return types.argument(first + index);
    }

    public List<Type> types() {
        return types.arguments().subList(first, slots.length);
    }

    /** Only for reading, at each {@link #slot}. */
    public Values values() {
        return values;
    }

    public int slot(int index) {
        return slots[first + index];
    }

    /** The values, in slots of their own that outlive the call. */
    public Values copy() {
        Values copy = new Values(count());
        for (int i = 0; i < copy.size(); i++) {
            copy.copy(i, values, slots[first + i]);
        }
        return copy;
    }

    public boolean isNull(int index) {
        return values.nulls[slots[first + index]];
    }

    public @Nullable Object boxed(int index) {
        return values.boxed(slots[first + index], type(index));
    }

    /** Appends the text form of an argument that is not NULL. */
    public void format(int index, Environment environment, ByteSink out) {
        type(index).format(values, slots[first + index], environment, out);
    }
}
