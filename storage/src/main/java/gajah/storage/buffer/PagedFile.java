package gajah.storage.buffer;

import gajah.storage.background.EngineThread;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.RecordKind;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file of pages, seen through the pool. Latches are not reentrant, and belong to no thread. */
public final class PagedFile {
    private final BufferPool pool;
    private final long id;
    private final PageKind kind;
    private final boolean logged;
    private final PageStore store;
    private final PageTable table = new PageTable();

    /** Keeps {@link #shrink} away from a reader that holds no table lock. */
    private final Object shrinkLock = new Object();

    /** Changed under this object's monitor. */
    private volatile int pageCount;

    private volatile boolean dropped;

    PagedFile(BufferPool pool, long id, PageStore store, int pageCount) {
        this.pool = pool;
        this.id = id;
        this.kind = FileId.kind(id);
        this.logged = FileId.isLogged(id);
        this.store = store;
        this.pageCount = pageCount;
    }

    public long id() {
        return id;
    }

    public PageKind kind() {
        return kind;
    }

    public boolean isLogged() {
        return logged;
    }

    public BufferPool pool() {
        return pool;
    }

    public int pageCount() {
        return pageCount;
    }

    /** The frame that held the page a moment ago, for an optimistic read. The page number must be a validated one. */
    public Frame frame(int pageNumber) {
        Frame frame = table.get(pageNumber);
        if (frame == null) {
            frame = fetch(pageNumber, false);
        }
        frame.touch();
        return frame;
    }

    /** The same, for a reader that keeps statistics. */
    public Frame frame(int pageNumber, PageCounts counts) {
        Frame frame = table.get(pageNumber);
        if (frame == null) {
            counts.reads++;
            return frame(pageNumber);
        }
        counts.hits++;
        frame.touch();
        return frame;
    }

    public boolean isResident(int pageNumber) {
        return table.get(pageNumber) != null;
    }

    /** What was a moment ago the page's frame. It does not count as a use. */
    public @Nullable Frame frameIfResident(int pageNumber) {
        return table.get(pageNumber);
    }

    /** What was a moment ago the page, or an empty array; only good for warming the processor's cache. */
    public byte[] bytesIfResident(int pageNumber) {
        Frame frame = table.get(pageNumber);
        return frame == null || frame.beginRead(this, pageNumber) == 0 ? Bytes.EMPTY : frame.bytes();
    }

    /** As {@link #frame}, for a pass over the whole file, which should not push other pages out. */
    public Frame frameForScan(int pageNumber) {
        if (!pool.isLarge(this)) {
            return frame(pageNumber);
        }
        Frame frame = table.get(pageNumber);
        return frame != null ? frame : fetch(pageNumber, true);
    }

    private Frame fetch(int pageNumber, boolean bulk) {
        while (true) {
            Frame frame = load(pageNumber, bulk, true);
            if (frame != null) {
                frame.unlatch();
                return frame;
            }
            frame = table.get(pageNumber);
            if (frame != null) {
                return frame;
            }
        }
    }

    /** Waits for the exclusive latch. A page past the end is added, as zeros. */
    public Frame latch(int pageNumber) {
        growTo(pageNumber);
        return latchExclusively(pageNumber, true);
    }

    /** As {@link #latch}, but the page is set to zeros and not read: for redo, as the stored one may be torn. */
    Frame latchBlank(int pageNumber) {
        growTo(pageNumber);
        Frame frame = latchExclusively(pageNumber, false);
        Page.clearFrom(frame.bytes(), 0);
        return frame;
    }

    private Frame latchExclusively(int pageNumber, boolean read) {
        while (true) {
            Frame frame = table.get(pageNumber);
            if (frame == null) {
                frame = load(pageNumber, false, read);
            } else if (!frame.latchFor(this, pageNumber, true)) {
                frame = null;
                Frame.awaitEvictor();
            }
            if (frame != null) {
                frame.touch();
                return frame;
            }
        }
    }

    /** The exclusive latch, or null if it is taken. */
    public @Nullable Frame tryLatch(int pageNumber) {
        Frame frame = table.get(pageNumber);
        if (frame == null) {
            return load(pageNumber, false, true);
        }
        return frame.tryLatchFor(this, pageNumber, true) ? frame : null;
    }

    /** Keeps writers and eviction out, and disturbs no optimistic reader. */
    public Frame latchShared(int pageNumber) {
        while (true) {
            Frame frame = frame(pageNumber);
            if (frame.latchFor(this, pageNumber, false)) {
                return frame;
            }
            Frame.awaitEvictor();
        }
    }

    /** Adds a page of zeros, and returns it latched exclusively. Others may meet it blank, also after a crash. */
    public Frame extend() {
        if (pageCount >= Integer.MAX_VALUE - 1) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "cannot extend file \"" + store.pathOf(0) + "\" beyond 16 TB");
        }
        boolean bulk = kind == PageKind.HEAP && pool.isLarge(this);
        Frame frame = pool.frames().claim(bulk);
        Page.clearFrom(frame.bytes(), 0);
        int pageNumber;
        synchronized (this) {
            pageNumber = pageCount;
            frame.assign(this, pageNumber);
            boolean installed = table.install(pageNumber, frame);
            assert installed;
            pageCount = pageNumber + 1;
        }
        frame.touch();
        // The page before was busy only because it was being filled.
        Frame filled = bulk ? table.get(pageNumber - 1) : null;
        if (filled != null) {
            filled.makeCold();
        }
        return frame;
    }

    List<Frame> residentFrames() {
        return table.framesBefore(Integer.MAX_VALUE);
    }

    void growTo(int pageNumber) {
        if (pageNumber >= pageCount) {
            synchronized (this) {
                pageCount = Math.max(pageCount, pageNumber + 1);
            }
        }
    }

    /** Gives the page a frame, and returns that latched; or null if another thread was first. */
    private @Nullable Frame load(int pageNumber, boolean bulk, boolean read) {
        checkExists(pageNumber);
        if (read && pool.statistics().readLatency.isHigh()) {
            EngineThread.announceDiskWait();
        }
        Frame frame = pool.frames().claim(bulk);
        boolean loaded = false;
        try {
            frame.assign(this, pageNumber);
            if (table.install(pageNumber, frame)) {
                if (read) {
                    read(pageNumber, frame);
                }
                loaded = true;
            }
        } finally {
            if (!loaded) {
                discard(pageNumber, frame);
            }
        }
        return loaded ? frame : null;
    }

    private void checkExists(int pageNumber) {
        if (dropped) {
            throw new DatabaseException(SqlState.UNDEFINED_FILE, "file \"" + store.pathOf(0) + "\" has been dropped");
        }
        if (pageNumber < 0 || (pageNumber >= pageCount && !kind.isTransactionMap())) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED,
                    "block " + Integer.toUnsignedString(pageNumber) + " is past the end of file \"" + store.pathOf(0)
                            + "\"");
        }
    }

    private void read(int pageNumber, Frame frame) {
        long start = System.nanoTime();
        if (!store.read(pageNumber, frame.bytes())) {
            throw damageAt(pageNumber, frame.bytes());
        }
        pool.statistics().readLatency.record(System.nanoTime() - start);
        pool.statistics().of(kind).reads.increment();
        if (kind.isTransactionMap() && pool.isRecovering()) {
            // A killed process may have left it unsynced.
            frame.markDirty(0);
        }
    }

    private DatabaseException damageAt(int pageNumber, byte[] page) {
        return new DatabaseException(
                        SqlState.DATA_CORRUPTED,
                        "invalid page in block " + pageNumber + " of file \"" + store.pathOf(pageNumber) + "\"")
                .detail(
                        Page.isZeros(page, 0, Page.SIZE)
                                ? "A checkpoint stored the page, but now it is all zeros, or the file is cut short or missing."
                                : "The page's checksum does not match its content.");
    }

    /** Reads every page from the disk, past the pool, and reports those whose checksum is wrong. */
    public void verifyStored(Runnable checkInterrupt, Consumer<DatabaseException> damage) {
        byte[] page = new byte[Page.SIZE];
        for (int number = store.firstStoredPage(); pool.wal().isDurable() && number < pageCount; number++) {
            checkInterrupt.run();
            // A dirty page is about to be overwritten: it may be one that a crash tore, or a full disk cut short.
            Frame frame = table.get(number);
            if ((frame == null || !frame.isDirtyOrWriting()) && !store.isIntact(number, page)) {
                damage.accept(damageAt(number, page));
            }
        }
    }

    /** Copies a page as a write would store it. False if the file no longer has it. Needs no table lock. */
    public boolean copyAsStored(int pageNumber, byte[] target, int offset) {
        byte[] copy;
        synchronized (shrinkLock) {
            if (dropped || pageNumber >= pageCount) {
                return false;
            }
            frameForScan(pageNumber);
            Frame frame = latchShared(pageNumber);
            try {
                copy = frame.bytes().clone();
            } finally {
                frame.unlatchShared();
            }
        }
        Page.seal(copy, id, pageNumber);
        System.arraycopy(copy, 0, target, offset, Page.SIZE);
        return true;
    }

    public int firstStoredPage() {
        return store.firstStoredPage();
    }

    public String pathOf(int pageNumber) {
        return store.pathOf(pageNumber);
    }

    /** Where the page lies in the file that {@link #pathOf} names. */
    public long positionOf(int pageNumber) {
        return store.offset(pageNumber);
    }

    /** Writes the changed pages from this one on, so that a {@link #shrink} to it has little left to do. */
    public void writeFrom(int firstPage) {
        for (int number = firstPage; number < pageCount; number++) {
            Frame frame = table.get(number);
            if (frame != null) {
                pool.writer().write(this, number, frame);
            }
        }
    }

    /** Gives up the last pages of a heap that nobody else uses. They must be empty. */
    public void shrink(int keptPages) {
        synchronized (shrinkLock) {
            // No write of them may be under way when the file is cut.
            writeFrom(keptPages);
            if (logged && pool.wal().isDurable()) {
                // Without it, recovery would take the file for one that has lost its end.
                RecordBuilder record = new RecordBuilder();
                record.begin(RecordKind.FILE_SHRUNK).putLong(id).putInt(keptPages);
                pool.wal().flush(pool.wal().append(record));
            }
            cut(keptPages);
        }
    }

    /** What {@link #shrink} does once it is logged, and its redo. */
    public void cut(int keptPages) {
        discardPages(keptPages, Integer.MAX_VALUE);
        store.truncate(keptPages, pool.wal()::stop);
        synchronized (this) {
            pageCount = Math.min(pageCount, keptPages);
        }
        pool.wal().checkRunning();
    }

    /** For a checkpoint that found so many pages when it began, and has written the dirty ones. */
    void sealBefore(int endPage) {
        synchronized (shrinkLock) {
            if (!dropped) {
                store.sealBefore(Math.min(endPage, pageCount));
            }
        }
    }

    /** For the status and subtransaction files: gives up the pages before this one, in whole segments. */
    public void dropBefore(int pageNumber) {
        assert kind.isTransactionMap();
        int endPage = store.segmentStart(pageNumber);
        if (endPage > 0) {
            remove(endPage);
        }
    }

    void drop() {
        synchronized (shrinkLock) {
            dropped = true;
        }
        remove(Integer.MAX_VALUE);
    }

    private void remove(int endPage) {
        // The records that make the pages needless must outlive them. Pages only in memory need no such care: they
        // can be redone until a checkpoint ends, and that flushes the log.
        if (logged && store.exists()) {
            pool.wal().flush(pool.wal().insertLsn());
        }
        store.removeBefore(endPage);
        discardPages(0, endPage);
    }

    private void discardPages(int firstPage, int endPage) {
        for (Frame frame : table.framesBefore(endPage)) {
            int pageNumber = frame.pageNumber();
            if (pageNumber >= firstPage && pageNumber < endPage && frame.latchFor(this, pageNumber, true)) {
                discard(pageNumber, frame);
            }
        }
    }

    private void discard(int pageNumber, Frame latched) {
        table.remove(pageNumber, latched);
        latched.clear();
        latched.unlatch();
        pool.frames().recycle(latched);
    }

    void forget(int pageNumber, Frame frame) {
        table.remove(pageNumber, frame);
    }

    boolean isIn(int pageNumber, Frame frame) {
        return table.get(pageNumber) == frame;
    }

    PageStore store() {
        return store;
    }

    /** Lookups write nothing shared, so whoever makes them counts them privately and reports them here in bulk. */
    public void countLookups(long lookups) {
        pool.statistics().of(kind).lookups.add(lookups);
    }
}
