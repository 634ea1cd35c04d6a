package gajah.storage.buffer;

import gajah.storage.error.DatabaseException;
import gajah.storage.file.FileSystem;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** The one cache of pages, and the files behind it. */
public final class BufferPool implements AutoCloseable {
    /** Where the heaps and indexes are. */
    public static final String DATA_DIRECTORY = PageStore.DATA_DIRECTORY;

    private static final int MIN_FRAMES = 16;

    /** The rest of the Java heap is for sessions, sorts and the collector's headroom. */
    private static final double MAX_HEAP_SHARE = 0.4;

    /** The log's flushes wait behind a sync of pages, so no sync is left with more than about so many to write. */
    static final int PAGES_PER_SYNC = 256;

    private record DirtyPage(PagedFile file, int number, Frame frame) implements Comparable<DirtyPage> {
        @Override
        public int compareTo(DirtyPage other) {
            int byFile = Long.compare(file.id(), other.file.id());
            return byFile != 0 ? byFile : Integer.compare(number, other.number);
        }
    }

    private final FileSystem files;
    private final Wal wal;
    private final PoolStatistics statistics = new PoolStatistics();
    private final PageWriter writer;
    private final Frames frames;
    private final int largeFilePages;
    private final Map<Long, PagedFile> openFiles = new ConcurrentHashMap<>();
    private final AtomicLong lastFileSerial = new AtomicLong();

    /** As the control file had them. A file that is open knows better. */
    private final Map<Long, Integer> sealedAtOpen = new ConcurrentHashMap<>();

    private volatile long logLimitLsn = Long.MAX_VALUE;
    private volatile boolean recovering;
    private volatile Runnable roomFinder = () -> {};

    public BufferPool(FileSystem files, Wal wal, long sizeBytes) {
        this.files = files;
        this.wal = wal;
        long allowedBytes = Math.min(sizeBytes, (long) (Runtime.getRuntime().maxMemory() * MAX_HEAP_SHARE));
        int capacity = Math.clamp(allowedBytes / Page.SIZE, MIN_FRAMES, 1 << 28);
        writer = new PageWriter(wal, statistics);
        frames = new Frames(capacity, writer, files);
        largeFilePages = capacity - capacity / 4;
    }

    public Wal wal() {
        return wal;
    }

    /** What {@link #requireRoom} runs while the disk is full, or the log is past its limit. */
    public void setRoomFinder(Runnable finder) {
        roomFinder = finder;
    }

    /** How far the log may grow before writers must wait for a checkpoint. */
    public void setLogLimit(long lsn) {
        logLimitLsn = lsn;
    }

    public boolean isLogPastLimit() {
        return wal.insertLsn() > logLimitLsn;
    }

    /**
     * Comes before a change that can be refused, under no latch. Fails with 53100 while the disk is full, and waits
     * while the checkpoints are behind.
     */
    public void requireRoom() {
        if (lacksRoom()) {
            roomFinder.run();
        }
    }

    /** Whether changes that only tidy up should be left for later. */
    public boolean lacksRoom() {
        return files.isFull() || isLogPastLimit();
    }

    /** Makes a heap or index file with no pages, and an id that was never used. */
    public PagedFile createFile(PageKind kind, boolean logged) {
        long fileId = FileId.of(lastFileSerial.incrementAndGet(), kind, logged);
        RecordBuilder record = new RecordBuilder();
        record.begin(RecordKind.FILE_CREATED).putLong(fileId);
        wal.append(record);
        PagedFile file = new PagedFile(this, fileId, new PageStore(files, fileId, 0), 0);
        openFiles.put(fileId, file);
        return file;
    }

    /** Gives a new file the pages of one that nobody is writing. In memory the two share them until they change. */
    public void copy(PagedFile source, PagedFile target, Runnable checkInterrupt) {
        assert target.pageCount() == 0;
        if (!files.isDurable()) {
            share(source, target);
            return;
        }
        PageLogger logger = new PageLogger(this);
        byte[] page = new byte[Page.SIZE];
        for (int number = 0; source.copyAsStored(number, page, 0); number++) {
            checkInterrupt.run();
            requireRoom();
            Frame frame = target.extend();
            try {
                System.arraycopy(page, 0, frame.bytes(), 0, Page.SIZE);
                logger.begin(RecordKind.PAGE_COPIED, 0, 0);
                logger.image(frame).append();
            } finally {
                frame.unlatch();
            }
        }
    }

    private void share(PagedFile source, PagedFile target) {
        for (Frame frame : source.residentFrames()) {
            writer.write(source, frame.pageNumber(), frame);
        }
        files.share(source.store().pathOf(0), target.store().pathOf(0));
        target.growTo(source.pageCount() - 1);
    }

    /** A file of which nothing is stored has no pages. */
    public PagedFile file(long fileId) {
        PagedFile file = openFiles.get(fileId);
        return file != null ? file : openFiles.computeIfAbsent(fileId, this::open);
    }

    private PagedFile open(long fileId) {
        PageStore store = new PageStore(files, fileId, sealedAtOpen.getOrDefault(fileId, 0));
        return new PagedFile(this, fileId, store, Math.max(store.storedPages(), store.sealedPages()));
    }

    /**
     * For each file, how many of its first pages checkpoints have stored. One of those that reads as zeros is damaged.
     */
    public Map<Long, Integer> sealedPages() {
        Map<Long, Integer> counts = new TreeMap<>(sealedAtOpen);
        for (PagedFile file : openFiles.values()) {
            counts.put(file.id(), file.store().sealedPages());
        }
        return counts;
    }

    /** Takes what {@link #sealedPages} gave the last checkpoint, before any file is used. */
    public void restoreSealedPages(Map<Long, Integer> counts) {
        assert openFiles.isEmpty();
        sealedAtOpen.putAll(counts);
    }

    public PagedFile statusFile() {
        return file(FileId.STATUS);
    }

    public PagedFile subtransactionFile() {
        return file(FileId.SUBTRANSACTION);
    }

    /** Removes a file that nobody uses any more, with its pages in the pool. A checkpoint may be under way. */
    public void dropFile(long fileId) {
        PagedFile file = file(fileId);
        sealedAtOpen.remove(fileId);
        file.drop();
        openFiles.remove(fileId);
    }

    /** The heap and index files that are stored, should be, or are open. */
    public Set<Long> fileIds() {
        Set<Long> ids = new HashSet<>(openFiles.keySet());
        ids.addAll(PageStore.numberedFiles(files, PageStore.DATA_DIRECTORY));
        ids.addAll(sealedAtOpen.keySet());
        ids.removeIf(id -> id < 0 || FileId.kind(id).isTransactionMap());
        return ids;
    }

    public long lastFileSerial() {
        return lastFileSerial.get();
    }

    /** Notes that the serial numbers up to this one have been used. */
    public void skipFileSerials(long serial) {
        lastFileSerial.accumulateAndGet(serial, Math::max);
    }

    /** While set, a page of a transaction map that is read will be written again. */
    public void setRecovering(boolean recovering) {
        this.recovering = recovering;
    }

    /**
     * Writes every page that is dirty now, in file order, and syncs the files. A failed sync stops the database: the
     * kernel may have dropped the pages, and would not say so again.
     *
     * @param pace called after each page with the share that is done; it may sleep, or throw to give up
     */
    public void writeAll(boolean includeUnlogged, DoubleConsumer pace) {
        Map<PagedFile, Integer> pageCounts = new LinkedHashMap<>();
        for (PagedFile file : openFiles.values()) {
            if (files.isDurable() && (includeUnlogged || file.isLogged())) {
                pageCounts.put(file, file.pageCount());
            }
        }
        List<DirtyPage> pages = dirtyPages(includeUnlogged);
        for (int done = 1; done <= pages.size(); done++) {
            DirtyPage page = pages.get(done - 1);
            write(page);
            if (done % PAGES_PER_SYNC == 0) {
                syncOrStop(page.file.store()::syncEarly);
            }
            pace.accept((double) done / pages.size());
        }
        for (Map.Entry<PagedFile, Integer> counted : pageCounts.entrySet()) {
            counted.getKey().sealBefore(counted.getValue());
        }
        syncOrStop(() -> syncFiles(includeUnlogged));
    }

    private void syncOrStop(Runnable sync) {
        try {
            sync.run();
        } catch (DatabaseException e) {
            wal.stop(e);
            wal.checkRunning();
        }
    }

    /** Writes every page that is dirty now, unlogged ones too, and syncs nothing. */
    public void writeDirty() {
        dirtyPages(true).forEach(this::write);
    }

    private void write(DirtyPage page) {
        writer.write(page.file, page.number, page.frame);
    }

    private List<DirtyPage> dirtyPages(boolean includeUnlogged) {
        List<DirtyPage> pages = new ArrayList<>();
        for (Frame frame : frames.all()) {
            PagedFile file = frame.file();
            // An evictor that will find the frame dirty hides its file for a moment.
            while (file == null && frame.isDirtyOrWriting()) {
                Frame.awaitEvictor();
                file = frame.file();
            }
            if (file != null && frame.isDirtyOrWriting() && (includeUnlogged || file.isLogged())) {
                pages.add(new DirtyPage(file, frame.pageNumber(), frame));
            }
        }
        Collections.sort(pages);
        return pages;
    }

    private void syncFiles(boolean includeUnlogged) {
        // Always this one, lest an unlogged file that recovery removed come back after a clean shutdown.
        Set<String> directories = new HashSet<>(Set.of(PageStore.DATA_DIRECTORY));
        for (PagedFile file : openFiles.values()) {
            if ((includeUnlogged || file.isLogged()) && file.store().sync()) {
                directories.add(file.store().directory());
            }
        }
        for (String directory : directories) {
            files.syncDirectory(directory);
        }
    }

    /** Adds the pool's counters; resident pages are counted now. */
    public void report(Map<String, Long> counters) {
        counters.put("pool_capacity_pages", (long) frames.capacity());
        statistics.report(frames.all(), counters);
    }

    /** Writes and lets go of nearly all pages that are not in use. The pool grows again as it fills. */
    public void shrink() {
        try {
            frames.shrink();
        } catch (DatabaseException e) {
            // The page stays dirty, so the session or checkpoint that must write it meets and reports the same error.
        }
    }

    boolean isRecovering() {
        return recovering;
    }

    boolean isLarge(PagedFile file) {
        return file.pageCount() > largeFilePages;
    }

    PageWriter writer() {
        return writer;
    }

    Frames frames() {
        return frames;
    }

    PoolStatistics statistics() {
        return statistics;
    }

    /** Writes nothing. */
    @Override
    public void close() {
        frames.close();
        for (PagedFile file : openFiles.values()) {
            file.store().close();
        }
    }
}
