package gajah.storage.buffer;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;

/**
 * The files behind one paged file, each made by its first write. A heap or index is one file, {@code data/ID}. A
 * transaction map is a directory of numbered segments, so that its old pages can be removed.
 */
final class PageStore {
    static final String DATA_DIRECTORY = "data";

    private static final int MAP_SEGMENT_PAGES = 256;

    private final FileSystem files;
    private final long fileId;
    private final boolean segmented;
    private final int segmentPages;
    private final String directory;
    private final Map<Integer, RandomFile> open = new ConcurrentHashMap<>();
    private final Set<Integer> unsynced = ConcurrentHashMap.newKeySet();

    /** I/O shares it; removing or closing files takes it exclusively. */
    private final ReentrantReadWriteLock lifetime = new ReentrantReadWriteLock();

    /** The pages written since the open. Guarded by itself. */
    private final BitSet written = new BitSet();

    /** Each kept page before this one has been stored with a checksum, so zeros there are damage. */
    private volatile int sealedPages;

    private volatile int firstKeptPage;
    private boolean closed;

    PageStore(FileSystem files, long fileId, int sealedPages) {
        this.sealedPages = sealedPages;
        this.files = files;
        this.fileId = fileId;
        PageKind kind = FileId.kind(fileId);
        segmented = kind.isTransactionMap();
        segmentPages = segmented ? MAP_SEGMENT_PAGES : Integer.MAX_VALUE;
        directory = segmented ? kind.label() : DATA_DIRECTORY;
    }

    /** The names in a directory that are numbers. */
    static List<Long> numberedFiles(FileSystem files, String directory) {
        List<Long> numbers = new ArrayList<>();
        for (String name : files.list(directory)) {
            try {
                numbers.add(Long.parseLong(name));
            } catch (NumberFormatException notOurs) {
                // File managers and backup tools leave their own files about.
            }
        }
        return numbers;
    }

    String directory() {
        return directory;
    }

    String pathOf(int pageNumber) {
        return path(pageNumber / segmentPages);
    }

    private String path(int segment) {
        return directory + "/" + (segmented ? segment : fileId);
    }

    private List<Long> segments() {
        return segmented ? numberedFiles(files, directory) : files.exists(path(0)) ? List.of(0L) : List.of();
    }

    boolean exists() {
        return !segments().isEmpty();
    }

    /** A torn last page counts. */
    int storedPages() {
        List<Long> segments = segments();
        if (segments.isEmpty()) {
            return 0;
        }
        int last = Collections.max(segments).intValue();
        return Math.toIntExact(
                (long) last * segmentPages + Math.ceilDiv(segment(last).size(), Page.SIZE));
    }

    private RandomFile segment(int number) {
        if (closed) {
            throw new DatabaseException(SqlState.ADMIN_SHUTDOWN, "the database is closed").fatal();
        }
        RandomFile file = open.get(number);
        return file != null ? file : open.computeIfAbsent(number, absent -> files.open(path(number)));
    }

    int sealedPages() {
        return sealedPages;
    }

    /** Reads a page, and tells whether it is intact. What was never written reads as zeros. */
    boolean read(int pageNumber, byte[] page) {
        boolean mayBeUnwritten = pageNumber >= sealedPages;
        readUnchecked(pageNumber, page);
        return !files.isDurable()
                || Page.isIntact(page, fileId, pageNumber, mayBeUnwritten || pageNumber < firstKeptPage);
    }

    /**
     * Gives a checksum to each page before the end that has not been written: a blank one, or one from before a crash,
     * which may not have reached the disk. The caller has written the dirty ones, and syncs next.
     */
    void sealBefore(int endPage) {
        int number = nextUnwritten(Math.max(sealedPages, firstKeptPage));
        for (; number < endPage; number = nextUnwritten(number + 1)) {
            byte[] page = new byte[Page.SIZE];
            lifetime.writeLock().lock();
            try {
                // Damage stays as it is, for its readers to report.
                if (nextUnwritten(number) == number && read(number, page)) {
                    Page.seal(page, fileId, number);
                    write(number, page);
                }
            } finally {
                lifetime.writeLock().unlock();
            }
        }
        sealedPages = Math.max(sealedPages, endPage);
    }

    private int nextUnwritten(int pageNumber) {
        synchronized (written) {
            return written.nextClearBit(pageNumber);
        }
    }

    private void readUnchecked(int pageNumber, byte[] page) {
        int count = 0;
        lifetime.readLock().lock();
        try {
            int number = pageNumber / segmentPages;
            if (open.containsKey(number) || files.exists(path(number))) {
                count = segment(number).read(offset(pageNumber), page, 0, Page.SIZE);
            }
        } finally {
            lifetime.readLock().unlock();
        }
        Page.clearFrom(page, count);
    }

    /** Does nothing for a page that has been removed meanwhile. */
    void write(int pageNumber, byte[] page) {
        lifetime.readLock().lock();
        try {
            if (pageNumber >= firstKeptPage) {
                segment(pageNumber / segmentPages).write(offset(pageNumber), page, 0, Page.SIZE);
                unsynced.add(pageNumber / segmentPages);
                synchronized (written) {
                    written.set(pageNumber);
                }
            }
        } finally {
            lifetime.readLock().unlock();
        }
    }

    long offset(int pageNumber) {
        return (long) (pageNumber % segmentPages) * Page.SIZE;
    }

    /** Syncs the writes that have returned, and tells whether there were any. One caller at a time. */
    boolean sync() {
        boolean synced = false;
        lifetime.readLock().lock();
        try {
            for (int number : List.copyOf(unsynced)) {
                unsynced.remove(number);
                segment(number).sync();
                synced = true;
            }
        } finally {
            lifetime.readLock().unlock();
        }
        return synced;
    }

    /** Lightens the next {@link #sync}, which is still owed: a new file's name is not yet durable. */
    void syncEarly() {
        lifetime.readLock().lock();
        try {
            unsynced.forEach(number -> segment(number).sync());
        } finally {
            lifetime.readLock().unlock();
        }
    }

    int firstStoredPage() {
        return firstKeptPage;
    }

    /** Cuts a heap's file, durably. A failure goes to the handler before any other sync could hide it. */
    void truncate(int pageCount, Consumer<DatabaseException> failed) {
        lifetime.writeLock().lock();
        try {
            sealedPages = Math.min(sealedPages, pageCount);
            synchronized (written) {
                written.clear(pageCount, Math.max(pageCount, written.length()));
            }
            if (exists() && segment(0).size() > offset(pageCount)) {
                segment(0).truncate(offset(pageCount));
            }
            if (exists()) {
                segment(0).sync();
            }
        } catch (DatabaseException e) {
            failed.accept(e);
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    /** Whether the stored page has a right checksum, at a moment when it is not being written. */
    boolean isIntact(int pageNumber, byte[] scratch) {
        if (read(pageNumber, scratch)) {
            return true;
        }
        lifetime.writeLock().lock();
        try {
            return read(pageNumber, scratch);
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    int segmentStart(int pageNumber) {
        return pageNumber - pageNumber % segmentPages;
    }

    /** Removes the segments before this page, which starts one. */
    void removeBefore(int pageNumber) {
        lifetime.writeLock().lock();
        try {
            firstKeptPage = Math.max(firstKeptPage, pageNumber);
            for (long number : segments()) {
                if (number < pageNumber / segmentPages) {
                    unsynced.remove((int) number);
                    RandomFile file = open.remove((int) number);
                    if (file != null) {
                        file.close();
                    }
                    files.delete(path((int) number));
                }
            }
        } finally {
            lifetime.writeLock().unlock();
        }
    }

    void close() {
        lifetime.writeLock().lock();
        try {
            closed = true;
            for (RandomFile file : open.values()) {
                file.close();
            }
        } finally {
            lifetime.writeLock().unlock();
        }
    }
}
