package gajah.sql.table;

import gajah.sql.spill.Sorter;
import gajah.sql.spill.Workspace;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.RowAddress;

/** Addresses that are added in any order, and then read in order. It spills past {@code work_mem}. */
public final class AddressSet implements Postings, AutoCloseable {
    private final Sorter sorter;
    private final ByteSink key = new ByteSink(Long.BYTES);
    private final ByteSink noPayload = new ByteSink(0);
    private boolean sorted;
    private long current = RowAddress.NONE;

    public AddressSet(Workspace workspace) {
        sorter = new Sorter(workspace);
    }

    /** Adds the rest of the reader's range. */
    public void addAll(IndexReader reader) {
        for (long address = reader.nextAddress(); address != END; address = reader.nextAddress()) {
            add(address);
        }
    }

    public void addAll(Postings postings) {
        for (long address = postings.advance(RowAddress.NONE + 1);
                address != END;
                address = postings.advance(address + 1)) {
            add(address);
        }
    }

    private void add(long address) {
        key.clear();
        sorter.add(key.putLongBigEndian(address), noPayload);
    }

    @Override
    public long advance(long target) {
        if (!sorted) {
            sorter.sort();
            sorted = true;
        }
        while (current < target) {
            current = sorter.next()
                    ? Bytes.getLongBigEndian(
                            sorter.record().bytes(), sorter.record().keyOffset())
                    : END;
        }
        return current;
    }

    @Override
    public void close() {
        sorter.close();
    }
}
