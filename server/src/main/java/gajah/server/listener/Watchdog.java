package gajah.server.listener;

import gajah.storage.background.Threads;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Makes a check at each tick, and sleeps while the checks find nothing going on. */
final class Watchdog {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final BooleanSupplier check;
    private final Thread thread = new Thread(this::watch, "gajah-watchdog");
    private volatile boolean asleep;
    private volatile boolean stopping;

    /** The check returns whether there has been activity. */
    Watchdog(BooleanSupplier check) {
        this.check = check;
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
            if (!check.getAsBoolean()) {
                asleep = true;
                // A turn that began just before has not seen the flag.
                if (!check.getAsBoolean()) {
                    LockSupport.park();
                }
                asleep = false;
            }
            LockSupport.parkNanos(TICK_NANOS);
        }
    }

    void stop() {
        stopping = true;
        LockSupport.unpark(thread);
        Threads.join(thread, 0);
    }
}
