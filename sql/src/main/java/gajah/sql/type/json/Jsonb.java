package gajah.sql.type.json;

import gajah.sql.type.codec.Keys;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericForms;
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
    private static final Kind[] KINDS = Kind.values();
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
        return writer.toJsonb();
    }

    static int widthFor(int containerLength) {
        return containerLength <= 0xFF ? 1 : containerLength <= 0xFFFF ? 2 : 4;
    }

    @Override
    public Kind kind() {
        return KINDS[bytes[start]];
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

    /** Past the last item, where the trailer starts. */
    int itemStart(int index) {
        return start + (index == 0 ? 1 : trailer(trailer(1) + 2 - index));
    }

    public int sizeBytes() {
        return end - start;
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
        int member = kind() == Kind.OBJECT ? search(key, from, to) : -1;
        return member < 0 ? null : item(2 * member + 1);
    }

    /** The number of an object's member with this key, or else the complement of the number that it would have. */
    public int search(Jsonb key) {
        return search(key.bytes, key.start + 1, key.end);
    }

    private int search(byte[] key, int from, int to) {
        int low = 0;
        int high = trailer(1) / 2;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = compareKeys(bytes, itemStart(2 * middle) + 1, itemStart(2 * middle + 1), key, from, to);
            if (order == 0) {
                return middle;
            }
            low = order < 0 ? middle + 1 : low;
            high = order > 0 ? middle : high;
        }
        return ~low;
    }

    static int compareKeys(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int order = (leftTo - leftFrom) - (rightTo - rightFrom);
        for (int i = 0; order == 0 && leftFrom + i < leftTo; i++) {
            order = (left[leftFrom + i] & 0xFF) - (right[rightFrom + i] & 0xFF);
        }
        return order;
    }

    /** A container with other items in place of a run of its own. An object's keys must stay in order. */
    public Jsonb spliced(int from, int to, List<Jsonb> items) {
        JsonbWriter writer = new JsonbWriter(
                sizeBytes() + (items.isEmpty() ? 0 : items.getLast().sizeBytes()));
        int container = writer.begin(kind());
        writer.addItems(this, 0, from);
        for (Jsonb item : items) {
            writer.add(item);
        }
        writer.addItems(this, to, count());
        writer.endInOrder(container);
        return writer.toJsonb();
    }

    public boolean isString(byte[] string) {
        return kind() == Kind.STRING && Arrays.equals(bytes, start + 1, end, string, 0, string.length);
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

    /** Checks that it may go inside so many containers. A level takes two bytes at least. */
    public Jsonb nestable(int levels) {
        if (levels + sizeBytes() / 2 > MAX_DEPTH) {
            JsonNode.checkDepth(levels + depth());
        }
        return this;
    }

    /** 0 for a scalar. */
    private int depth() {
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
    public byte[] toJson() {
        ByteSink out = new ByteSink((int) Math.min(ByteSink.MAX_LENGTH, sizeBytes() * 5L / 4 + 16));
        format(out);
        return out.toByteArray();
    }

    @Override
    public void format(ByteSink out) {
        format(-1, out);
    }

    /** With a level of 0 or more, each item gets an indented line. */
    public void format(int level, ByteSink out) {
        format(start, end, level, out);
    }

    private void format(int from, int to, int level, ByteSink out) {
        int tag = bytes[from];
        if (tag == Kind.STRING.ordinal()) {
            JsonText.quote(bytes, from + 1, to, out);
        } else if (tag == Kind.NUMBER.ordinal()) {
            NumericForms.formatStored(bytes, from + 1, to - from - 1, out);
        } else if (tag >= Kind.ARRAY.ordinal()) {
            new Jsonb(bytes, from, to).formatItems(level, out);
        } else {
            out.putUtf8(tag == Kind.NULL.ordinal() ? "null" : bytes[from + 1] != 0 ? "true" : "false");
        }
    }

    private void formatItems(int level, ByteSink out) {
        boolean object = kind() == Kind.OBJECT;
        int inner = level < 0 ? level : level + 1;
        out.put(object ? '{' : '[');
        int from = start + 1;
        for (int i = 0, count = trailer(1); i < count; i++) {
            if (object && i % 2 == 1) {
                out.putShort(':' | ' ' << Byte.SIZE);
            } else if (level >= 0) {
                indent(inner, i > 0 ? out.put(',') : out);
            } else if (i > 0) {
                out.putShort(',' | ' ' << Byte.SIZE);
            }
            int to = start + trailer(count + 1 - i);
            format(from, to, inner, out);
            from = to;
        }
        if (level >= 0) {
            indent(level, out);
        }
        out.put(object ? '}' : ']');
    }

    private static void indent(int level, ByteSink out) {
        out.put('\n').putRepeated(' ', INDENT * level);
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
        if (Arrays.equals(bytes, start, end, other.bytes, other.start, other.end)) {
            return 0;
        }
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
