package gajah.sql.session;

import gajah.sql.setting.Setting;
import gajah.sql.syntax.LiteralMasks;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockManager;
import gajah.storage.lock.LockStatus;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What a session writes to the server's log. Nothing is logged, and no logger made, unless a setting asks for it. */
public final class SessionLog {

    private final SessionContext context;
    private @Nullable Future<?> lockWatch;

    /** A wait resumes after its check for a deadlock, and is not news then. For the timer's thread. */
    private long reportedWaitStartMillis;

    SessionLog(SessionContext context) {
        this.context = context;
    }

    /** For a client that has got no session. */
    public static void refused(@Nullable InetSocketAddress client, DatabaseException error) {
        ServerLog.SESSION.warn(
                oneEntry("connection from " + client + " refused: " + error.code() + " " + error.getMessage()));
    }

    void connection(String event) {
        InetSocketAddress client = context.client().address();
        info(event + (client == null ? "" : " from " + client.getHostString() + ":" + client.getPort()));
    }

    void started(@Nullable Statement statement, String text) {
        String wanted = context.settings().text(Setting.LOG_STATEMENT);
        boolean changes = statement instanceof Modification
                || statement instanceof Utility.Truncate
                || (statement instanceof Utility.Copy copy && copy.from());
        if (wanted.equals("all")
                || (statement instanceof Definition && !wanted.equals("none"))
                || (changes && wanted.equals("mod"))) {
            info("statement: " + shown(text));
        }
    }

    void finished(String text, long micros) {
        long limitMillis = context.settings().millis(Setting.LOG_MIN_DURATION_STATEMENT);
        if (limitMillis >= 0 && micros >= 1000 * limitMillis) {
            info(String.format(Locale.ROOT, "duration: %.3f ms  statement: %s", micros / 1000.0, shown(text)));
        }
    }

    /** A message may quote its statement, so that of one with a password is left out. */
    void failed(DatabaseException error) {
        String least = context.settings().text(Setting.LOG_MIN_ERROR_STATEMENT);
        // Every shutdown ends its sessions that way, so it is no news.
        boolean grave = error.isFatal() && !error.is(SqlState.ADMIN_SHUTDOWN);
        if (least.equals("error") || (grave && least.equals("fatal"))) {
            String text = context.queryText();
            String message = LiteralMasks.mayHoldPassword(text) ? "" : " " + error.getMessage();
            ServerLog.SESSION.warn(entry(
                    (error.isFatal() ? "FATAL " : "ERROR ") + error.code() + message + "  statement: " + shown(text)));
        }
    }

    /** Before any wait. If the session is waiting for a lock after deadlock_timeout, the timer's thread says so. */
    void watchWait() {
        if (lockWatch != null) {
            lockWatch.cancel(false);
        }
        long millis = context.settings().millis(Setting.DEADLOCK_TIMEOUT);
        String text = context.queryText();
        lockWatch = context.engine().schedule(() -> reportWait(millis, text), millis);
    }

    private void reportWait(long millis, String text) {
        LockManager locks = context.engine().storage().locks();
        for (LockStatus lock : locks.list()) {
            if (!lock.granted()
                    && lock.owner() == context.transaction().locks()
                    && lock.waitStartMillis() != reportedWaitStartMillis) {
                reportedWaitStartMillis = lock.waitStartMillis();
                String subject = lock.tag() == null
                        ? "transaction " + lock.xid()
                        : lock.tag().describe();
                info("still waiting for " + lock.mode().label() + " on " + subject + " after " + millis
                        + " ms, behind sessions " + locks.blockingSessions(context.sessionId())
                        + "  statement: " + shown(text));
            }
        }
    }

    private static String shown(String text) {
        return LiteralMasks.mayHoldPassword(text) ? LiteralMasks.withoutPassword(text) : text;
    }

    private void info(String message) {
        ServerLog.SESSION.info(entry(message));
    }

    private String entry(String message) {
        return oneEntry(
                "[" + context.sessionId() + "] " + context.userName() + "@" + context.databaseName() + ": " + message);
    }

    /** A client's text can then neither pass for an entry of its own, nor steer a terminal. */
    private static String oneEntry(String message) {
        StringBuilder safe = new StringBuilder();
        for (int at = 0; at < message.length(); at++) {
            char next = message.charAt(at);
            if (next == '\n') {
                safe.append("\n\t");
            } else if (Character.isISOControl(next) && next != '\t') {
                safe.append(String.format("\\x%02x", (int) next));
            } else {
                safe.append(next);
            }
        }
        return safe.toString();
    }
}
