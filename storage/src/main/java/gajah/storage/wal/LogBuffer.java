package gajah.storage.wal;

import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The ring that records wait in until they are written. Appends hold this object's monitor, for one copy. That beats
 * reserving space and copying outside a lock when threads outnumber cores: there, a flush would wait for every copier
 * that lost its core.
 */
final class LogBuffer {
    private static final int MAX_RING_BYTES = 4 * 1024 * 1024;

    private final Segments segments;
    private final LongAdder flushes = new LongAdder();
    private final int ringBytes;
    private final ReentrantLock ioLock = new ReentrantLock();

    private byte[] ring = Bytes.EMPTY;
    /** Set while the log is not durable and nobody holds it: then an append only counts. */
    private boolean discarding;

    private volatile long insertLsn;
    private volatile long writtenLsn;
    private volatile long flushedLsn;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Runnable stopListener;

    LogBuffer(Segments segments, boolean durable) {
        this.segments = segments;
        this.ringBytes = Math.min(MAX_RING_BYTES, segments.segmentBytes());
        this.discarding = !durable;
    }

    long insertLsn() {
        return insertLsn;
    }

    long flushedLsn() {
        return flushedLsn;
    }

    long flushes() {
        return flushes.sum();
    }

    boolean isFillingUp(long lsn) {
        return lsn - writtenLsn > ringBytes / 4;
    }

    /** Only while nobody appends. */
    void startAt(long lsn) {
        insertLsn = lsn;
        writtenLsn = lsn;
        flushedLsn = lsn;
    }

    synchronized boolean isDiscarding() {
        return discarding;
    }

    synchronized void setDiscarding(boolean discard) {
        ioLock.lock();
        try {
            discarding = discard;
            ring = Bytes.EMPTY;
            startAt(insertLsn);
            segments.restartAt(insertLsn);
        } finally {
            ioLock.unlock();
        }
    }

    /** Completes the header and returns the record's end. The caller holds the monitor. */
    long append(byte[] record, int length, int bodyChecksum) {
        long lsn = insertLsn;
        if (!discarding) {
            Bytes.putInt(record, 0, length);
            RecordFormat.setUnflushed(record, lsn - flushedLsn);
            Bytes.putInt(record, RecordFormat.CHECKSUM, RecordFormat.checksum(bodyChecksum, lsn, record, 0));
            Bytes.putShort(record, RecordFormat.TAG, RecordFormat.tag(lsn));
            int at = (int) lsn & ringBytes - 1;
            if (length <= ring.length - at && lsn + length - writtenLsn <= ringBytes) {
                System.arraycopy(record, 0, ring, at, length);
            } else {
                copyInPieces(lsn, record, length);
            }
        }
        insertLsn = lsn + length;
        return lsn + length;
    }

    /** Throws nothing, as the caller has changed pages; once the log has stopped, none of them is written. */
    private void copyInPieces(long lsn, byte[] record, int length) {
        try {
            if (ring.length == 0) {
                ring = new byte[ringBytes];
            }
            for (int done = 0; done < length && failure == null; ) {
                long position = lsn + done;
                if (position - writtenLsn == ringBytes) {
                    makeRoom(position);
                }
                int at = (int) position & ringBytes - 1;
                int room = (int) Math.min(ringBytes - at, ringBytes - (position - writtenLsn));
                int count = Math.min(length - done, room);
                System.arraycopy(record, done, ring, at, count);
                done += count;
            }
        } catch (RuntimeException | Error e) {
            stop(e);
        }
    }

    private void makeRoom(long position) {
        ioLock.lock();
        try {
            checkRunning();
            if (position - writtenLsn == ringBytes) {
                writeUpTo(position);
            }
        } catch (RuntimeException | Error e) {
            // Under the lock, so that no flush retries a failed sync.
            stop(e);
        } finally {
            ioLock.unlock();
        }
    }

    /** Flushes all that is appended, unless the position is flushed already. */
    void flush(long lsn) {
        ioLock.lock();
        try {
            if (flushedLsn >= lsn) {
                return;
            }
            // Read before the check: a record that could not be copied is counted only after the log has stopped.
            long target = insertLsn;
            checkRunning();
            try {
                writeUpTo(target);
                segments.sync();
            } catch (RuntimeException | Error e) {
                stop(e);
                checkRunning();
            }
            flushedLsn = target;
            flushes.increment();
        } finally {
            ioLock.unlock();
        }
    }

    private void writeUpTo(long target) {
        long position = writtenLsn;
        while (position < target && !discarding) {
            int at = (int) position & ringBytes - 1;
            int count = (int) Math.min(target - position, ringBytes - at);
            segments.write(position, ring, at, count);
            position += count;
            writtenLsn = position;
        }
    }

    void stop(Throwable cause) {
        if (failure == null) {
            failure = cause;
            Runnable listener = stopListener;
            if (listener != null) {
                listener.run();
            }
        }
    }

    void setStopListener(Runnable listener) {
        stopListener = listener;
        if (isStopped()) {
            listener.run();
        }
    }

    boolean isStopped() {
        return failure != null;
    }

    void checkRunning() {
        Throwable cause = failure;
        if (cause != null) {
            SqlState state = cause instanceof DatabaseException error && error.is(SqlState.DISK_FULL)
                    ? SqlState.DISK_FULL
                    : SqlState.IO_ERROR;
            String reason = cause instanceof DatabaseException ? cause.getMessage() : cause.toString();
            throw new DatabaseException(state, "the database has stopped: " + reason, cause)
                    .hint("Open the database again to recover it.")
                    .fatal();
        }
    }

    void close() {
        ioLock.lock();
        try {
            stop(new DatabaseException(SqlState.ADMIN_SHUTDOWN, "it was closed"));
            segments.close();
        } finally {
            ioLock.unlock();
        }
    }
}
