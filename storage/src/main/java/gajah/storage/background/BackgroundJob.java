package gajah.storage.background;

import gajah.storage.error.DatabaseException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A task with a thread of its own. Requests made before it starts to run count as one, and cost one read each. */
public final class BackgroundJob implements AutoCloseable {
    private final String name;
    private final Runnable task;
    private final AtomicBoolean requested = new AtomicBoolean();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private @Nullable ScheduledThreadPoolExecutor executor;
    private boolean closed;

    public BackgroundJob(String name, Runnable task) {
        this.name = name;
        this.task = task;
    }

    public void request() {
        submit(requested, 0);
    }

    /** Runs the task after the delay, unless an earlier call's delay is still running. */
    public void requestAfter(long delayMillis) {
        submit(scheduled, delayMillis);
    }

    public boolean isScheduled() {
        return scheduled.get();
    }

    private void submit(AtomicBoolean pending, long delayMillis) {
        if (!pending.get() && pending.compareAndSet(false, true)) {
            schedule(pending, delayMillis);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private synchronized void schedule(AtomicBoolean pending, long delayMillis) {
        if (closed) {
            return;
        }
        if (executor == null) {
            executor = new ScheduledThreadPoolExecutor(
                    1, Thread.ofPlatform().name(name).daemon().factory());
            executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        }
        executor.schedule(() -> run(pending), delayMillis, TimeUnit.MILLISECONDS);
    }

    private void run(AtomicBoolean pending) {
        pending.set(false);
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            // A fatal error has stopped the database, and every session reports it.
            if (!(e instanceof DatabaseException error && error.isFatal())) {
                System.getLogger("gajah").log(System.Logger.Level.WARNING, name + " failed", e);
            }
        }
    }

    /** Waits for a run that is under way. */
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
