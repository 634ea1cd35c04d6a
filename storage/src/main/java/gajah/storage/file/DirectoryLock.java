package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;

/**
 * Keeps a second user out of a data directory, until it is closed or the process dies.
 *
 * <p>POSIX drops a process's lock when the process closes any descriptor of the file, as a refused second open in the
 * same JVM must. So that open is stopped at a first file, by the JVM's own table of locks, and never touches the
 * second file, whose lock is the one that keeps other processes out.
 */
final class DirectoryLock implements AutoCloseable {
    interface Opener {
        FileChannel open(Path path) throws IOException;
    }

    private final FileChannel jvmLock;
    private final FileChannel processLock;

    DirectoryLock(Path directory, Opener opener) throws IOException {
        jvmLock = lock(directory, opener.open(directory.resolve(FileSystem.LOCK_FILE + ".jvm")));
        try {
            processLock = lock(directory, opener.open(directory.resolve(FileSystem.LOCK_FILE)));
        } catch (IOException | RuntimeException e) {
            jvmLock.close();
            throw e;
        }
    }

    private static FileChannel lock(Path directory, FileChannel channel) throws IOException {
        FileLock lock = null;
        String holder = "another process";
        try {
            lock = channel.tryLock();
        } catch (OverlappingFileLockException e) {
            holder = "this process";
        } finally {
            if (lock == null) {
                channel.close();
            }
        }
        if (lock == null) {
            throw new DatabaseException(
                            SqlState.LOCK_FILE_EXISTS,
                            "data directory \"" + directory + "\" is already in use by " + holder)
                    .hint("Close the database that has it open, or use another directory.");
        }
        return channel;
    }

    @Override
    public void close() throws IOException {
        try (jvmLock) {
            processLock.close();
        }
    }
}
