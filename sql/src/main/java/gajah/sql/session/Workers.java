package gajah.sql.session;

import gajah.storage.background.EngineThread;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An engine's timer and deep-stack threads, each started on first use. */
final class Workers {
    private @Nullable ScheduledThreadPoolExecutor timer;
    private @Nullable ExecutorService pool;
    private boolean closed;

    synchronized Future<?> schedule(Runnable action, long delayMillis) {
        requireOpen();
        if (timer == null) {
            timer = new ScheduledThreadPoolExecutor(1, work -> new EngineThread(work, "gajah-timer"));
            timer.setRemoveOnCancelPolicy(true);
            timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        }
        return timer.schedule(action, delayMillis, TimeUnit.MILLISECONDS);
    }

    synchronized void execute(Runnable action) {
        requireOpen();
        if (pool == null) {
            pool = Executors.newCachedThreadPool(work -> new EngineThread(work, "gajah-worker"));
        }
        pool.execute(action);
    }

    private void requireOpen() {
        if (closed) {
            throw Engine.shuttingDown();
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        if (timer != null) {
            timer.close();
        }
        if (pool != null) {
            pool.close();
        }
    }
}
