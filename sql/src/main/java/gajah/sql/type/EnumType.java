package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An enum. A value is its label's key, which gives the order and never changes, so stored rows and indexes stay right.
 */
public final class EnumType extends LongType {
    /** Leaves room for 44 labels added one after the other at the same place, and for 500,000 at either end. */
    private static final long KEY_STEP = 1L << 44;

    /**
     * A label and its value.
     *
     * @param oid for {@code pg_enum}
     * @param uncommitted added to an older type by the running transaction, which may not use it yet
     */
    public record Label(String name, long key, int oid, boolean uncommitted) {}

    private final List<Label> labels;
    private final long[] keys;
    private final byte[][] texts;
    private final Map<String, Label> byName = new HashMap<>();

    /** The labels may come in any order. */
    public EnumType(TypeIdentity identity, List<Label> labels) {
        super(
                identity.oid(),
                identity.arrayOid(),
                identity.name(),
                identity.displayName(),
                TypeCategory.ENUM,
                Long.BYTES);
        List<Label> sorted = new ArrayList<>(labels);
        sorted.sort(Comparator.comparingLong(Label::key));
        this.labels = List.copyOf(sorted);
        keys = new long[sorted.size()];
        texts = new byte[sorted.size()][];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = sorted.get(i).key();
            texts[i] = Utf8.encode(sorted.get(i).name());
            byName.put(sorted.get(i).name(), sorted.get(i));
        }
    }

    /** The key of a new type's label at this place, counted from 0. */
    public static long initialKey(int place) {
        if (place >= Long.MAX_VALUE / KEY_STEP) {
            throw noRoom();
        }
        return place * KEY_STEP;
    }

    /** The key for a label that is to take this place among {@link #labels}. Fails with 54000 if none is left there. */
    public long keyForInsertion(int place) {
        if (keys.length == 0) {
            return 0;
        }
        long below = place == 0 ? keys[0] - 2 * KEY_STEP : keys[place - 1];
        long above = place == keys.length ? below + 2 * KEY_STEP : keys[place];
        if (below >= above || above - below < 2) {
            throw noRoom();
        }
        return below + (above - below) / 2;
    }

    private static DatabaseException noRoom() {
        return new DatabaseException(
                SqlState.PROGRAM_LIMIT_EXCEEDED, "no room for another enum label at this position");
    }

    /** In the type's order. */
    public List<Label> labels() {
        return labels;
    }

    public @Nullable Label label(String name) {
        return byName.get(name);
    }

    /** The value of a label. Fails with 55P04 if it may not be used yet. */
    public long valueOf(Label label) {
        if (label.uncommitted()) {
            throw new DatabaseException(
                            SqlState.UNSAFE_NEW_ENUM_VALUE_USAGE,
                            "unsafe use of new value \"" + label.name() + "\" of enum type " + displayName())
                    .hint("New enum values must be committed before they can be used.");
        }
        return label.key();
    }

    private long valueOf(String name) {
        Label label = byName.get(name);
        if (label == null) {
            throw new DatabaseException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "invalid input value for enum " + displayName() + ": \"" + name + "\"");
        }
        return valueOf(label);
    }

    private byte[] textOf(long value) {
        int place = Arrays.binarySearch(keys, value);
        if (place < 0) {
            throw DataErrors.invalidBinary("invalid internal value for enum " + displayName());
        }
        return texts[place];
    }

    @Override
    public int declaredLength() {
        return Integer.BYTES;
    }

    @Override
    long parse(byte[] text, int offset, int length, int typmod, Environment environment) {
        return valueOf(Utf8.decode(text, offset, length));
    }

    @Override
    void format(long value, Environment environment, ByteSink out) {
        out.put(textOf(value));
    }

    @Override
    public void receive(byte[] bytes, int offset, int length, int typmod, Values out, int slot) {
        Utf8.validate(bytes, offset, length);
        out.setLong(slot, valueOf(Utf8.decode(bytes, offset, length)));
    }

    @Override
    public void send(Values in, int slot, ByteSink out) {
        out.put(textOf(in.longs[slot]));
    }
}
