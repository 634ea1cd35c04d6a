package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.Heap.VersionFeed;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;

/**
 * Moves versions to another heap so that old snapshots see no difference. Copies are not linked to each other: a
 * statement that could follow a link would have kept the rewrite out with its table lock.
 *
 * <p>The record: u16 slot, u64 creator, u32 its command, u64 deleter, u32 its command, the payload.
 */
final class VersionCopier {
    private static final int CREATOR = 2;
    private static final int CREATOR_COMMAND = 10;
    private static final int DELETER = 14;
    private static final int DELETER_COMMAND = 22;
    private static final int PAYLOAD = 26;

    private VersionCopier() {}

    static void feed(Heap heap, ReadView view, VersionFeed feed) {
        byte[] page = new byte[Page.SIZE];
        for (int pageNumber = 0; pageNumber < heap.pageCount(); pageNumber++) {
            view.transaction().waiter().checkInterrupt();
            heap.copyPage(pageNumber, page);
            for (int slot = 1, count = HeapPage.slotCount(page); slot <= count; slot++) {
                int entry = HeapPage.entryInRange(page, slot);
                if (HeapPage.kind(entry) == HeapPage.VERSION) {
                    feedIfKept(heap.transactions, page, entry, feed);
                }
            }
        }
    }

    private static void feedIfKept(Transactions transactions, byte[] page, int entry, VersionFeed feed) {
        int at = HeapPage.offset(entry);
        long creator = HeapPage.creator(page, at);
        long deleter = HeapPage.deleter(page, at);
        if (transactions.statusOf(creator) == TransactionStatus.ABORTED) {
            return;
        }
        if (transactions.statusOf(deleter) == TransactionStatus.ABORTED) {
            deleter = Stamp.NONE;
        } else if (!Pruner.isKept(transactions, transactions.liveSnapshots(), creator, deleter)) {
            return;
        }
        Lifetime lifetime =
                new Lifetime(creator, HeapPage.creatorCommand(page, at), deleter, HeapPage.deleterCommand(page, at));
        feed.accept(lifetime, page, at + HeapPage.VERSION_HEADER_BYTES, HeapPage.payloadLength(entry));
    }

    /** Adds the version to a latched page with room, begins its record, and returns its slot. */
    static int place(Transaction transaction, Frame frame, Lifetime lifetime, byte[] bytes, int offset, int length) {
        int slot = HeapPage.nextSlot(frame.bytes());
        ByteSink record = transaction.beginPageRecord(RowRecord.COPY);
        int start = record.length();
        record.putShort(slot).putLong(lifetime.creator).putInt(lifetime.creatorCommand);
        record.putLong(lifetime.deleter).putInt(lifetime.deleterCommand).put(bytes, offset, length);
        apply(frame.bytes(), record.array(), start, record.length());
        return slot;
    }

    static void apply(byte[] page, byte[] record, int start, int end) {
        int slot = Bytes.getUnsignedShort(record, start);
        long creator = Bytes.getLong(record, start + CREATOR);
        int command = Bytes.getInt(record, start + CREATOR_COMMAND);
        HeapPage.add(page, slot, 0, creator, command, record, start + PAYLOAD, end - start - PAYLOAD);
        long deleter = Bytes.getLong(record, start + DELETER);
        if (deleter != Stamp.NONE) {
            HeapPage.setDeleter(page, slot, deleter, Bytes.getInt(record, start + DELETER_COMMAND), Link.ROW_ENDED);
        }
    }
}
