package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Turns the JDK's I/O failures into errors that name the action, the file and the cause. */
final class IoErrors {
    private IoErrors() {}

    static DatabaseException of(String action, Path path, IOException cause) {
        String reason = switch (cause) {
            case AccessDeniedException denied -> "Permission denied";
            case NoSuchFileException missing -> "No such file or directory";
            case FileAlreadyExistsException exists -> "File exists";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> cause.getMessage() == null ? cause.toString() : cause.getMessage();
        };
        // The JDK exposes no errno, only the system's text for it.
        boolean full = reason.contains("No space left")
                || reason.contains("not enough space")
                || reason.contains("quota exceeded");
        return new DatabaseException(
                full ? SqlState.DISK_FULL : SqlState.IO_ERROR,
                "could not " + action + " \"" + path + "\": " + reason,
                cause);
    }
}
