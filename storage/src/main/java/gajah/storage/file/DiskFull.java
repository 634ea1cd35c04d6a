package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** Tells a write that found no room, and may be tried again, from every other failure. */
public final class DiskFull {
    private DiskFull() {}

    /** Returns the error if it is such a one, and throws any other. */
    public static DatabaseException require(DatabaseException error) {
        if (error.isFatal() || !error.is(SqlState.DISK_FULL)) {
            throw error;
        }
        return error;
    }

    /** Returns the error, if the work met a full disk. */
    public static @Nullable DatabaseException attempt(Runnable work) {
        try {
            work.run();
            return null;
        } catch (DatabaseException e) {
            return require(e);
        }
    }
}
