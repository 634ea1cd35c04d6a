package gajah.sql.table;

import gajah.sql.type.Abbreviation;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.HeapScan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a scan's page that are still wanted. They are narrowed down where they lie, a column at a time, so the
 * others are neither copied nor decoded. The page may be torn: all that is read counts only once the scan validates.
 */
public final class PageRows {
    /** May run several times for one page. */
    public interface Screen {
        void narrow(PageRows rows);
    }

    private final Type[] types;
    private final int[] columns;
    private final @Nullable ColumnSweep[] sweeps;
    private final ValueVector[] keys = new ValueVector[1];

    private byte[] page = Bytes.EMPTY;
    private int count;
    private boolean hasAll;
    private int[] allOffsets = new int[0];
    private int[] keptOffsets = allOffsets;
    private int[] keptNumbers = allOffsets;

    PageRows(Type[] types, int[] columns) {
        this.types = types;
        this.columns = columns;
        sweeps = new ColumnSweep[columns.length];
    }

    void start(HeapScan scan) {
        page = scan.page();
        allOffsets = scan.payloadOffsets();
        count = allOffsets.length;
        hasAll = true;
    }

    public int count() {
        return count;
    }

    /**
     * The abbreviations of the n-th chosen column, in the order of the rows, until the next call. Null if they cannot be
     * had before the rows are decoded.
     */
    public @Nullable ValueVector abbreviations(int n, Abbreviation abbreviation) {
        if (!abbreviation.toleratesGarbage()) {
            return null;
        }
        if (keptOffsets.length < count) {
            keptOffsets = Arrays.copyOf(keptOffsets, 2 * count);
            keptNumbers = Arrays.copyOf(keptNumbers, 2 * count);
            keys[0] = new ValueVector(2 * count);
        }
        ColumnSweep sweep = sweeps[n];
        if (sweep == null) {
            sweep = new ColumnSweep(types, new int[] {columns[n]});
            sweeps[n] = sweep;
        }
        if (!sweep.decode(page, offsets(), count, keys)) {
            return null;
        }
        if (abbreviation != Abbreviation.INTEGER) {
            abbreviation.replaceSpans(page, keys[0].longs, count);
        }
        return keys[0];
    }

    /** After {@link #abbreviations}: keeps the rows at these rising positions. */
    public void keep(int[] positions, int kept) {
        int[] from = offsets();
        for (int i = 0; i < kept; i++) {
            keptOffsets[i] = from[positions[i]];
            keptNumbers[i] = number(positions[i]);
        }
        count = kept;
        hasAll = false;
    }

    /** Where each row's payload starts. */
    int[] offsets() {
        return hasAll ? allOffsets : keptOffsets;
    }

    /** The row's number in the scan. */
    int number(int row) {
        return hasAll ? row : keptNumbers[row];
    }

    /** Copies at least these rows, each to the same offset. */
    void copyTo(byte[] copy, HeapScan scan) {
        if (count > allOffsets.length / 4) {
            System.arraycopy(page, 0, copy, 0, page.length);
            return;
        }
        for (int row = 0; row < count; row++) {
            System.arraycopy(page, keptOffsets[row], copy, keptOffsets[row], scan.payloadLength(keptNumbers[row]));
        }
    }
}
