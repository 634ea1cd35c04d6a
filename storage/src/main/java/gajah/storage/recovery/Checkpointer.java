package gajah.storage.recovery;

import gajah.storage.background.BackgroundJob;
import gajah.storage.buffer.BufferPool;
import gajah.storage.file.FileSystem;
import gajah.storage.wal.Wal;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes checkpoints while work goes on. One begins when the log has grown by half its limit or the timeout has passed,
 * and spreads its writes so that it ends well before the next is due. Should the log come near its limit all the same,
 * writers wait for the checkpoint, which is what bounds the time that recovery takes. Where nothing is durable, a
 * checkpoint only lets the transaction layer drop old statuses.
 */
public final class Checkpointer {
    /** The share of the distance to the next checkpoint that the writes are spread over. */
    private static final double COMPLETION_TARGET = 0.8;

    /** The share of the log's limit at which writers wait. The rest is for the records that are under way. */
    private static final double WAITING_SHARE = 0.95;

    private static final long PAUSE_NANOS = 10_000_000;

    private final FileSystem files;
    private final BufferPool pool;
    private final Wal wal;
    private final TransactionRecovery transactions;
    private final ClientState client;
    private final long distanceBytes;
    private final long timeoutMillis;
    private final BackgroundJob job;
    private final ReentrantLock running = new ReentrantLock(true);
    private final AtomicInteger hurrying = new AtomicInteger();
    private final AtomicLong completed = new AtomicLong();
    private final AtomicInteger statusKeepers = new AtomicInteger();

    // Written under the running lock.
    private volatile long startLsn;
    private volatile long startNanos;
    private long openLsn;
    private long completedRedoLsn;
    private @Nullable ControlFile completedControl;
    private Runnable afterCheckpoint = () -> {};

    public Checkpointer(
            FileSystem files,
            BufferPool pool,
            TransactionRecovery transactions,
            ClientState client,
            long maxWalBytes,
            long timeoutMillis) {
        this.files = files;
        this.job = files.newJob("gajah-checkpointer", this::checkpointIfDue);
        this.pool = pool;
        this.wal = pool.wal();
        this.transactions = transactions;
        this.client = client;
        this.distanceBytes = Math.max(1, maxWalBytes / 2);
        this.timeoutMillis = Math.max(1, timeoutMillis);
    }

    /** Begins to watch the log, once recovery is over. The action follows each checkpoint that is durable. */
    public void start(Runnable action) {
        afterCheckpoint = action;
        openLsn = wal.insertLsn();
        startLsn = openLsn;
        startNanos = System.nanoTime();
        wal.setProgressListener(this::logReached);
    }

    private void logReached(long lsn) {
        if (lsn - startLsn >= distanceBytes) {
            job.request();
        } else if (files.isDurable() && !job.isScheduled()) {
            job.requestAfter(timeoutMillis - elapsedMillis());
        }
    }

    private long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    private void checkpointIfDue() {
        running.lock();
        try {
            long grownBytes = wal.insertLsn() - startLsn;
            if (wal.isStopped() || grownBytes == 0) {
                return;
            }
            if (grownBytes >= distanceBytes || elapsedMillis() >= timeoutMillis) {
                checkpoint(false, true, this::pace);
            } else {
                logReached(wal.insertLsn());
            }
        } finally {
            running.unlock();
        }
    }

    /** Sleeps while the writes are ahead of both the log and the clock. */
    private void pace(double done) {
        double due = done * COMPLETION_TARGET;
        while (hurrying.get() == 0
                && !wal.isStopped()
                && wal.insertLsn() - startLsn < due * distanceBytes
                && elapsedMillis() < due * timeoutMillis) {
            if (!job.pause(PAUSE_NANOS)) {
                return;
            }
        }
    }

    /** Takes a checkpoint at full speed, on the caller's thread. {@code checkInterrupt} may throw to give it up. */
    public void checkpointNow(Runnable checkInterrupt) {
        betweenCheckpoints(() -> {
            checkpoint(false, true, done -> checkInterrupt.run());
            return null;
        });
    }

    ControlFile checkpointForBackup(Runnable checkInterrupt) {
        return Objects.requireNonNull(betweenCheckpoints(() -> {
            checkpointNow(checkInterrupt);
            return completedControl;
        }));
    }

    /** A backup needs the statuses that its checkpoint needed, whatever later ones could drop. Calls come in pairs. */
    void keepStatuses(boolean keep) {
        statusKeepers.addAndGet(keep ? 1 : -1);
    }

    /** Returns once the log that a recovery would replay is within its limit. */
    void catchUp() {
        betweenCheckpoints(() -> {
            if (pool.isLogPastLimit()) {
                checkpoint(false, true, done -> {});
            }
            return null;
        });
    }

    /** Gives the disk all the log that can go. The first part needs no room, and makes some for the second. */
    void shrinkLog() {
        betweenCheckpoints(() -> {
            wal.recycle(completedRedoLsn, 0);
            wal.removeSpares();
            if (wal.insertLsn() - completedRedoLsn >= wal.segmentBytes()) {
                checkpoint(false, true, done -> {});
            }
            return null;
        });
    }

    /** Reads the control file and the log that is still needed, and fails with XX001 if either is damaged. */
    public void verify(Runnable checkInterrupt) {
        betweenCheckpoints(() -> {
            wal.verify(ControlFile.read(files).redoLsn(), checkInterrupt);
            return null;
        });
    }

    private @Nullable ControlFile betweenCheckpoints(Supplier<@Nullable ControlFile> work) {
        hurrying.incrementAndGet();
        running.lock();
        try {
            return work.get();
        } finally {
            running.unlock();
            hurrying.decrementAndGet();
        }
    }

    /** Tells where the last whole checkpoint began. */
    void completedFrom(long redoLsn) {
        completedRedoLsn = redoLsn;
        if (files.isDurable()) {
            pool.setLogLimit(redoLsn + (long) (2 * WAITING_SHARE * distanceBytes));
        }
    }

    void checkpointAtOpen() {
        checkpoint(false, false, done -> {});
    }

    /** Ends the thread, and takes the checkpoint that spares the next open its recovery. */
    public void shutDown() {
        hurrying.incrementAndGet();
        job.close();
        running.lock();
        try {
            if (files.outlivesClose() && !wal.isStopped()) {
                // An open that is given up at once may not have got as far as taking its holds.
                checkpoint(true, wal.insertLsn() != openLsn, done -> {});
            }
        } finally {
            running.unlock();
        }
    }

    private void checkpoint(boolean shutdown, boolean recycle, DoubleConsumer pace) {
        wal.checkRunning();
        long redoLsn = wal.beginCheckpoint();
        startLsn = redoLsn;
        startNanos = System.nanoTime();
        if (files.isDurable() || shutdown) {
            // Commits reach the status pages and the client when they are published, which follows their flush.
            wal.flush(redoLsn);
            ControlFile begun = wal.betweenCommits(publishedLsn -> saveState(redoLsn, publishedLsn));
            pool.writeAll(shutdown, pace);
            // Before the flush, which then covers the commit that dropped any file that is left out.
            Map<Long, Integer> sealedPages = pool.sealedPages();
            long endLsn = wal.insertLsn();
            wal.flush(endLsn);
            wal.checkRunning();
            ControlFile control = begun.with(shutdown && endLsn == redoLsn, endLsn, sealedPages);
            control.write(files);
            completedControl = control;
            completedFrom(redoLsn);
            if (recycle) {
                wal.recycle(redoLsn, shutdown || files.isFull() ? 0 : distanceBytes);
            }
            afterCheckpoint.run();
        } else {
            wal.betweenCommits(publishedLsn -> transactions.saveState());
        }
        if (statusKeepers.get() == 0) {
            transactions.checkpointCompleted();
        }
        completed.incrementAndGet();
    }

    private ControlFile saveState(long redoLsn, long publishedLsn) {
        return new ControlFile(
                false,
                wal.segmentBytes(),
                redoLsn,
                redoLsn,
                Math.max(redoLsn, publishedLsn),
                pool.lastFileSerial(),
                transactions.saveState(),
                client.saveState(),
                Map.of());
    }

    public long completedCount() {
        return completed.get();
    }
}
