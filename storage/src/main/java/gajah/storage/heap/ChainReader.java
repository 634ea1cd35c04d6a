package gajah.storage.heap;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageCounts;
import gajah.storage.buffer.PagedFile;
import gajah.storage.heap.Heap.IndexFeed;
import gajah.storage.heap.Heap.Liveness;
import gajah.storage.heap.Heap.Lookup;
import gajah.storage.transaction.LiveSnapshots;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What indexes ask of the heap: each question is about the chain of versions that starts at one root. */
final class ChainReader {
    /** A lookup that steps over this many replaced versions prunes the page. */
    private static final int LONG_CHAIN = 12;

    /** The end of a chain: its last version that was not aborted, and what that means for an equal key. */
    private record Tail(Liveness liveness, int slot, long undecidedStamp) {}

    private static final Tail GONE = new Tail(Liveness.GONE, 0, Stamp.NONE);

    /** The slot was freed after the caller read the index entry, so the entry is no longer the caller's to remove. */
    private static final Tail NO_ROOT = new Tail(Liveness.DEAD, 0, Stamp.NONE);

    private final Heap heap;
    private final PagedFile file;
    private final Transactions transactions;

    ChainReader(Heap heap) {
        this.heap = heap;
        this.file = heap.file;
        this.transactions = heap.transactions;
    }

    Lookup lookUp(ReadView view, long root, RowBuffer row, PageCounts pages) {
        int pageNumber = RowAddress.page(root);
        Frame frame = file.frame(pageNumber, pages);
        Lookup found = findVisible(frame, frame.beginRead(file, pageNumber), view, root, row);
        if (found == Lookup.FOUND) {
            return found;
        }
        frame = file.latchShared(pageNumber);
        try {
            if (found == null) {
                heap.heaps.countRetry();
                found = findVisible(frame, frame.beginRead(file, pageNumber), view, root, row);
            }
            if (found == Lookup.FOUND) {
                return found;
            }
            return tail(frame.bytes(), RowAddress.slot(root), view) == GONE
                    ? Lookup.GONE
                    : Objects.requireNonNull(found);
        } finally {
            frame.unlatchShared();
        }
    }

    /** Returns null if the page changed meanwhile. */
    private @Nullable Lookup findVisible(Frame frame, long readStamp, ReadView view, long root, RowBuffer row) {
        byte[] page = frame.bytes();
        int slot = HeapPage.chainStart(page, RowAddress.slot(root));
        boolean isOvergrown = false;
        boolean superseded = slot != 0;
        for (int steps = 0; slot != 0; steps++) {
            int entry = HeapPage.entry(page, slot);
            int at = HeapPage.versionOffset(entry);
            long link = HeapPage.link(page, at);
            long creator = HeapPage.creator(page, at);
            long deleter = HeapPage.deleter(page, at);
            int creatorCommand = HeapPage.creatorCommand(page, at);
            int deleterCommand = HeapPage.deleterCommand(page, at);
            if (!frame.validate(readStamp)) {
                return null;
            }
            if (deleter != Stamp.NONE && view.seesWrite(deleter, deleterCommand)) {
                superseded &= !view.transaction().owns(deleter);
                if (steps == LONG_CHAIN) {
                    isOvergrown = !Pruner.isKept(transactions, transactions.liveSnapshots(), creator, deleter);
                }
            } else if (view.seesWrite(creator, creatorCommand)) {
                row.copy(page, entry, RowAddress.of(RowAddress.page(root), slot));
                if (!frame.validate(readStamp)) {
                    return null;
                }
                if (isOvergrown) {
                    Pruner.tryPrune(heap, frame, readStamp);
                }
                return Lookup.FOUND;
            } else {
                superseded = false;
            }
            slot = Link.has(link, Link.NEXT_IN_CHAIN) ? RowAddress.slot(Link.next(link)) : 0;
        }
        return !frame.validate(readStamp) ? null : superseded ? Lookup.SUPERSEDED : Lookup.INVISIBLE;
    }

    boolean read(long address, RowBuffer row) {
        int pageNumber = RowAddress.page(address);
        if (Integer.compareUnsigned(pageNumber, file.pageCount()) >= 0) {
            return false;
        }
        Frame frame = file.latchShared(pageNumber);
        try {
            int entry = HeapPage.entry(frame.bytes(), RowAddress.slot(address));
            if (HeapPage.kind(entry) != HeapPage.VERSION) {
                return false;
            }
            row.copy(frame.bytes(), entry, address);
            return true;
        } finally {
            frame.unlatchShared();
        }
    }

    Liveness liveness(ReadView view, long root) {
        return latchedTail(view, root).liveness();
    }

    Liveness readLive(ReadView view, long root, RowBuffer row) {
        int pageNumber = RowAddress.page(root);
        Frame frame = file.latchShared(pageNumber);
        try {
            byte[] page = frame.bytes();
            Tail tail = tail(page, RowAddress.slot(root), view);
            if (tail.liveness() == Liveness.LIVE || tail.liveness() == Liveness.IN_DOUBT) {
                row.copy(page, HeapPage.entry(page, tail.slot()), RowAddress.of(pageNumber, tail.slot()));
            }
            return tail.liveness();
        } finally {
            frame.unlatchShared();
        }
    }

    boolean readVisible(ReadView view, long address, RowBuffer row) {
        if (RowAddress.page(address) >= file.pageCount()) {
            return false;
        }
        Frame frame = file.latchShared(RowAddress.page(address));
        try {
            byte[] page = frame.bytes();
            int entry = HeapPage.entry(page, RowAddress.slot(address));
            if (HeapPage.kind(entry) != HeapPage.VERSION) {
                return false;
            }
            row.copy(page, entry, address);
            int at = HeapPage.offset(entry);
            long deleter = HeapPage.deleter(page, at);
            return row.isCreationVisibleTo(view)
                    && (deleter == Stamp.NONE || !view.seesWrite(deleter, HeapPage.deleterCommand(page, at)));
        } finally {
            frame.unlatchShared();
        }
    }

    void awaitOutcome(ReadView view, long root) {
        Tail tail = latchedTail(view, root);
        if (tail.liveness() == Liveness.IN_DOUBT) {
            view.transaction().awaitWriter(tail.undecidedStamp());
        }
    }

    /** A chain gets one entry, so a snapshot that sees an earlier version of it must not use the new index. */
    void feedIndex(ReadView view, int firstPage, int endPage, IndexFeed feed) {
        byte[] page = new byte[Page.SIZE];
        for (int pageNumber = firstPage; pageNumber < endPage; pageNumber++) {
            view.transaction().waiter().checkInterrupt();
            heap.copyPage(pageNumber, page);
            long settled = Stamp.NONE;
            for (int root = 1, count = HeapPage.slotCount(page); root <= count; root++) {
                int first = HeapPage.chainStart(page, root);
                if (first == 0) {
                    continue;
                }
                int entry = HeapPage.entryInRange(page, first);
                long creator = HeapPage.creator(page, HeapPage.offset(entry));
                boolean isUntouched = HeapPage.deleter(page, HeapPage.offset(entry)) == Stamp.NONE;
                boolean live = true;
                // Rows that were loaded together share one answer.
                if (!isUntouched || creator != settled) {
                    Tail tail = tail(page, root, view);
                    entry = tail.slot() == 0 ? HeapPage.UNUSED : HeapPage.entryInRange(page, tail.slot());
                    live = tail.liveness() == Liveness.LIVE;
                    settled = isUntouched && live ? creator : settled;
                }
                if (entry != HeapPage.UNUSED) {
                    int offset = HeapPage.offset(entry) + HeapPage.VERSION_HEADER_BYTES;
                    feed.accept(RowAddress.of(pageNumber, root), live, page, offset, HeapPage.payloadLength(entry));
                }
            }
        }
    }

    void feedVisible(ReadView view, @Nullable Snapshot since, int firstPage, int endPage, IndexFeed feed) {
        byte[] page = new byte[Page.SIZE];
        for (int pageNumber = firstPage; pageNumber < endPage; pageNumber++) {
            view.transaction().waiter().checkInterrupt();
            heap.copyPage(pageNumber, page);
            for (int root = 1, count = HeapPage.slotCount(page); root <= count; root++) {
                int entry = visibleEntry(page, root, view);
                int at = HeapPage.offset(entry);
                if (entry != HeapPage.UNUSED
                        && (since == null || since.isRunning(view.topOf(HeapPage.creator(page, at))))) {
                    int offset = at + HeapPage.VERSION_HEADER_BYTES;
                    feed.accept(RowAddress.of(pageNumber, root), true, page, offset, HeapPage.payloadLength(entry));
                }
            }
        }
    }

    private static int visibleEntry(byte[] stablePage, int root, ReadView view) {
        for (int slot = HeapPage.chainStart(stablePage, root); slot != 0; ) {
            int entry = HeapPage.entryInRange(stablePage, slot);
            int at = HeapPage.offset(entry);
            if (!Heap.isReplacedFor(view, stablePage, at)) {
                return view.seesWrite(HeapPage.creator(stablePage, at), HeapPage.creatorCommand(stablePage, at))
                        ? entry
                        : HeapPage.UNUSED;
            }
            long link = HeapPage.link(stablePage, at);
            slot = Link.has(link, Link.NEXT_IN_CHAIN) ? RowAddress.slot(Link.next(link)) : 0;
        }
        return HeapPage.UNUSED;
    }

    private Tail latchedTail(ReadView view, long root) {
        Frame frame = file.latchShared(RowAddress.page(root));
        try {
            return tail(frame.bytes(), RowAddress.slot(root), view);
        } finally {
            frame.unlatchShared();
        }
    }

    /** Judges a chain by what has happened so far, whatever the view's snapshot sees. The page must be stable. */
    private Tail tail(byte[] page, int root, ReadView view) {
        int slot = HeapPage.chainStart(page, root);
        if (slot == 0) {
            int kind = HeapPage.kind(HeapPage.entry(page, root));
            return kind == HeapPage.DEAD || kind == HeapPage.STUB ? GONE : NO_ROOT;
        }
        Transaction transaction = view.transaction();
        LiveSnapshots snapshots = transactions.liveSnapshots();
        boolean anyKept = false;
        while (true) {
            int entry = HeapPage.entryInRange(page, slot);
            int at = HeapPage.offset(entry);
            long creator = HeapPage.creator(page, at);
            if (slot == root) {
                TransactionStatus created = transactions.statusOf(creator);
                if (created == TransactionStatus.ABORTED) {
                    return GONE;
                }
                if (created == TransactionStatus.RUNNING && !transaction.owns(creator)) {
                    return new Tail(Liveness.IN_DOUBT, slot, creator);
                }
            }
            long deleter = HeapPage.deleter(page, at);
            TransactionStatus deleted = transactions.statusOf(deleter);
            if (deleted == TransactionStatus.ABORTED) {
                return new Tail(Liveness.LIVE, slot, Stamp.NONE);
            }
            if (deleted == TransactionStatus.RUNNING && !transaction.owns(deleter)) {
                return new Tail(Liveness.IN_DOUBT, slot, deleter);
            }
            anyKept = anyKept || Pruner.isKept(transactions, snapshots, creator, deleter);
            long link = HeapPage.link(page, at);
            if (!Link.has(link, Link.NEXT_IN_CHAIN)) {
                return anyKept ? new Tail(Liveness.DEAD, slot, Stamp.NONE) : GONE;
            }
            slot = RowAddress.slot(Link.next(link));
        }
    }
}
