package gajah.sql.catalog.store;

import gajah.sql.catalog.Database;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which sessions are connected to which database. A database is dropped or copied only while it is reserved, and
 * nobody connects to it meanwhile.
 */
public final class Connections {
    private final CatalogStore store;

    // Both guarded by this object's monitor.
    private final Map<Waiter, Integer> databaseBySession = new HashMap<>();
    private final Map<Waiter, Integer> roleBySession = new HashMap<>();
    private final Map<Integer, Waiter> reserved = new HashMap<>();

    Connections(CatalogStore store) {
        this.store = store;
    }

    /** Finds the database and counts the session, known by its waiter, as connected. Its errors are fatal. */
    public synchronized Database connect(String databaseName, Waiter session) {
        Database database = store.committed().shared().database(databaseName);
        while (database != null && reserved.containsKey(database.oid())) {
            awaitChange();
            database = store.committed().shared().database(databaseName);
        }
        if (database == null) {
            throw new DatabaseException(
                            SqlState.INVALID_CATALOG_NAME, "database \"" + databaseName + "\" does not exist")
                    .fatal();
        }
        if (!database.allowsConnections()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "database \"" + databaseName + "\" is not currently accepting connections")
                    .fatal();
        }
        databaseBySession.put(session, database.oid());
        return database;
    }

    /** Counts a connected session as one of the role's, and returns how many there are then. */
    public synchronized int logIn(int roleOid, Waiter session) {
        roleBySession.put(session, roleOid);
        return Collections.frequency(roleBySession.values(), roleOid);
    }

    public synchronized void disconnect(Waiter session) {
        roleBySession.remove(session);
        databaseBySession.remove(session);
    }

    public synchronized int count() {
        return databaseBySession.size();
    }

    /** The sessions on the database, apart from the given one. */
    public synchronized List<Waiter> others(int databaseOid, Waiter session) {
        List<Waiter> others = new ArrayList<>();
        databaseBySession.forEach((other, oid) -> {
            if (oid == databaseOid && other != session) {
                others.add(other);
            }
        });
        return others;
    }

    /** Keeps new sessions out until {@link #release}. Fails if another session is connected or has reserved it. */
    public synchronized boolean tryReserve(int databaseOid, Waiter session) {
        return others(databaseOid, session).isEmpty() && reserved.putIfAbsent(databaseOid, session) == null;
    }

    public synchronized boolean isReservedBy(int databaseOid, Waiter session) {
        return reserved.get(databaseOid) == session;
    }

    public synchronized void release(int databaseOid) {
        reserved.remove(databaseOid);
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // the caller loops
    private void awaitChange() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatabaseException(SqlState.QUERY_CANCELED, "interrupted while connecting", e).fatal();
        }
    }
}
