package gajah.storage.lock;

/** What a session waits for, under PostgreSQL's names. */
public enum WaitEvent {
    RELATION("Lock", "relation", "a lock on a table, view or sequence"),
    OBJECT("Lock", "object", "a lock on another object, or on a new name"),
    ADVISORY("Lock", "advisory", "an advisory lock"),
    TUPLE("Lock", "tuple", "its turn at a row"),
    TRANSACTION("Lock", "transactionid", "a transaction that has written or locked a row"),
    VIRTUAL_TRANSACTION("Lock", "virtualxid", "a transaction that began before a concurrent schema change"),
    SAFE_SNAPSHOT("IPC", "SafeSnapshot", "a snapshot on which a deferrable transaction cannot fail"),
    BACKEND_TERMINATION("IPC", "BackendTermination", "a terminated session to end"),
    SLEEP("Timeout", "PgSleep", "the end of pg_sleep"),
    WAL_SYNC("IO", "WalSync", "its commit to reach the disk"),
    CLIENT_READ("Client", "ClientRead", "its client's next message");

    private final String type;
    private final String label;

    private final String awaited;

    WaitEvent(String type, String label, String awaited) {
        this.awaited = awaited;
        this.type = type;
        this.label = label;
    }

    public String type() {
        return type;
    }

    public String label() {
        return label;
    }

    public String description() {
        return "The session waits for " + awaited;
    }
}
