package gajah.storage.recovery;

import gajah.storage.background.BackgroundJob;
import gajah.storage.buffer.BufferPool;
import gajah.storage.bytes.Bytes;
import gajah.storage.file.FileSystem;
import gajah.storage.wal.Wal;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** Takes checkpoints: on request, and by itself as the log grows or time passes. */
public final class Checkpointer implements AutoCloseable {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A checkpoint starts when half of the allowed log is used, and aims to end within this share of the rest. */
    private static final double COMPLETION_TARGET = 0.8;

    /** When checkpoints are due, and the size of the log's segments. */
    public record Limits(long maxWalBytes, long timeoutMillis, int segmentBytes) {}

    private final FileSystem files;
    private final BufferPool pool;
    private final Wal wal;
    private final TransactionRecovery transactions;
    private final Supplier<byte[]> clientState;
    private final Limits limits;
    private final BackgroundJob job = new BackgroundJob("gajah-checkpointer", this::runIfNeeded);
    private final ReentrantLock lock = new ReentrantLock();
    private final LongAdder completed = new LongAdder();
    private volatile boolean closing;

    public Checkpointer(
            FileSystem files,
            BufferPool pool,
            TransactionRecovery transactions,
            Supplier<byte[]> clientState,
            Limits limits) {
        this.files = files;
        this.pool = pool;
        this.wal = pool.wal();
        this.transactions = transactions;
        this.clientState = clientState;
        this.limits = limits;
    }

    /** Starts the automatic ones, from the next flush on. */
    public void start() {
        wal.setFlushListener(this::flushed);
    }

    private void flushed(long lsn) {
        if (lsn - wal.redoLsn() > limits.maxWalBytes() / 2) {
            job.request();
        } else {
            job.requestAfter(limits.timeoutMillis());
        }
    }

    private void runIfNeeded() {
        if (closing || wal.isStopped() || wal.insertLsn() == wal.redoLsn()) {
            return;
        }
        long startNanos = System.nanoTime();
        checkpoint(false, done -> {
            while (!closing && !lock.hasQueuedThreads() && done * COMPLETION_TARGET > used(startNanos)) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        });
    }

    /** The share of its log or its time that the running checkpoint has used. */
    private double used(long startNanos) {
        double log = (wal.insertLsn() - wal.redoLsn()) / (limits.maxWalBytes() / 2.0);
        return Math.max(log, (System.nanoTime() - startNanos) / 1e6 / limits.timeoutMillis());
    }

    /** Hurries one that is under way, and then takes its own. {@code pace} may throw to give up. */
    public void checkpoint(boolean last, DoubleConsumer pace) {
        lock.lock();
        try {
            long redoLsn = wal.beginCheckpoint();
            wal.flush(redoLsn);
            ControlFile saved = wal.betweenCommits(lastCommitLsn -> new ControlFile(
                    redoLsn,
                    redoLsn,
                    Math.max(redoLsn, lastCommitLsn),
                    pool.lastFileSerial(),
                    limits.segmentBytes(),
                    last,
                    transactions.saveState(),
                    files.isDurable() ? clientState.get() : Bytes.EMPTY));
            if (files.isDurable()) {
                pool.writeAll(last, pace);
                // The saved state may hold asynchronous commits and state changes after the redo point.
                long endLsn = wal.insertLsn();
                wal.flush(endLsn);
                saved.flushedTo(endLsn).write(files);
                wal.recycle(redoLsn, limits.maxWalBytes());
            }
            transactions.checkpointCompleted();
            completed.increment();
        } finally {
            lock.unlock();
        }
    }

    public long completed() {
        return completed.sum();
    }

    /** Ends the automatic ones. */
    @Override
    public void close() {
        closing = true;
        job.close();
    }
}
