package gajah.storage.lock;

import gajah.storage.error.DatabaseException;

/**
 * One session's way to block, and others' way to stop it. It belongs to the session, not to a thread. Every sleep
 * and lock wait goes through it.
 */
public interface Waiter {
    /** Throws a pending cancel or termination. One volatile read, so loops call it for each page or row. */
    void checkInterrupt();

    /** From any thread: makes the session's current or next check or wait throw this error. A fatal one stays. */
    void interrupt(DatabaseException reason);

    /** Forgets a cancel that arrived while no statement ran. */
    void clearCancel();

    /** Sleeps, unless interrupted. */
    void sleep(long nanos);

    /** A lock wait fails with 55P03 after {@code lockTimeoutMillis} (0: never). */
    void setTimeouts(long lockTimeoutMillis, long deadlockTimeoutMillis);
}
