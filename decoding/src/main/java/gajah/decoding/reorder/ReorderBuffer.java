package gajah.decoding.reorder;

import gajah.storage.file.FileSystem;
import gajah.storage.wal.WalRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The open transactions and their queues, within a memory limit. */
final class ReorderBuffer implements AutoCloseable {
    /** As in PostgreSQL, a change counts as its row and about this much. */
    private static final int CHANGE_OVERHEAD_BYTES = 100;

    /** Copies beyond the processor's cache cost more than reading the WAL again. They still count toward the limit. */
    private static final int MAX_COPIED_BYTES = 100 * 1024;

    private static final int SPARE_TRANSACTIONS = 64;

    private final long limitBytes;

    /** Whatever the setting says, the copies must fit the Java heap. */
    private final long heapLimitBytes = Math.min(Runtime.getRuntime().maxMemory() / 32, 256L << 20);

    private final RangeFile rangeFile;

    /** In the order of their first records. */
    private final LinkedHashMap<Long, OpenTransaction> byXid = new LinkedHashMap<>();

    private final SizeHeap<OpenTransaction> sizes = new SizeHeap<>();
    private final List<OpenTransaction> spare = new ArrayList<>();
    private @Nullable OpenTransaction lastFound;
    private long residentBytes;

    ReorderBuffer(FileSystem files, long limitBytes) {
        this.limitBytes = limitBytes;
        this.rangeFile = new RangeFile(files);
    }

    @Nullable
    OpenTransaction find(long xid) {
        OpenTransaction found = lastFound;
        if (found == null || found.source.xid != xid) {
            found = byXid.get(xid);
            lastFound = found;
        }
        return found;
    }

    OpenTransaction open(long xid, long firstLsn, CatalogVersion version) {
        OpenTransaction transaction = spare.isEmpty() ? new OpenTransaction(version) : spare.removeLast();
        transaction.start(xid, firstLsn, version);
        byXid.put(xid, transaction);
        lastFound = transaction;
        return transaction;
    }

    /** The one with the earliest first record. */
    @Nullable
    OpenTransaction oldest(boolean evenIfAborted) {
        for (OpenTransaction transaction : byXid.values()) {
            if (evenIfAborted || !transaction.aborted) {
                return transaction;
            }
        }
        return null;
    }

    void add(OpenTransaction transaction, WalRecord record, int changes) {
        int accounted = accountedBytes(record, changes);
        residentBytes -= transaction.resident.end();
        transaction.resident.add(record, accounted);
        residentBytes += transaction.resident.end();
        sizes.resize(transaction, transaction.size() + accounted);
        if (transaction.resident.end() > MAX_COPIED_BYTES) {
            keepPositionsOnly(transaction);
        }
    }

    /** For a transaction that {@link OpenTransaction#needsNoCopies}. */
    void addRange(OpenTransaction transaction, long fromLsn, long toLsn, long accountedBytes) {
        Objects.requireNonNull(transaction.evicted).add(fromLsn, toLsn, false);
        sizes.resize(transaction, transaction.size() + accountedBytes);
    }

    /** How much may be added before it is over its limit. */
    long roomBytes() {
        return limitBytes - sizes.total();
    }

    static int accountedBytes(WalRecord record, int changes) {
        return record.payloadLength() + changes * CHANGE_OVERHEAD_BYTES;
    }

    /** Undoes the transaction's records between the two positions, which are its newest. */
    void cut(OpenTransaction transaction, long fromLsn, long rollbackLsn) {
        transaction.hasRolledBack = true;
        residentBytes -= transaction.resident.end();
        sizes.resize(transaction, transaction.size() - transaction.resident.cut(fromLsn));
        residentBytes += transaction.resident.end();
        if (transaction.evicted != null) {
            transaction.evicted.cut(fromLsn, rollbackLsn);
        }
    }

    boolean isOverLimit() {
        return sizes.total() >= limitBytes || residentBytes >= heapLimitBytes;
    }

    OpenTransaction largest() {
        return sizes.largest();
    }

    /** Keeps only where the transaction's records are. */
    void evict(OpenTransaction transaction) {
        keepPositionsOnly(transaction);
        transaction.resident.trim();
        transaction.evictedBytes += transaction.size();
        sizes.resize(transaction, 0);
    }

    private void keepPositionsOnly(OpenTransaction transaction) {
        EvictedRanges ranges = transaction.evicted;
        if (ranges == null) {
            ranges = new EvictedRanges(rangeFile);
            transaction.evicted = ranges;
        }
        residentBytes -= transaction.resident.end();
        transaction.resident.evictTo(ranges);
    }

    /** Forgets the transaction's records, once they are sent or known to be aborted. */
    void empty(OpenTransaction transaction) {
        residentBytes -= transaction.resident.end();
        transaction.resident.clear();
        if (transaction.evicted != null) {
            transaction.evicted.free();
            transaction.evicted = null;
        }
        transaction.evictedBytes = 0;
        sizes.remove(transaction);
    }

    void remove(OpenTransaction transaction) {
        empty(transaction);
        byXid.remove(transaction.source.xid);
        lastFound = null;
        if (spare.size() < SPARE_TRANSACTIONS) {
            spare.add(transaction);
        }
    }

    /** A spare would keep its version of the catalog alive, and with it every later one. */
    void dropSpares() {
        spare.clear();
    }

    @Override
    public void close() {
        rangeFile.close();
    }
}
