package gajah.storage.background;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import java.util.concurrent.atomic.AtomicBoolean;

/** A task that runs beside the sessions. Requests made before it starts to run count as one, and cost one read each. */
public final class BackgroundJob implements AutoCloseable {
    private final String name;
    private final Scheduler scheduler;
    private final Runnable task;
    private final AtomicBoolean requested = new AtomicBoolean();
    private final AtomicBoolean scheduled = new AtomicBoolean();

    /** The scheduler is the job's own, and is closed with it. */
    public BackgroundJob(String name, Scheduler scheduler, Runnable task) {
        this.name = name;
        this.scheduler = scheduler;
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

    /** For the task: see {@link Scheduler#pause}. */
    public boolean pause(long nanos) {
        return scheduler.pause(nanos);
    }

    private void submit(AtomicBoolean pending, long delayMillis) {
        if (!pending.get() && pending.compareAndSet(false, true)) {
            scheduler.schedule(() -> run(pending), delayMillis);
        }
    }

    private void run(AtomicBoolean pending) {
        pending.set(false);
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            // A fatal error has stopped the database, and every session reports it.
            if (!(e instanceof DatabaseException error && error.isFatal())) {
                ServerLog.STORAGE.warn(name + " failed", e);
            }
        }
    }

    /** Waits for a run that is under way. */
    @Override
    public void close() {
        scheduler.close();
    }
}
