package gajah.sql.catalog;

/**
 * Which sessions are connected to which database. A database is dropped or copied only while it is reserved, and
 * nobody connects to it meanwhile.
 */
public final class Connections {
    /** One session's connection to a database. */
    public final class Ticket implements AutoCloseable {
        private final Database database;
        private final Runnable terminate;

        private Ticket(Database database, Runnable terminate) {
            this.database = database;
            this.terminate = terminate;
        }

        public Database database() {
            return database;
        }

        @Override
        public void close() {
            synchronized (Connections.this) {
                tickets.remove(this);
            }
        }
    }

    private final CatalogStore store;

    // Both guarded by this object's monitor.
    private final Set<Ticket> tickets = new HashSet<>();
    private final Set<Integer> reserved = new HashSet<>();

    Connections(CatalogStore store) {
        this.store = store;
    }

    /** Its errors are fatal. {@code terminate} may be run on any thread, to end the session. */
    public synchronized Ticket connect(String databaseName, Runnable terminate) {
        Database database = store.committed().shared().database(databaseName);
        while (database != null && reserved.contains(database.oid())) {
            awaitRelease();
            database = store.committed().shared().database(databaseName);
        }
        if (database == null) {
            throw new DatabaseException(SqlState.INVALID_CATALOG_NAME, "database \"" + databaseName + "\" does not exist").fatal();
        }
        if (!database.allowsConnections()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "database \"" + databaseName + "\" is not currently accepting connections")
                    .fatal();
        }
        Ticket ticket = new Ticket(database, terminate);
        tickets.add(ticket);
        return ticket;
    }

    public int count(int databaseOid) {
        return ticketsFor(databaseOid).size();
    }

    public void terminateAll(int databaseOid) {
        for (Ticket ticket : ticketsFor(databaseOid)) {
            ticket.terminate.run();
        }
    }

    /** Keeps new sessions out until {@link #release}. Fails if it is reserved, or has more sessions than allowed. */
    public synchronized boolean tryReserve(int databaseOid, int sessionsAllowed) {
        return count(databaseOid) <= sessionsAllowed && reserved.add(databaseOid);
    }

    public synchronized void release(int databaseOid) {
        reserved.remove(databaseOid);
        notifyAll();
    }

    private synchronized List<Ticket> ticketsFor(int databaseOid) {
        return tickets.stream().filter(ticket -> ticket.database.oid() == databaseOid).toList();
    }

    @SuppressWarnings("WaitNotInLoop") // the caller loops
    private void awaitRelease() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatabaseException(SqlState.QUERY_CANCELED, "interrupted while connecting", e).fatal();
        }
    }
}
