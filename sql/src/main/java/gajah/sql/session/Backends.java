package gajah.sql.session;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Role;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.WaitEvent;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The sessions of an engine's clients, for those who watch, cancel or end them. */
public final class Backends {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final Map<Integer, Session> sessions = new ConcurrentHashMap<>();

    void add(Session session) {
        sessions.put(session.id(), session);
    }

    void remove(Session session) {
        sessions.remove(session.id(), session);
    }

    /** In the order of their ids. */
    static Collection<Session> all(Context context) {
        return new TreeMap<>(context.instance().service(Backends.class).sessions).values();
    }

    @Builtin("pg_cancel_backend(int4) #2171")
    public static boolean cancel(Context context, int sessionId) {
        Session session = target(context, sessionId, "to cancel query");
        if (session != null) {
            session.cancel();
            context.checkInterrupt();
        }
        return session != null;
    }

    @Builtin("pg_terminate_backend(pid int4, timeout int8 = 0) #2096")
    public static boolean terminate(Context context, int sessionId, long timeoutMillis) {
        if (timeoutMillis < 0) {
            throw new DatabaseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "\"timeout\" must not be negative");
        }
        Session session = target(context, sessionId, "to terminate process");
        if (session == null) {
            return false;
        }
        session.terminateFromOutside();
        context.checkInterrupt();
        return timeoutMillis == 0 || awaitEnd(context, sessionId, timeoutMillis);
    }

    private static boolean awaitEnd(Context context, int sessionId, long timeoutMillis) {
        long start = System.nanoTime();
        while (context.instance().service(Backends.class).sessions.containsKey(sessionId)) {
            if (System.nanoTime() - start >= TimeUnit.MILLISECONDS.toNanos(timeoutMillis)) {
                warn(
                        context,
                        "backend with PID " + sessionId + " did not terminate within " + timeoutMillis
                                + " milliseconds");
                return false;
            }
            context.transaction().waiter().sleep(POLL_NANOS, WaitEvent.BACKEND_TERMINATION);
        }
        return true;
    }

    private static @Nullable Session target(Context context, int sessionId, String deed) {
        Session session = context.instance().service(Backends.class).sessions.get(sessionId);
        if (session == null) {
            warn(context, "PID " + sessionId + " is not a PostgreSQL backend process");
            return null;
        }
        SessionAccess access = context.access();
        int roleOid = session.context().loginRoleOid();
        if (!access.isSuperuser()
                && context.sessionCatalog().cluster().shared().object(roleOid) instanceof Role role
                && role.is(Role.Attribute.SUPERUSER)) {
            throw SessionAccess.denied(deed).detail("Only a superuser may do that to a superuser's session.");
        }
        if (!access.rights().inherits(roleOid) && !access.has(PredefinedRole.SIGNAL_BACKEND)) {
            throw SessionAccess.denied(deed)
                    .detail("It takes the privileges of the session's role, or of \"pg_signal_backend\".");
        }
        return session;
    }

    private static void warn(Context context, String message) {
        context.notice(Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, message));
    }
}
