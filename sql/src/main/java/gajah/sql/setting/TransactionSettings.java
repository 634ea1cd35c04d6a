package gajah.sql.setting;

/** The session's side of transaction_isolation, transaction_read_only and transaction_deferrable. */
public interface TransactionSettings {
    /** A level such as "read committed", or "on" or "off". */
    String show(Setting setting);

    /** The value is already checked, and in the form that {@link #show} gives. Fails if it is too late to change. */
    void set(Setting setting, String value);
}
