package gajah.server.wire;

import gajah.server.auth.Authentication;
import gajah.sql.session.Session;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The secrets with which a new connection may cancel a session's statement. */
final class CancelKeys {
    private record Entry(Session session, int secret) {}

    private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();

    int register(Session session, Authentication authentication) {
        // In-process callers can cancel anyway, and seeding a SecureRandom would slow their start.
        int secret = authentication == Authentication.IN_PROCESS ? 0 : new SecureRandom().nextInt();
        entries.put(session.id(), new Entry(session, secret));
        return secret;
    }

    void remove(Session session) {
        entries.remove(session.id());
    }

    void cancel(int sessionId, int secret) {
        Entry entry = entries.get(sessionId);
        if (entry != null && entry.secret() == secret) {
            entry.session().cancel();
        }
    }
}
