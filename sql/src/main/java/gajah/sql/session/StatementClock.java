package gajah.sql.session;

import gajah.sql.setting.Setting;
import gajah.sql.type.time.Calendar;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** A session's timestamps and timeouts. */
final class StatementClock {
    private final SessionContext context;
    private final long sessionTimestamp = now();
    private long statementTimestamp;
    private long idleTimestamp;
    private boolean idle = true;
    private boolean running;
    private boolean closed;

    /** That of the running statement, or of the pause since the last. */
    private @Nullable Alarm alarm;

    private @Nullable Alarm transactionAlarm;

    StatementClock(SessionContext context) {
        this.context = context;
    }

    static long now() {
        return Calendar.now();
    }

    long sessionTimestamp() {
        return sessionTimestamp;
    }

    long statementTimestamp() {
        return statementTimestamp;
    }

    long idleTimestamp() {
        return idleTimestamp;
    }

    /** Whether the client has been told that the session is ready, and has not asked for anything since. */
    boolean isIdle() {
        return idle;
    }

    /** Parse, Bind and Execute count as one statement, from the first of them. */
    void startStatement() {
        if (running) {
            return;
        }
        stopAlarm();
        running = true;
        statementTimestamp = now();
        idle = false;
        long limitMillis = context.settings().millis(Setting.STATEMENT_TIMEOUT);
        if (limitMillis > 0) {
            alarm = new Alarm(
                    context,
                    limitMillis,
                    new DatabaseException(SqlState.QUERY_CANCELED, "canceling statement due to statement timeout"));
        }
    }

    void endStatement() {
        running = false;
        stopAlarm();
        watchTransaction();
    }

    void becomeIdle(boolean inBlock) {
        endStatement();
        idleTimestamp = now();
        idle = true;
        long limitMillis = context.settings()
                .millis(inBlock ? Setting.IDLE_IN_TRANSACTION_SESSION_TIMEOUT : Setting.IDLE_SESSION_TIMEOUT);
        if (limitMillis > 0) {
            alarm = inBlock
                    ? fatalAlarm(limitMillis, SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT, "idle-in-transaction")
                    : fatalAlarm(limitMillis, SqlState.IDLE_SESSION_TIMEOUT, "idle-session");
        }
    }

    /** Starts or stops transaction_timeout, after a transaction has begun or ended or the setting may have changed. */
    void watchTransaction() {
        long limitMillis = context.settings().millis(Setting.TRANSACTION_TIMEOUT);
        if (limitMillis > 0 && context.transaction().isActive() && !closed) {
            if (transactionAlarm == null) {
                transactionAlarm = fatalAlarm(limitMillis, SqlState.TRANSACTION_TIMEOUT, "transaction");
            }
        } else if (transactionAlarm != null) {
            transactionAlarm.stop();
            transactionAlarm = null;
        }
    }

    void close() {
        closed = true;
        endStatement();
    }

    private Alarm fatalAlarm(long millis, SqlState state, String kind) {
        return new Alarm(
                context,
                millis,
                new DatabaseException(state, "terminating connection due to " + kind + " timeout").fatal());
    }

    private void stopAlarm() {
        if (alarm != null) {
            alarm.stop();
            alarm = null;
        }
    }
}
