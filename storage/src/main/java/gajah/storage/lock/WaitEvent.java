package gajah.storage.lock;

/** What a session waits for, under PostgreSQL's names. */
public enum WaitEvent {
    RELATION("Lock", "relation"),
    OBJECT("Lock", "object"),
    ADVISORY("Lock", "advisory"),
    TUPLE("Lock", "tuple"),
    TRANSACTION("Lock", "transactionid"),
    VIRTUAL_TRANSACTION("Lock", "virtualxid"),
    SAFE_SNAPSHOT("IPC", "SafeSnapshot"),
    BACKEND_TERMINATION("IPC", "BackendTermination"),
    SLEEP("Timeout", "PgSleep"),
    WAL_SYNC("IO", "WalSync"),
    CLIENT_READ("Client", "ClientRead");

    private final String type;
    private final String label;

    WaitEvent(String type, String label) {
        this.type = type;
        this.label = label;
    }

    public String type() {
        return type;
    }

    public String label() {
        return label;
    }
}
