package gajah.storage.heap;

/** The outcome of changing or locking a row version. */
public enum WriteResult {
    DONE,
    /** This transaction changed the version in the view's own command. */
    CHANGED_BY_SAME_COMMAND,
    /** This transaction changed the version in a later command, such as one in a function that the statement called. */
    CHANGED_BY_LATER_COMMAND,
    /** Another transaction committed a newer version. */
    UPDATED,
    /** Another transaction committed a delete. */
    DELETED,
    /** Someone holds a conflicting lock, and the caller chose not to wait. */
    WOULD_BLOCK
}
