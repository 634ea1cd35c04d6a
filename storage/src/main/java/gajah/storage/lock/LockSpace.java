package gajah.storage.lock;

/** What a lock's key names. Locks in different spaces or databases never conflict. */
public enum LockSpace {
    /** A table, index or sequence, by OID. Weak modes take the fast path. */
    RELATION,
    /** Any other catalog object, by OID. */
    OBJECT,
    /** A role or another object that all databases share, by OID. These locks belong to no database. */
    SHARED_OBJECT,
    /** A hash of a name that DDL is about to create. */
    NAME,
    /** A key that the application chose. */
    ADVISORY,
    /** Two 32-bit keys that the application chose. */
    ADVISORY_PAIR,
    /** The queue of writers that wait for one row. */
    ROW
}
