package gajah.sql.execute;

import gajah.sql.spill.KeyBatch;
import gajah.sql.spill.KeyTable;
import gajah.sql.spill.RecordView;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.ByteSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a hash join's build side that are in memory. Once they are linked, any thread may read them. */
final class JoinTable {
    static final int END = KeyTable.ABSENT;

    /** A link, and what finding a row by its key takes. */
    private static final int INDEX_BYTES_PER_ROW = 6 * Integer.BYTES;

    private final KeyTable rows = new KeyTable();

    /** If there is one, the rows are not found by the bytes of their keys. */
    private @Nullable IntegerIndex index;

    /** For each row, one more than the number of the next with the same key; null if all keys differ. */
    private int @Nullable [] links;

    void add(ByteSink key, ByteSink payload) {
        rows.append(key, payload);
    }

    void add(RecordView row) {
        rows.append(row);
    }

    /** Ends the adding. A row with an empty key is never found. */
    void link(@Nullable IntegerIndex integers) {
        index = integers;
        links = integers == null ? rows.linkAppended() : integers.links();
    }

    boolean hasIntegerKeys() {
        return index != null;
    }

    boolean hasEqualKeys() {
        return links != null;
    }

    /** Whether {@link #read(int[], int, Saved, ValueVector[])} works. */
    boolean fitsVectors() {
        return rows.records().fitsVectors();
    }

    /** The first row with the key, or {@link #END}. */
    int find(ByteSink key) {
        return rows.find(key, KeyTable.hash(key));
    }

    int find(long key) {
        return Objects.requireNonNull(index).find(key);
    }

    void findAll(KeyBatch keys, int[] found) {
        rows.findAll(keys, found);
    }

    void findAll(ValueVector keys, int count, int[] found) {
        IntegerIndex integers = Objects.requireNonNull(index);
        for (int row = 0; row < count; row++) {
            found[row] = integers.find(keys.longs[row]);
        }
        for (int row = 0; keys.mayHaveNulls() && row < count; row++) {
            found[row] = keys.nulls[row] ? END : found[row];
        }
    }

    /** The next row with the same key, or {@link #END}. */
    int after(int row) {
        return links == null ? END : links[row] - 1;
    }

    RecordView read(int row, RecordView into) {
        rows.read(row, into);
        return into;
    }

    /** Points the vectors at these rows, whose numbers it overwrites. {@link #END} gives NULLs. */
    void read(int[] numbers, int count, Saved columns, ValueVector[] into) {
        if (into.length > 0) {
            rows.toPointers(numbers, count);
            columns.restore(rows.records(), numbers, count, into);
        }
    }

    /** Brings these rows into the processor's cache, overwriting their numbers. The result means nothing. */
    int warm(int[] numbers, int count) {
        rows.toPointers(numbers, count);
        return rows.records().touch(numbers, 0, count, 2 * Long.BYTES);
    }

    int count() {
        return rows.count();
    }

    long sizeBytes() {
        return rows.sizeBytes() + (long) count() * INDEX_BYTES_PER_ROW;
    }

    void clear() {
        rows.clear();
        index = null;
        links = null;
    }
}
