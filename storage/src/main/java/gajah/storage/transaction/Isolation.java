package gajah.storage.transaction;

/** How long a transaction keeps its snapshot. */
public enum Isolation {
    READ_COMMITTED,
    REPEATABLE_READ,
    SERIALIZABLE
}
