package gajah.sql.type.json;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.Arrays;

/** Writes the form that {@link Jsonb} reads, in one pass unless an object's keys come out of order. */
final class JsonbWriter {
    private final ByteSink out = new ByteSink();
    /** Where each open container and each of its items begins. */
    private int[] starts = new int[16];

    private int size;

    /** Begins a value. Returns what {@link #end} takes, if it is a container. */
    int begin(JsonNode.Kind kind) {
        noteStart();
        out.put(kind.ordinal());
        return size;
    }

    /** Begins a scalar, whose content the caller appends. */
    ByteSink scalar(JsonNode.Kind kind) {
        begin(kind);
        return out;
    }

    void add(Jsonb item) {
        noteStart();
        out.put(item.bytes, item.start, item.end - item.start);
    }

    private void noteStart() {
        if (size == starts.length) {
            HeapRoom.require(2L * size * Integer.BYTES);
            starts = Arrays.copyOf(starts, 2 * size);
        }
        starts[size++] = out.length();
    }

    void end(int first) {
        int start = starts[first - 1];
        if (out.array()[start] == JsonNode.Kind.OBJECT.ordinal() && !keysAscend(first)) {
            sortMembers(first);
        }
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
        return new Jsonb(out.array(), starts[left], starts[left + 1])
                .compareAsKey(out.array(), starts[right] + 1, starts[right + 1]);
    }

    private void sortMembers(int first) {
        Integer[] keys = new Integer[(size - first) / 2];
        Arrays.setAll(keys, member -> 2 * member);
        Arrays.sort(keys, (left, right) -> compareKeys(first + left, first + right));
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
                    || !Arrays.equals(
                            copy,
                            bounds[key] - base,
                            bounds[key + 1] - base,
                            copy,
                            bounds[next] - base,
                            bounds[next + 1] - base)) {
                for (int item = key; item <= key + 1; item++) {
                    noteStart();
                    out.put(copy, bounds[item] - base, bounds[item + 1] - bounds[item]);
                }
            }
        }
    }

    byte[] toByteArray() {
        return out.toByteArray();
    }
}
