package gajah.sql.session;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's open portals. "" names the unnamed one. */
final class Portals {
    private final Map<String, Portal> named = new HashMap<>();
    private @Nullable Portal unnamed;
    private @Nullable Portal running;
    private long nextSequence;

    Portal get(String name) {
        Portal portal = name.isEmpty() ? unnamed : named.get(name);
        if (portal == null) {
            throw new DatabaseException(SqlState.INVALID_CURSOR_NAME, "portal \"" + name + "\" does not exist");
        }
        return portal;
    }

    Portal add(String name, Portal portal) {
        portal.sequence = nextSequence++;
        if (name.isEmpty()) {
            close(name);
            unnamed = portal;
        } else if (named.putIfAbsent(name, portal) != null) {
            throw new DatabaseException(SqlState.DUPLICATE_CURSOR, "cursor \"" + name + "\" already exists");
        }
        return portal;
    }

    void close(String name) {
        Portal portal = name.isEmpty() ? unnamed : named.remove(name);
        if (portal != null) {
            portal.close();
        }
        if (name.isEmpty()) {
            unnamed = null;
        }
    }

    void running(@Nullable Portal portal) {
        running = portal;
    }

    /** For {@link #closeSince}. */
    long mark() {
        return nextSequence;
    }

    /** Closes the portals made since the mark, and the running one, which an error has left half done. */
    void closeSince(long mark) {
        if (unnamed != null && (unnamed.sequence >= mark || unnamed == running)) {
            close("");
        }
        if (!named.isEmpty()) {
            for (Iterator<Portal> portals = named.values().iterator(); portals.hasNext(); ) {
                Portal portal = portals.next();
                if (portal.sequence >= mark || portal == running) {
                    portals.remove();
                    portal.close();
                }
            }
        }
    }
}
