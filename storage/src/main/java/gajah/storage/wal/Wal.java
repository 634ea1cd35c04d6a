package gajah.storage.wal;

import gajah.storage.background.BackgroundJob;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The write-ahead log. A position (LSN) counts bytes since the database was made. On a file system that is not
 * durable it has no checksums, and keeps only what is held.
 */
public final class Wal implements AutoCloseable {
    /** Where the first record goes; so no record is at 0. */
    public static final long FIRST_LSN = 16;

    /** What {@link #appendUnlessCheckpointed} returns when it appends nothing. */
    public static final long CHECKPOINTED = -1;

    public static final int MIN_SEGMENT_BYTES = 64 * 1024;
    public static final int MAX_SEGMENT_BYTES = 16 * 1024 * 1024;
    public static final int MEMORY_SEGMENT_BYTES = 256 * 1024;

    /** The path of a segment that is being made ahead of need. */
    public static final String SPARE_DRAFT = Segments.DRAFT;

    private static final long ASYNCHRONOUS_FLUSH_MILLIS = 100;

    private final boolean durable;
    private final Segments segments;
    private final LogBuffer buffer;
    private final CommitQueue commits;
    private final BackgroundJob writer;
    /** Its monitor also guards {@link #oldestLsn}. */
    private final Map<String, Long> holds = new HashMap<>();

    private long oldestLsn;
    private long uniqueHolds;
    private volatile long redoLsn;
    private volatile @Nullable LongConsumer progressListener;
    private volatile @Nullable Follower follower;

    /** Whoever holds the log in order to read it. */
    public interface Follower {
        /** As for {@link Wal#setProgressListener}. */
        void reached(long lsn);

        /** A checkpoint's last call for holds to be given up. */
        void aboutToRecycle();
    }

    /** Opens the files; {@link #resume} or {@link #recover} comes next. The segment size is a power of two. */
    public Wal(FileSystem files, int segmentBytes) {
        durable = files.isDurable();
        segments = new Segments(files, segmentBytes);
        buffer = new LogBuffer(segments, durable);
        commits = new CommitQueue(buffer, this::flush);
        writer = files.newJob("gajah-wal-writer", this::flushUnlessStopped);
        oldestLsn = segments.oldestLsn();
    }

    /** An empty log, ready for appends. */
    public static Wal create(FileSystem files) {
        Wal wal = new Wal(files, files.isDurable() ? MAX_SEGMENT_BYTES : MEMORY_SEGMENT_BYTES);
        wal.resume(FIRST_LSN);
        return wal;
    }

    /** Goes on from the end of a log that needs no replay. */
    public void resume(long endLsn) {
        redoLsn = endLsn;
        buffer.startAt(endLsn);
    }

    /**
     * Replays the log to its end, erases what follows, and goes on from there. Fails with XX001, erasing nothing, if
     * the log breaks off before a position that the caller or a later record knows to have been flushed. Past
     * that, a record that lacks only one bit of being whole is mended.
     */
    public void recover(long fromLsn, long knownFlushedLsn, Consumer<WalRecord> replay) {
        segments.syncFrom(fromLsn);
        resume(fromLsn);
        long endLsn = fromLsn;
        do {
            endLsn = replayIntact(endLsn, knownFlushedLsn, replay);
        } while (mend(endLsn));
        segments.eraseFrom(endLsn);
    }

    private long replayIntact(long fromLsn, long knownFlushedLsn, Consumer<WalRecord> replay) {
        long endLsn = fromLsn;
        try (WalReader reader = new WalReader(segments, true, () -> Long.MAX_VALUE)) {
            reader.seek(fromLsn);
            while (reader.nextIntact()) {
                endLsn = reader.position();
                buffer.startAt(endLsn);
                replay.accept(reader.record());
            }
            if (endLsn < knownFlushedLsn || reader.findsProofOfFlush(endLsn)) {
                throw reader.damageAt(endLsn).detail("The log was flushed beyond this position.");
            }
        }
        return endLsn;
    }

    private boolean mend(long lsn) {
        long bit = FlippedBit.find(segments, lsn);
        if (bit == FlippedBit.NONE) {
            return false;
        }
        long byteLsn = lsn + bit / Byte.SIZE;
        segments.flip(byteLsn, (int) (bit % Byte.SIZE));
        ServerLog.STORAGE.warn(
                "mended one bit of the WAL record at " + format(lsn) + " in file \"" + pathOf(byteLsn) + "\"");
        return true;
    }

    public int segmentBytes() {
        return segments.segmentBytes();
    }

    public boolean hasSegments() {
        return !segments.existing().isEmpty();
    }

    public boolean isDurable() {
        return durable;
    }

    /** Returns the record's end. Never fails: once the log has stopped, the next flush or commit does. */
    public long append(RecordBuilder record) {
        int checksum = bodyChecksum(record);
        long endLsn;
        synchronized (buffer) {
            endLsn = buffer.append(record.sink().array(), record.length(), checksum);
        }
        return appended(endLsn);
    }

    /** Appends only if {@link #redoLsn} is still the one by which the caller chose the record's page images. */
    public long appendUnlessCheckpointed(RecordBuilder record, long assumedRedoLsn) {
        int checksum = bodyChecksum(record);
        long endLsn;
        synchronized (buffer) {
            if (redoLsn != assumedRedoLsn) {
                return CHECKPOINTED;
            }
            endLsn = buffer.append(record.sink().array(), record.length(), checksum);
        }
        return appended(endLsn);
    }

    private int bodyChecksum(RecordBuilder record) {
        if (!durable) {
            return 0;
        }
        RecordFormat.setWitness(record.sink().array(), record.length());
        return RecordFormat.bodyChecksum(record.sink().array(), 0, record.length());
    }

    private long appended(long endLsn) {
        if (durable && buffer.isFillingUp(endLsn)) {
            writer.request();
        }
        return endLsn;
    }

    public void setCommitPublisher(CommitPublisher publisher) {
        commits.setPublisher(publisher);
    }

    /**
     * Appends a commit record, and returns its end once it is published, by this thread or another. An asynchronous
     * commit waits for a flush only behind a synchronous one. If this fails, the database has stopped, and whether the
     * transaction committed is unknown until recovery.
     */
    public long commit(RecordBuilder record, boolean synchronous, PendingCommit commit) {
        appendCommit(record, synchronous, commit);
        awaitCommit(commit);
        return commit.endLsn;
    }

    /** The first half of {@link #commit}. Another commit's flush may publish it, but none is begun for it. */
    public void appendCommit(RecordBuilder record, boolean synchronous, PendingCommit commit) {
        buffer.checkRunning();
        int checksum = bodyChecksum(record);
        commit.needsFlush = synchronous && durable;
        commit.thread = null;
        commit.published = false;
        synchronized (buffer) {
            commit.endLsn = buffer.append(record.sink().array(), record.length(), checksum);
            commits.add(commit);
        }
    }

    /** The second half, on any one thread. */
    public void awaitCommit(PendingCommit commit) {
        commits.awaitPublished(commit);
        if (!durable) {
            reportProgress(commit.endLsn);
        } else if (!commit.needsFlush) {
            flushSoon();
        }
    }

    /** Has all that is appended flushed in the background, within about a tenth of a second. */
    public void flushSoon() {
        if (durable) {
            writer.requestAfter(ASYNCHRONOUS_FLUSH_MILLIS);
        }
    }

    /** Returns once the log is durable up to the position. May be called under a page latch. */
    public void flush(long lsn) {
        if (buffer.flushedLsn() < lsn) {
            buffer.flush(lsn);
            reportProgress(buffer.flushedLsn());
        }
    }

    private void reportProgress(long lsn) {
        LongConsumer listener = progressListener;
        if (listener != null) {
            listener.accept(lsn);
        }
        Follower reader = follower;
        if (reader != null) {
            reader.reached(lsn);
        }
    }

    public void setFollower(@Nullable Follower reader) {
        follower = reader;
    }

    private void flushUnlessStopped() {
        if (!buffer.isStopped()) {
            flush(insertLsn());
        }
    }

    /**
     * The listener gets the position after each flush, or each commit if the log is not durable. It may be called under
     * a page latch, so it must not wait.
     */
    public void setProgressListener(LongConsumer listener) {
        progressListener = listener;
    }

    public long insertLsn() {
        return buffer.insertLsn();
    }

    /** Always the end of a record; readers may read up to it. A log that is not durable is flushed by asking. */
    public long flushedLsn() {
        if (!durable) {
            flush(insertLsn());
        }
        return buffer.flushedLsn();
    }

    /** Whether a crash now would keep the log up to the position, if it kept anything. One volatile read. */
    public boolean isFlushed(long lsn) {
        return !durable || lsn <= buffer.flushedLsn();
    }

    public long flushCount() {
        return buffer.flushes();
    }

    /** Where the newest checkpoint began. A page last changed at or before it needs an image. */
    public long redoLsn() {
        return redoLsn;
    }

    /** Moves the redo point to the insert position, and returns it. */
    public long beginCheckpoint() {
        synchronized (buffer) {
            redoLsn = buffer.insertLsn();
            return redoLsn;
        }
    }

    /**
     * Publishes the commits that are flushed, then runs the action while no other is published. The action gets the
     * end of the last commit published since the open, or 0.
     */
    public <T> T betweenCommits(LongFunction<T> action) {
        return commits.betweenCommits(action);
    }

    public WalReader newReader() {
        return new WalReader(segments, durable, this::flushedLsn);
    }

    /** Keeps the log from the current insert position on, and returns that position. */
    public long holdFromNow(String name) {
        synchronized (holds) {
            long lsn;
            synchronized (buffer) {
                startKeeping();
                lsn = insertLsn();
            }
            hold(name, lsn);
            return lsn;
        }
    }

    /**
     * Takes or moves a hold. Fails with 58P01 if the log at that position is gone. Holds are not stored: their owners
     * take them again right after an open, before anything is written.
     */
    public void hold(String name, long lsn) {
        synchronized (holds) {
            startKeeping();
            if (lsn < oldestLsn) {
                trim();
                throw new DatabaseException(
                        SqlState.UNDEFINED_FILE, "requested WAL at " + format(lsn) + " has already been removed");
            }
            holds.put(name, lsn);
            trim();
        }
    }

    /** Keeps the log from the position on, or from the insert position if that is earlier. Returns the hold's name. */
    public String holdUniquely(long lsn) {
        synchronized (holds) {
            String name = "#" + ++uniqueHolds;
            hold(name, Math.min(lsn, insertLsn()));
            return name;
        }
    }

    /** Checks the CRC of each record that a hold or a recovery from that position needs, and fails with XX001. */
    public void verify(long neededLsn, Runnable checkInterrupt) {
        long fromLsn;
        String name;
        synchronized (holds) {
            fromLsn = oldestNeeded(neededLsn);
            name = holdUniquely(fromLsn);
        }
        try (WalReader reader = newReader()) {
            reader.verify(fromLsn, flushedLsn(), checkInterrupt);
        } finally {
            release(name);
        }
    }

    private long oldestNeeded(long neededLsn) {
        long keptLsn = neededLsn;
        for (long held : holds.values()) {
            keptLsn = Math.min(keptLsn, held);
        }
        return keptLsn;
    }

    /** The file that holds the position. */
    public String pathOf(long lsn) {
        return Segments.path(lsn / segmentBytes());
    }

    public void release(String name) {
        synchronized (holds) {
            holds.remove(name);
            trim();
        }
    }

    private void startKeeping() {
        if (!durable && holds.isEmpty()) {
            synchronized (buffer) {
                if (buffer.isDiscarding()) {
                    buffer.setDiscarding(false);
                    oldestLsn = insertLsn();
                }
            }
        }
    }

    /** A log that is not durable has no checkpoints, so it shrinks as its holds move. */
    private void trim() {
        if (durable) {
            segments.setHasReaders(!holds.isEmpty());
            return;
        }
        if (holds.isEmpty()) {
            buffer.setDiscarding(true);
        } else {
            recycle(Long.MAX_VALUE, 0);
        }
    }

    /** Gives up the segments before the position that nobody holds, and keeps up to so many bytes of them for reuse. */
    public void recycle(long neededLsn, long spareBytes) {
        Follower reader = follower;
        if (durable && reader != null) {
            reader.aboutToRecycle();
        }
        synchronized (holds) {
            segments.removeBefore(oldestNeeded(neededLsn), spareBytes);
            oldestLsn = Math.max(oldestLsn, segments.oldestLsn());
        }
    }

    /** Gives up the segments that were kept for reuse. */
    public void removeSpares() {
        segments.removeSpares();
    }

    /** Runs when the database stops or is closed, under any lock, so it must not wait. It may run more than once. */
    public void setStopListener(Runnable listener) {
        buffer.setStopListener(listener);
    }

    /** Stops the database, for a failure after which the disk's content is unknown. */
    public void stop(Throwable cause) {
        buffer.stop(cause);
        commits.wakeAll();
    }

    public boolean isStopped() {
        return buffer.isStopped();
    }

    /** Fails with a fatal error if the database has stopped. */
    public void checkRunning() {
        buffer.checkRunning();
    }

    /** A position as PostgreSQL prints it. */
    public static String format(long lsn) {
        return (Long.toHexString(lsn >>> 32) + "/" + Long.toHexString(lsn & 0xFFFFFFFFL)).toUpperCase(Locale.ROOT);
    }

    /** Flushes nothing. */
    @Override
    public void close() {
        writer.close();
        buffer.close();
        commits.wakeAll();
    }
}
