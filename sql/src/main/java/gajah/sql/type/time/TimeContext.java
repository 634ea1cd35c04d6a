package gajah.sql.type.time;

/** What reading a date or a time may know of the session. */
public interface TimeContext {
    Formats formats();

    /** In microseconds since 2000-01-01 UTC, as timestamps are. */
    long transactionTimestamp();
}
