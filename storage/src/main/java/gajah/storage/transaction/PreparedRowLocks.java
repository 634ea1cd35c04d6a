package gajah.storage.transaction;

import gajah.storage.bytes.ByteSink;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.Wal;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The durable copy of prepared transactions' row locks, which otherwise exist only in memory. They keep moving after
 * the PREPARE, as others update rows that are locked for key share, so each page's are logged whenever they change.
 */
public final class PreparedRowLocks {
    /** Receives one page's locks: a byte for each slot, 0 or one more than its strongest mode's ordinal. */
    public interface PageLocks {
        void accept(long xid, long fileId, int page, byte[] modes);
    }

    private record Page(long fileId, int number) {}

    private final Wal wal;
    private final Map<Long, Map<Page, byte[]>> byTransaction = new ConcurrentHashMap<>();

    PreparedRowLocks(Wal wal) {
        this.wal = wal;
    }

    public boolean covers(long xid) {
        return !byTransaction.isEmpty() && byTransaction.containsKey(xid);
    }

    /** Under the page's latch. A checkpoint that starts after the record has the change. */
    public void set(long xid, long fileId, int page, byte[] modes) {
        Map<Page, byte[]> pages = byTransaction.get(xid);
        if (pages != null) {
            pages.put(new Page(fileId, page), modes);
            RecordBuilder record = new RecordBuilder();
            write(record.begin(TransactionRecords.ROW_LOCKS), xid, fileId, page, modes);
            wal.append(record);
        }
    }

    public void forEach(PageLocks action) {
        byTransaction.forEach((xid, pages) ->
                pages.forEach((page, modes) -> action.accept(xid, page.fileId(), page.number(), modes)));
    }

    void cover(long xid) {
        byTransaction.putIfAbsent(xid, new ConcurrentHashMap<>());
    }

    void forget(long xid) {
        byTransaction.remove(xid);
    }

    void retainOnly(Set<Long> xids) {
        byTransaction.keySet().retainAll(xids);
    }

    void writeAll(ByteSink out) {
        forEach((xid, fileId, page, modes) -> write(out, xid, fileId, page, modes));
    }

    private static void write(ByteSink out, long xid, long fileId, int page, byte[] modes) {
        PreparedTransaction.putBytes(out.putLong(xid).putLong(fileId).putInt(page), modes);
    }

    void readAll(ByteBuffer in) {
        while (in.hasRemaining()) {
            byTransaction
                    .computeIfAbsent(in.getLong(), xid -> new ConcurrentHashMap<>())
                    .put(new Page(in.getLong(), in.getInt()), PreparedTransaction.getBytes(in));
        }
    }
}
