package gajah.sql.type;

/** What types and pure functions may know of the session. */
public interface Environment {
    Formats formats();

    /** In microseconds since 2000-01-01 UTC, as timestamps are. */
    long transactionTimestamp();

    long statementTimestamp();

    /** Throws if the statement was cancelled. Long loops call it. */
    void checkInterrupt();
}
