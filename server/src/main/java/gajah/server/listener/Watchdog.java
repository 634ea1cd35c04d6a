package gajah.server.listener;

import gajah.storage.background.Threads;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Sees to it that no turn holds up an event loop for more than two ticks. It sleeps while the loops do. */
final class Watchdog {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final List<EventLoop> loops;
    private final Thread thread = new Thread(this::watch, "gajah-watchdog");
    private volatile boolean asleep;
    private volatile boolean stopping;

    /** The list may be filled until {@link #start}. */
    Watchdog(List<EventLoop> loops) {
        this.loops = loops;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** After a turn has begun. */
    void noteActivity() {
        if (asleep) {
            asleep = false;
            LockSupport.unpark(thread);
        }
    }

    private void watch() {
        while (!stopping) {
            if (!checkAll()) {
                asleep = true;
                // A turn that began just before has not seen the flag.
                if (!checkAll()) {
                    LockSupport.park();
                }
                asleep = false;
            }
            LockSupport.parkNanos(TICK_NANOS);
        }
    }

    private boolean checkAll() {
        boolean busy = false;
        for (EventLoop loop : loops) {
            try {
                busy |= loop.check();
            } catch (OutOfMemoryError noThread) {
                // The turn goes on leading, and the next tick tries again.
                busy = true;
            }
        }
        return busy;
    }

    void stop() {
        stopping = true;
        LockSupport.unpark(thread);
        Threads.join(thread, 0);
    }
}
