package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of keys in a file, for when they do not fit in memory. A search reads one block. */
public final class SortedKeys implements AutoCloseable {
    private final Sorter sorter;
    private final Spool spool;
    private final Spool.Reader reader;
    private final ByteSink noPayload = new ByteSink(0);

    /** Where each block starts, by its first key. */
    private final NavigableMap<byte[], Long> blocks = new TreeMap<>(Arrays::compareUnsigned);

    public SortedKeys(Workspace workspace) {
        sorter = new Sorter(workspace);
        spool = Spool.overflow(workspace);
        reader = spool.reader();
    }

    public void add(ByteSink key) {
        sorter.add(key, noPayload);
    }

    /** Ends the adding. */
    public void sort() {
        sorter.sort();
        ByteSink last = new ByteSink();
        for (long blockEnd = 0; sorter.next(); ) {
            RecordView record = sorter.record();
            if (blocks.isEmpty() || !record.hasKey(last)) {
                record.copyKey(last);
                if (spool.sizeBytes() >= blockEnd) {
                    blocks.put(last.toByteArray(), spool.sizeBytes());
                    blockEnd = spool.sizeBytes() + Spool.BLOCK_BYTES / 4 + 16L * last.length();
                }
                spool.add(record);
            }
        }
        sorter.close();
    }

    public boolean contains(ByteSink key) {
        Map.Entry<byte[], Long> block = blocks.floorEntry(key.toByteArray());
        if (block == null) {
            return false;
        }
        reader.moveTo(block.getValue());
        int order = -1;
        while (order < 0 && reader.next()) {
            RecordView record = reader.record();
            order = Arrays.compareUnsigned(
                    record.bytes(), record.keyOffset(), record.payloadOffset(), key.array(), 0, key.length());
        }
        return order == 0;
    }

    @Override
    public void close() {
        blocks.clear();
        reader.seek(0);
        sorter.close();
        spool.close();
    }
}
