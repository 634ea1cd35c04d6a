package gajah.sql.session;

import gajah.sql.setting.Setting;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.time.Instant;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A session's timestamps, and its statement_timeout. */
final class StatementClock {
    private static final long SECONDS_FROM_1970_TO_2000 = 946_684_800L;

    private final SessionContext context;
    private long statementTimestamp;
    private boolean running;
    private @Nullable Timeout timeout;

    StatementClock(SessionContext context) {
        this.context = context;
    }

    static long now() {
        Instant now = Instant.now();
        return (now.getEpochSecond() - SECONDS_FROM_1970_TO_2000) * 1_000_000 + now.getNano() / 1000;
    }

    long statementTimestamp() {
        return statementTimestamp;
    }

    /** Parse, Bind and Execute count as one statement, from the first of them. */
    void startStatement() {
        if (running) {
            return;
        }
        running = true;
        statementTimestamp = now();
        long limitMillis = context.settings().millis(Setting.STATEMENT_TIMEOUT);
        if (limitMillis > 0) {
            timeout = new Timeout(limitMillis);
        }
    }

    void endStatement() {
        running = false;
        if (timeout != null) {
            timeout.stop();
            timeout = null;
        }
    }

    private final class Timeout {
        private final Future<?> alarm;
        private boolean stopped;
        private boolean fired;

        Timeout(long millis) {
            alarm = context.engine().schedule(this::fire, millis);
        }

        private synchronized void fire() {
            if (!stopped) {
                fired = true;
                context.transaction()
                        .waiter()
                        .interrupt(new DatabaseException(
                                SqlState.QUERY_CANCELED, "canceling statement due to statement timeout"));
            }
        }

        /** An alarm that came too late for its statement must not hit the next. */
        synchronized void stop() {
            stopped = true;
            alarm.cancel(false);
            if (fired) {
                context.transaction().waiter().clearCancel();
            }
        }
    }
}
