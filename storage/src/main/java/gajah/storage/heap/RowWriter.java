package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageLogger;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Hashing;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** Inserts, updates and deletes, each as one change of pages and one record. */
final class RowWriter {
    /** Keeps a record of the largest row and two page images within the log's limit. */
    private static final int MAX_IDENTITY_BYTES = ByteSink.MAX_LENGTH - 4 * Page.SIZE;

    /** What an update is asked to do. */
    record Update(
            ReadView view,
            long address,
            ByteSink payload,
            boolean indexedChanged,
            boolean keyChanged,
            @Nullable ByteSink oldIdentity,
            Placement placed) {}

    private final Heap heap;
    private final InsertTargets targets;

    /** Names the last statement and page where pruning made no room. Only a hint, so writers may race on it. */
    private long futilePrune;

    RowWriter(Heap heap) {
        this.heap = heap;
        this.targets = new InsertTargets(heap.file, heap.pages);
    }

    void forgetTargets() {
        targets.reset();
    }

    void insert(ReadView view, RowBatch rows, boolean decodable) {
        heap.file.pool().requireRoom();
        for (int row = 0; row < rows.count(); row++) {
            checkLength(rows.length(row));
        }
        long stamp = view.writerStamp();
        int session = view.transaction().locks().sessionId();
        for (int row = 0; row < rows.count(); ) {
            Frame frame = targets.latchForInsert(session, HeapPage.footprint(rows.length(row)));
            try {
                row = fill(frame, view, stamp, rows, row, decodable);
            } finally {
                frame.unlatch();
            }
        }
        heap.activity.inserted(rows.count(), view.transaction().xid());
    }

    /** Returns the first row that did not fit. */
    private int fill(Frame frame, ReadView view, long stamp, RowBatch rows, int first, boolean decodable) {
        byte[] page = frame.bytes();
        byte[] source = rows.payloads().array();
        int end = first;
        for (int room = HeapPage.freeBytes(page); end < rows.count(); end++) {
            room -= HeapPage.footprint(rows.length(end));
            if (room < 0) {
                break;
            }
        }
        boolean wasEmpty = HeapPage.slotCount(page) == 0;
        Transaction transaction = view.transaction();
        ByteSink record = transaction.beginPageRecord(RowRecord.INSERT);
        RowRecord.writeInsertHeader(record, decodable, view.command(), end - first);
        heap.pages.markChanged(frame.pageNumber());
        for (int row = first; row < end; row++) {
            int slot = HeapPage.nextSlot(page);
            HeapPage.add(page, slot, 0, stamp, view.command(), source, rows.start(row), rows.length(row));
            RowRecord.writeRow(record, slot, 0, source, rows.start(row), rows.length(row));
            rows.setAddress(row, RowAddress.of(frame.pageNumber(), slot));
        }
        name(transaction.pageLogger(), frame, wasEmpty);
        transaction.appendPageRecord();
        return end;
    }

    long insertCopy(ReadView view, Lifetime lifetime, byte[] bytes, int offset, int length) {
        heap.file.pool().requireRoom();
        checkLength(length);
        Transaction transaction = view.transaction();
        transaction.levelXid();
        Frame frame = targets.latchForInsert(transaction.locks().sessionId(), HeapPage.footprint(length));
        try {
            boolean wasEmpty = HeapPage.slotCount(frame.bytes()) == 0;
            heap.pages.markChanged(frame.pageNumber());
            int slot = VersionCopier.place(transaction, frame, lifetime, bytes, offset, length);
            name(transaction.pageLogger(), frame, wasEmpty);
            transaction.appendPageRecord();
            heap.activity.inserted(1, transaction.xid());
            if (lifetime.deleter != Stamp.NONE) {
                heap.activity.deleted();
            }
            return RowAddress.of(frame.pageNumber(), slot);
        } finally {
            frame.unlatch();
        }
    }

    WriteResult update(Update update) {
        heap.file.pool().requireRoom();
        checkLength(update.payload().length());
        checkIdentity(update.oldIdentity());
        int footprint = HeapPage.footprint(update.payload().length());
        int home = RowAddress.page(update.address());
        int refuge = InsertTargets.NONE;
        RowLockMode mode = update.keyChanged() ? RowLockMode.UPDATE : RowLockMode.NO_KEY_UPDATE;
        try (RowClaim claim = new RowClaim(heap, update.view(), mode)) {
            while (true) {
                WriteResult result = tryUpdate(update, claim, home, refuge);
                if (result == null) {
                    refuge = targets.refugeFor(footprint, home, refuge);
                } else if (result == WriteResult.WOULD_BLOCK) {
                    claim.await();
                } else {
                    return claim.conclude(result, update.address());
                }
            }
        }
    }

    /** Returns null if neither page has room. */
    private @Nullable WriteResult tryUpdate(Update update, RowClaim claim, int home, int refuge) {
        boolean alone = refuge == InsertTargets.NONE;
        Frame lower = heap.file.latch(alone ? home : Math.min(home, refuge));
        Frame higher = lower;
        try {
            if (!alone) {
                higher = heap.file.latch(Math.max(home, refuge));
            }
            Frame from = home < refuge ? lower : higher;
            Frame other = home < refuge ? higher : lower;
            WriteResult result = claim.examine(from.bytes(), update.address());
            if (result != WriteResult.DONE) {
                return result;
            }
            int footprint = HeapPage.footprint(update.payload().length());
            if (makeRoom(from, footprint, update.view())) {
                replace(update, claim.stamp(), from, from);
            } else if (!alone && InsertTargets.isRefuge(other.bytes(), footprint)) {
                replace(update, claim.stamp(), from, other);
            } else {
                return null;
            }
            return WriteResult.DONE;
        } finally {
            if (higher != lower) {
                higher.unlatch();
            }
            lower.unlatch();
        }
    }

    private boolean makeRoom(Frame frame, int footprint, ReadView view) {
        if (HeapPage.freeBytes(frame.bytes()) >= footprint) {
            return true;
        }
        // A statement that updates a whole page would otherwise prune it once for each row.
        long attempt = (view.transaction().xid() * Hashing.GOLDEN_RATIO + view.command()) * Hashing.GOLDEN_RATIO
                + frame.pageNumber();
        if (attempt == futilePrune) {
            return false;
        }
        Pruner.pruneChanged(heap, frame, view.transaction());
        if (HeapPage.freeBytes(frame.bytes()) < footprint) {
            Pruner.prune(heap, frame, view.transaction());
        }
        if (HeapPage.freeBytes(frame.bytes()) >= footprint) {
            return true;
        }
        futilePrune = attempt;
        return false;
    }

    private void replace(Update update, long stamp, Frame from, Frame to) {
        Transaction transaction = update.view().transaction();
        int command = update.view().command();
        int oldSlot = RowAddress.slot(update.address());
        boolean inChain = from == to && !update.indexedChanged() && !update.keyChanged();
        long oldLink = HeapPage.link(from.bytes(), HeapPage.offset(HeapPage.entry(from.bytes(), oldSlot)));
        int newFlags = inChain ? Link.HEAP_ONLY | (Link.flags(oldLink) & Link.CONTINUES_ROW) : Link.CONTINUES_ROW;
        // As in PostgreSQL, an update is as strong as the lock that its transaction took on the row before.
        boolean exclusive = update.keyChanged()
                || heap.rowLocks.isHeldBy(from.pageNumber(), oldSlot, RowLockMode.UPDATE, transaction.xid());
        int oldFlags = (inChain ? Link.NEXT_IN_CHAIN : 0) | (exclusive ? Link.KEY_CHANGED : 0);
        int slot = HeapPage.nextSlot(to.bytes());
        long address = RowAddress.of(to.pageNumber(), slot);
        byte[] payload = update.payload().array();
        int length = update.payload().length();
        boolean wasEmpty = HeapPage.slotCount(to.bytes()) == 0;

        ByteSink record = transaction.beginPageRecord(RowRecord.UPDATE);
        RowRecord.writeChangeHeader(record, command, 1, oldSlot, oldFlags, update.oldIdentity());
        RowRecord.writeRow(record, slot, newFlags, payload, 0, length);
        heap.pages.markChanged(from.pageNumber());
        heap.pages.markChanged(to.pageNumber());
        HeapPage.add(to.bytes(), slot, newFlags, stamp, command, payload, 0, length);
        HeapPage.setDeleter(from.bytes(), oldSlot, stamp, command, Link.of(address, oldFlags));
        transaction.pageLogger().page(from);
        if (to != from) {
            name(transaction.pageLogger(), to, wasEmpty);
        }
        transaction.appendPageRecord();

        heap.rowLocks.inherit(update.address(), address, transaction.xid());
        heap.activity.updated();
        update.placed().address = address;
        update.placed().needsIndexEntries = !inChain;
    }

    WriteResult delete(ReadView view, long address, @Nullable ByteSink oldIdentity, long link) {
        heap.file.pool().requireRoom();
        checkIdentity(oldIdentity);
        try (RowClaim claim = new RowClaim(heap, view, RowLockMode.UPDATE)) {
            while (true) {
                Frame frame = heap.file.latch(RowAddress.page(address));
                WriteResult result;
                try {
                    result = claim.examine(frame.bytes(), address);
                    if (result == WriteResult.DONE) {
                        remove(view, claim.stamp(), frame, RowAddress.slot(address), oldIdentity, link);
                    }
                } finally {
                    frame.unlatch();
                }
                if (result != WriteResult.WOULD_BLOCK) {
                    return claim.conclude(result, address);
                }
                claim.await();
            }
        }
    }

    private void remove(ReadView view, long stamp, Frame frame, int slot, @Nullable ByteSink oldIdentity, long link) {
        Transaction transaction = view.transaction();
        ByteSink record = transaction.beginPageRecord(RowRecord.DELETE);
        RowRecord.writeChangeHeader(record, view.command(), 0, slot, Link.KEY_CHANGED, oldIdentity);
        heap.pages.markChanged(frame.pageNumber());
        HeapPage.setDeleter(frame.bytes(), slot, stamp, view.command(), link);
        transaction.pageLogger().page(frame);
        transaction.appendPageRecord();
        heap.activity.deleted();
    }

    /** Redo can build a page that had no slots from zeros, so it needs no image. */
    private static void name(PageLogger logger, Frame frame, boolean wasEmpty) {
        if (wasEmpty) {
            logger.newPage(frame);
        } else {
            logger.page(frame);
        }
    }

    private static void checkLength(int length) {
        if (length > Heap.MAX_PAYLOAD_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "row is too big: size " + length + ", maximum size " + Heap.MAX_PAYLOAD_BYTES);
        }
    }

    private static void checkIdentity(@Nullable ByteSink identity) {
        if (identity != null && identity.length() > MAX_IDENTITY_BYTES) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "replica identity is too big to be logged");
        }
    }
}
