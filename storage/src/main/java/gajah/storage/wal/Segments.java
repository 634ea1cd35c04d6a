package gajah.storage.wal;

import gajah.storage.background.BackgroundJob;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The log's files, each named for its number in 16 hex digits. A sync is cheapest when it changes no file's size, so
 * small writes go to space that was written before: a recycled segment, one filled with zeros in the background, or
 * else a stretch of zeros added on the spot. Bulk writes just append, as zeros would double their I/O.
 */
final class Segments implements AutoCloseable {
    private static final String DIRECTORY = "wal";
    static final String DRAFT = DIRECTORY + "/segment" + FileSystem.DRAFT_SUFFIX;
    private static final int NAME_LENGTH = 16;
    private static final int NOTHING_UNSYNCED = Integer.MAX_VALUE;
    private static final int BULK_WRITE_BYTES = 64 * 1024;
    private static final int UNCACHED_WRITE_BYTES = 256 * 1024;
    private static final int MAX_STRETCH_BYTES = 1024 * 1024;
    private static final int SYNCS_WORTH_PREPARING_FOR = 256;

    private final FileSystem files;
    private final int segmentBytes;
    private final BackgroundJob preparer;

    /** These are not recycled: a small write to one would have to wait for a read. */
    private final Set<Long> uncached = ConcurrentHashMap.newKeySet();

    private volatile boolean hasReaders;

    // Guarded by the log's I/O lock.
    private @Nullable RandomFile current;
    private long currentSize;
    private int syncsOfCurrent;
    private int firstUnsynced = NOTHING_UNSYNCED;

    // Written under this object's monitor.
    private volatile long currentNumber = -1;
    private volatile long lowest;
    private volatile long highest = -1;

    Segments(FileSystem files, int segmentBytes) {
        this.files = files;
        this.preparer = files.newJob("gajah-wal-preparer", this::prepareNext);
        this.segmentBytes = segmentBytes;
        List<Long> numbers = existing();
        if (!numbers.isEmpty()) {
            lowest = numbers.getFirst();
            highest = numbers.getLast();
        }
    }

    int segmentBytes() {
        return segmentBytes;
    }

    long oldestLsn() {
        return lowest * segmentBytes;
    }

    static String path(long number) {
        return DIRECTORY + "/" + HexFormat.of().withUpperCase().toHexDigits(number);
    }

    @Nullable
    RandomFile openIfExists(long number) {
        return files.exists(path(number)) ? files.open(path(number)) : null;
    }

    List<Long> existing() {
        List<Long> numbers = new ArrayList<>();
        for (String name : files.list(DIRECTORY)) {
            if (isSegmentName(name)) {
                numbers.add(HexFormat.fromHexDigitsToLong(name));
            }
        }
        Collections.sort(numbers);
        return numbers;
    }

    private static boolean isSegmentName(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (!HexFormat.isHexDigit(name.charAt(i))) {
                return false;
            }
        }
        return name.length() == NAME_LENGTH;
    }

    void write(long lsn, byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            RandomFile file = moveTo((lsn + done) / segmentBytes);
            int within = (int) ((lsn + done) % segmentBytes);
            int count = Math.min(length - done, segmentBytes - within);
            firstUnsynced = Math.min(firstUnsynced, within);
            if (count < UNCACHED_WRITE_BYTES || hasReaders) {
                file.write(within, bytes, offset + done, count);
            } else {
                writeUncached(file, within, bytes, offset + done, count);
            }
            done += count;
            int end = within + count;
            if (end > currentSize) {
                currentSize = end;
                if (length < BULK_WRITE_BYTES && files.isDurable()) {
                    int stretch = Math.clamp(end, BULK_WRITE_BYTES, MAX_STRETCH_BYTES);
                    currentSize = Math.min(segmentBytes, end + stretch);
                    writeZeros(file, end, currentSize);
                }
            }
        }
    }

    /**
     * Finding new pages for the cache costs the kernel several times what the disk takes, and only a recovery would
     * read them. What the file has already goes through the cache, so that no copy there can be stale.
     */
    private void writeUncached(RandomFile file, int position, byte[] bytes, int offset, int length) {
        int end = position + length;
        int first = (int) (Math.max(position, currentSize) + RandomFile.BLOCK_BYTES - 1) & -RandomFile.BLOCK_BYTES;
        int last = end & -RandomFile.BLOCK_BYTES;
        int done = position;
        if (first < last) {
            file.write(position, bytes, offset, first - position);
            done = file.tryAppendUncached(first, bytes, offset + first - position, last - first) ? last : first;
            if (done == last) {
                uncached.add(currentNumber);
            }
        }
        file.write(done, bytes, offset + done - position, end - done);
    }

    void setHasReaders(boolean any) {
        hasReaders = any;
    }

    private static void writeZeros(RandomFile file, long from, long to) {
        byte[] zeros = new byte[BULK_WRITE_BYTES];
        for (long at = from; at < to; at += zeros.length) {
            file.write(at, zeros, 0, (int) Math.min(zeros.length, to - at));
        }
    }

    private RandomFile moveTo(long number) {
        if (current != null && number == currentNumber) {
            return current;
        }
        sync();
        closeCurrent();
        synchronized (this) {
            RandomFile file = files.open(path(number));
            current = file;
            currentNumber = number;
            currentSize = file.size();
            syncsOfCurrent = 0;
            if (number > highest) {
                highest = number;
                files.syncDirectory(DIRECTORY);
            }
            return file;
        }
    }

    /** Makes all writes durable; those of earlier segments were made so when the log left them. */
    void sync() {
        if (current != null && files.isDurable()) {
            syncOrTakeBack(current);
            if (++syncsOfCurrent == SYNCS_WORTH_PREPARING_FOR && highest == currentNumber) {
                preparer.request();
            }
        }
    }

    /**
     * After a failed sync, Linux keeps in its cache bytes that it will never store. A recovery would read them and
     * build on them, and the next power loss would leave a hole in the log.
     */
    private void syncOrTakeBack(RandomFile file) {
        try {
            file.sync();
            firstUnsynced = NOTHING_UNSYNCED;
        } catch (DatabaseException e) {
            try {
                file.truncate(firstUnsynced);
            } catch (DatabaseException alsoFailed) {
                // The first failure is the one to report.
            }
            throw e;
        }
    }

    private void prepareNext() {
        try (RandomFile draft = files.open(DRAFT)) {
            // In pieces, so that no commit queues behind a whole segment of zeros.
            for (long at = 0; at < segmentBytes; at += MAX_STRETCH_BYTES) {
                writeZeros(draft, at, Math.min(segmentBytes, at + MAX_STRETCH_BYTES));
                draft.sync();
            }
        } catch (DatabaseException e) {
            // A spare only saves time, and a part of one would keep the disk full.
            files.delete(DRAFT);
            throw e;
        }
        addSpare(DRAFT);
    }

    private synchronized void addSpare(String path) {
        files.rename(path, path(highest + 1));
        files.syncDirectory(DIRECTORY);
        highest++;
    }

    /** Gives up the segments that end at or before the position, keeping some as spares. One caller at a time. */
    void removeBefore(long lsn, long spareBytes) {
        for (long number = lowest; number < lsn / segmentBytes && number < currentNumber; number++) {
            lowest = number + 1;
            if (!uncached.remove(number)
                    && (highest - currentNumber) * segmentBytes < spareBytes
                    && files.exists(path(number))) {
                addSpare(path(number));
            } else {
                files.delete(path(number));
            }
        }
    }

    synchronized void removeSpares() {
        for (; currentNumber >= 0 && highest > currentNumber; highest--) {
            files.delete(path(highest));
        }
    }

    /** Makes what a killed process wrote durable, before recovery builds on it. */
    void syncFrom(long lsn) {
        for (long number : existing()) {
            if (number >= lsn / segmentBytes) {
                try (RandomFile file = files.open(path(number))) {
                    file.sync();
                }
            }
        }
        files.syncDirectory(DIRECTORY);
    }

    /** Inverts a bit of the byte at the position, durably. */
    void flip(long lsn, int bit) {
        try (RandomFile file = files.open(path(lsn / segmentBytes))) {
            byte[] one = new byte[1];
            file.read(lsn % segmentBytes, one, 0, 1);
            FlippedBit.flip(one, bit);
            file.write(lsn % segmentBytes, one, 0, 1);
            file.sync();
        }
    }

    /** Erases all from the position on, lest a later record lead into an old one that was never acknowledged. */
    synchronized void eraseFrom(long lsn) {
        long last = lsn / segmentBytes;
        for (long number : existing()) {
            if (number > last) {
                files.delete(path(number));
            }
        }
        files.delete(DRAFT);
        try (RandomFile file = files.open(path(last))) {
            file.truncate(lsn % segmentBytes);
            file.sync();
        }
        files.syncDirectory(DIRECTORY);
        highest = last;
    }

    /** For a log that is not durable: forgets all, and goes on from the position. */
    synchronized void restartAt(long lsn) {
        closeCurrent();
        for (long number : existing()) {
            files.delete(path(number));
        }
        lowest = lsn / segmentBytes;
    }

    private void closeCurrent() {
        RandomFile file = current;
        current = null;
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void close() {
        preparer.close();
        closeCurrent();
    }
}
