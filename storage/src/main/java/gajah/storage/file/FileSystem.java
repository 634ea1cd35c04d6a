package gajah.storage.file;

import gajah.storage.background.BackgroundJob;
import gajah.storage.background.ThreadScheduler;
import java.util.List;

/** One data directory. Paths are relative and use '/'. Failures are {@code DatabaseException}s (58030, 53100). */
public interface FileSystem extends AutoCloseable {
    /** Ends the name of a file that {@link #writeAtomically} has not finished. A crash may leave one behind. */
    String DRAFT_SUFFIX = ".new";

    /** Begins the names of the files that keep a second user out of the directory. */
    String LOCK_FILE = "gajah.lock";

    /** Opens the file, creating it and its directories if need be. */
    RandomFile open(String path);

    boolean exists(String path);

    /** Whether it exists and is no directory. */
    default boolean isFile(String path) {
        return exists(path) && list(path).isEmpty();
    }

    /** The names in a directory; empty if there is no such directory. */
    List<String> list(String directory);

    /** Does nothing if there is no such file. */
    void delete(String path);

    /** Atomic, replacing the target. */
    void rename(String from, String to);

    /** Makes the creations, renames and deletions in a directory durable; "" is the root. */
    void syncDirectory(String directory);

    /** False when nothing outlives the process, so that nothing needs to be kept for recovery. */
    boolean isDurable();

    /** Whether a write has found no room, and none has been found since. */
    default boolean isFull() {
        return false;
    }

    /** Whether a database that is closed here may be opened again, and so has to write out its state. */
    default boolean outlivesClose() {
        return isDurable();
    }

    /** Makes a file that shares the content of another until either is written. Only where nothing is durable. */
    default void share(String from, String to) {
        throw new UnsupportedOperationException();
    }

    /** A job that does I/O beside the sessions. When it runs is up to the file system, as is all else about I/O. */
    default BackgroundJob newJob(String name, Runnable task) {
        return new BackgroundJob(name, new ThreadScheduler(name), task);
    }

    /** A file for spilled data, which is deleted on close or at the next start. */
    RandomFile createTemporary();

    /** Removes the temporary files that a crash left. Called at the start, before any is made. */
    void removeTemporaries();

    /** Replaces a small file, with a checksum: after a crash it has the old or the new content, whole. */
    default void writeAtomically(String path, byte[] content) {
        VerifiedFiles.replace(this, path, VerifiedFiles.seal(content));
    }

    /** Reads what {@link #writeAtomically} wrote, and fails with XX001 if it is damaged. */
    default byte[] readVerified(String path) {
        return VerifiedFiles.read(this, path);
    }

    @Override
    void close();

    static String directoryOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }
}
