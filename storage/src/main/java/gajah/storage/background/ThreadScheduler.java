package gajah.storage.background;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs things on a thread of its own, which starts at the first call. */
public final class ThreadScheduler implements Scheduler {
    private final String name;
    private @Nullable ScheduledThreadPoolExecutor executor;
    private boolean closed;

    public ThreadScheduler(String name) {
        this.name = name;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A job reports its own failure.
    public synchronized void schedule(Runnable run, long delayMillis) {
        if (closed) {
            return;
        }
        if (executor == null) {
            executor = new ScheduledThreadPoolExecutor(
                    1, Thread.ofPlatform().name(name).daemon().factory());
            executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        }
        executor.schedule(run, delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public boolean pause(long nanos) {
        LockSupport.parkNanos(nanos);
        return true;
    }

    @Override
    public void close() {
        ScheduledThreadPoolExecutor started;
        synchronized (this) {
            closed = true;
            started = executor;
        }
        if (started != null) {
            started.close();
        }
    }
}
