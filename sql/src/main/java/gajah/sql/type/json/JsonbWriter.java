package gajah.sql.type.json;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.Arrays;

/** Writes the form that {@link Jsonb} reads, in one pass unless an object's keys come out of order. */
public final class JsonbWriter {
    /** Up to so many members are sorted by insertion. */
    private static final int FEW_MEMBERS = 32;

    private final ByteSink out;
    /** Where each open container and each of its items begins. */
    private int[] starts = new int[16];

    private int size;

    public JsonbWriter() {
        this(64);
    }

    public JsonbWriter(int expectedBytes) {
        out = new ByteSink(Math.min(expectedBytes, ByteSink.MAX_LENGTH - 32) + 32);
    }

    /** One that can be ended while this one goes on. */
    public JsonbWriter copy() {
        JsonbWriter copy = new JsonbWriter(out.length() + Integer.BYTES * size);
        copy.out.put(out.array(), 0, out.length());
        copy.starts = starts.clone();
        copy.size = size;
        return copy;
    }

    public int sizeBytes() {
        return out.array().length + Integer.BYTES * starts.length;
    }

    /** Begins a value. Returns what {@link #end} takes, if it is a container. */
    public int begin(JsonNode.Kind kind) {
        noteStart();
        out.put(kind.ordinal());
        return size;
    }

    /** Begins a scalar, whose content the caller appends. */
    public ByteSink scalar(JsonNode.Kind kind) {
        begin(kind);
        return out;
    }

    public void add(Jsonb item) {
        noteStart();
        out.put(item.bytes, item.start, item.end - item.start);
    }

    /** Adds a run of a container's items. */
    public void addItems(Jsonb container, int from, int to) {
        if (from < to) {
            int first = container.itemStart(from);
            int shift = out.length() - first;
            makeRoom(to - from);
            for (int i = from; i < to; i++) {
                starts[size++] = container.itemStart(i) + shift;
            }
            out.put(container.bytes, first, container.itemStart(to) - first);
        }
    }

    private void noteStart() {
        makeRoom(1);
        starts[size++] = out.length();
    }

    private void makeRoom(int count) {
        if (size + count > starts.length) {
            int capacity = Math.max(2 * size, size + count + 2);
            HeapRoom.require((long) capacity * Integer.BYTES);
            starts = Arrays.copyOf(starts, capacity);
        }
    }

    public void end(int first) {
        if (out.array()[starts[first - 1]] == JsonNode.Kind.OBJECT.ordinal() && !keysAscend(first)) {
            sortMembers(first);
        }
        endInOrder(first);
    }

    /** For an array, or an object whose keys are known to ascend. */
    public void endInOrder(int first) {
        int start = starts[first - 1];
        int count = size - first;
        int length = out.length() - start;
        int width = 1;
        while (Jsonb.widthFor(length + width * (count + 1)) > width) {
            width *= 2;
        }
        for (int i = first + 1; i <= size; i++) {
            putNumber(i < size ? starts[i] - start : length, width);
        }
        putNumber(count, width);
        size = first;
    }

    private void putNumber(int number, int width) {
        out.putInt(number).truncate(out.length() - Integer.BYTES + width);
    }

    private boolean keysAscend(int first) {
        for (int key = first + 2; key < size; key += 2) {
            if (compareKeys(key - 2, key) >= 0) {
                return false;
            }
        }
        return true;
    }

    private int compareKeys(int left, int right) {
        return Jsonb.compareKeys(
                out.array(), starts[left], starts[left + 1], out.array(), starts[right], starts[right + 1]);
    }

    /** The places of the keys among the object's items, in their order. Equal ones stay as they came. */
    private int[] keyOrder(int first) {
        int[] keys = new int[(size - first) / 2];
        if (keys.length > FEW_MEMBERS) {
            Integer[] boxed = new Integer[keys.length];
            Arrays.setAll(boxed, member -> 2 * member);
            Arrays.sort(boxed, (left, right) -> compareKeys(first + left, first + right));
            Arrays.setAll(keys, member -> boxed[member]);
            return keys;
        }
        for (int member = 0; member < keys.length; member++) {
            int at = member;
            for (; at > 0 && compareKeys(first + keys[at - 1], first + 2 * member) > 0; at--) {
                keys[at] = keys[at - 1];
            }
            keys[at] = 2 * member;
        }
        return keys;
    }

    private void sortMembers(int first) {
        int[] keys = keyOrder(first);
        int base = starts[first];
        byte[] copy = HeapRoom.copyOfRange(out.array(), base, out.length());
        int[] bounds = Arrays.copyOfRange(starts, first, size + 1);
        bounds[size - first] = out.length();
        out.truncate(base);
        size = first;
        for (int i = 0; i < keys.length; i++) {
            int key = keys[i];
            int next = i + 1 < keys.length ? keys[i + 1] : -1;
            if (next < 0
                    || Jsonb.compareKeys(
                                    copy,
                                    bounds[key] - base,
                                    bounds[key + 1] - base,
                                    copy,
                                    bounds[next] - base,
                                    bounds[next + 1] - base)
                            != 0) {
                starts[size++] = out.length();
                starts[size++] = out.length() + bounds[key + 1] - bounds[key];
                out.put(copy, bounds[key] - base, bounds[key + 2] - bounds[key]);
            }
        }
    }

    /** Nothing more may be written. */
    public Jsonb toJsonb() {
        return new Jsonb(out.array(), 0, out.length());
    }

    public byte[] toByteArray() {
        return out.toByteArray();
    }
}
