package gajah.sql.type.json;

import gajah.sql.type.codec.Keys;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
import gajah.sql.type.number.NumericText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jsonb value, read where it lies. Its length is known from outside.
 *
 * <pre>
 * null           0
 * string         1, UTF-8 bytes
 * number         2, numeric's stored form
 * boolean        3, 0 or 1
 * array, object  4 or 5, the items, where each item ends, the number of items
 * </pre>
 *
 * An object's items are its keys and values in turn, sorted by the keys' lengths and then their bytes. The ends count
 * from the tag. They and the number are little-endian, and as wide as the container's own length needs: 1, 2 or 4
 * bytes.
 */
public final class Jsonb implements JsonNode, Comparable<Jsonb> {
    public static final Jsonb NULL = of(new byte[] {0});
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int INDENT = 4;

    final byte[] bytes;
    final int start;
    final int end;

    public Jsonb(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    public static Jsonb of(byte[] value) {
        return new Jsonb(value, 0, value.length);
    }

    public static Jsonb of(boolean truth) {
        return of(new byte[] {(byte) Kind.BOOLEAN.ordinal(), (byte) (truth ? 1 : 0)});
    }

    public static Jsonb of(Numeric number) {
        ByteSink out = new ByteSink(16).put(Kind.NUMBER.ordinal());
        NumericForms.store(number, out);
        return new Jsonb(out.array(), 0, out.length());
    }

    public static Jsonb ofString(byte[] string) {
        return of(new ByteSink(string.length + 1)
                .put(Kind.STRING.ordinal())
                .put(string)
                .toByteArray());
    }

    /** An array or an object. Of equal keys the last one counts. */
    public static Jsonb of(Kind kind, List<Jsonb> items) {
        JsonbWriter writer = new JsonbWriter();
        int container = writer.begin(kind);
        for (Jsonb item : items) {
            writer.add(item);
        }
        writer.end(container);
        return of(writer.toByteArray());
    }

    static int widthFor(int containerLength) {
        return containerLength <= 0xFF ? 1 : containerLength <= 0xFFFF ? 2 : 4;
    }

    @Override
    public Kind kind() {
        return KINDS.get(bytes[start]);
    }

    /** The trailer's numbers, counted backwards from 1. */
    private int trailer(int back) {
        return switch (widthFor(end - start)) {
            case 1 -> bytes[end - back] & 0xFF;
            case 2 -> Bytes.getUnsignedShort(bytes, end - 2 * back);
            default -> Bytes.getInt(bytes, end - 4 * back);
        };
    }

    /** The number of {@link #items}. */
    public int count() {
        return isScalar() ? 0 : trailer(1);
    }

    public Jsonb item(int index) {
        int back = trailer(1) + 1 - index;
        return new Jsonb(bytes, start + (index == 0 ? 1 : trailer(back + 1)), start + trailer(back));
    }

    @Override
    public List<Jsonb> items() {
        return new AbstractList<>() {
            @Override
            public Jsonb get(int index) {
                return item(index);
            }

            @Override
            public int size() {
                return count();
            }
        };
    }

    @Override
    public @Nullable Jsonb field(byte[] key) {
        return field(key, 0, key.length);
    }

    public @Nullable Jsonb field(Jsonb key) {
        return field(key.bytes, key.start + 1, key.end);
    }

    private @Nullable Jsonb field(byte[] key, int from, int to) {
        int low = 0;
        int high = kind() == Kind.OBJECT ? trailer(1) / 2 : 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = item(2 * middle).compareAsKey(key, from, to);
            if (order == 0) {
                return item(2 * middle + 1);
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle : high;
        }
        return null;
    }

    int compareAsKey(byte[] key, int from, int to) {
        int order = (end - start - 1) - (to - from);
        return order != 0 ? order : Arrays.compareUnsigned(bytes, start + 1, end, key, from, to);
    }

    public boolean isString(byte[] string) {
        return kind() == Kind.STRING && compareAsKey(string, 0, string.length) == 0;
    }

    @Override
    public byte[] string() {
        return HeapRoom.copyOfRange(bytes, start + 1, end);
    }

    public Numeric number() {
        return NumericForms.load(bytes, start + 1, end - start - 1);
    }

    public boolean truth() {
        return bytes[start + 1] != 0;
    }

    /** Where this part lies in the whole value. */
    public int offset() {
        return start;
    }

    /** 0 for a scalar. */
    public int depth() {
        int deepest = 0;
        for (int i = 0; i < count(); i++) {
            deepest = Math.max(deepest, item(i).depth());
        }
        return isScalar() ? 0 : deepest + 1;
    }

    @Override
    public byte[] toValue() {
        return start == 0 && end == bytes.length ? bytes : HeapRoom.copyOfRange(bytes, start, end);
    }

    @Override
    public void format(ByteSink out) {
        format(-1, out);
    }

    /** With a level of 0 or more, each item gets an indented line. */
    public void format(int level, ByteSink out) {
        switch (kind()) {
            case NULL -> out.putUtf8("null");
            case STRING -> JsonText.quote(bytes, start + 1, end, out);
            case NUMBER -> NumericText.format(number(), out);
            case BOOLEAN -> out.putUtf8(truth() ? "true" : "false");
            case ARRAY, OBJECT -> {
                boolean object = kind() == Kind.OBJECT;
                int inner = level < 0 ? level : level + 1;
                out.put(object ? '{' : '[');
                for (int i = 0, count = count(); i < count; i++) {
                    if (object && i % 2 == 1) {
                        out.put(':').put(' ');
                    } else if (level >= 0) {
                        indent(inner, i > 0 ? out.put(',') : out);
                    } else if (i > 0) {
                        out.put(',').put(' ');
                    }
                    item(i).format(inner, out);
                }
                if (level >= 0) {
                    indent(level, out);
                }
                out.put(object ? '}' : ']');
            }
        }
    }

    private static void indent(int level, ByteSink out) {
        out.put('\n').putUtf8(" ".repeat(INDENT * level));
    }

    /** The order of whole values, in which PostgreSQL puts the empty array before all else. */
    public static int compare(byte[] left, byte[] right) {
        int order = Boolean.compare(of(right).isEmptyArray(), of(left).isEmptyArray());
        return order != 0 ? order : of(left).compareTo(of(right));
    }

    public boolean isEmptyArray() {
        return kind() == Kind.ARRAY && count() == 0;
    }

    @Override
    public int compareTo(Jsonb other) {
        if (kind() != other.kind()) {
            return kind().compareTo(other.kind());
        }
        if (isScalar()) {
            return kind() == Kind.NUMBER
                    ? number().compareTo(other.number())
                    : Arrays.compareUnsigned(bytes, start, end, other.bytes, other.start, other.end);
        }
        int order = Integer.compare(count(), other.count());
        for (int i = 0; order == 0 && i < count(); i++) {
            order = item(i).compareTo(other.item(i));
        }
        return order;
    }

    /** Equal for equal values, and the start of no other value's. */
    public void appendKey(ByteSink out) {
        out.put(bytes[start]);
        if (kind() == Kind.NUMBER) {
            NumericForms.appendKey(number(), out);
        } else if (isScalar()) {
            out.put(bytes, start + 1, end - start - 1).put(0);
        } else {
            Keys.appendSigned(count(), out);
            for (int i = 0; i < count(); i++) {
                item(i).appendKey(out);
            }
        }
    }
}
