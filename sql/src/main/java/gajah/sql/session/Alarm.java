package gajah.sql.session;

import gajah.storage.error.DatabaseException;
import gajah.storage.lock.Waiter;
import java.util.concurrent.Future;

/** One of a session's timeouts. When it goes off it interrupts the session. */
final class Alarm {
    private final Waiter waiter;
    private final DatabaseException error;
    private final Future<?> timer;
    private boolean stopped;
    private boolean fired;

    Alarm(SessionContext context, long millis, DatabaseException error) {
        this.waiter = context.transaction().waiter();
        this.error = error;
        this.timer = context.engine().schedule(this::fire, millis);
    }

    private synchronized void fire() {
        if (!stopped) {
            fired = true;
            waiter.interrupt(error);
        }
    }

    /** A cancel that came too late for its statement must not hit the next. */
    synchronized void stop() {
        stopped = true;
        timer.cancel(false);
        if (fired) {
            waiter.clearCancel();
        }
    }
}
