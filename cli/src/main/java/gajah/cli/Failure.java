package gajah.cli;

import gajah.storage.error.DatabaseException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Ends the command with one line on standard error, and with a status that a script can tell from the others. */
final class Failure extends RuntimeException {
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int UNAVAILABLE = 3;
    static final int DAMAGED = 4;

    final int status;

    Failure(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    /** The cause and, if it has one, the hint, on one line. Null for an exception that is a bug. */
    static @Nullable String describe(Exception failure) {
        return switch (failure) {
            case Failure known -> known.getMessage();
            case DatabaseException error -> join(error.getMessage(), error.field(DatabaseException.Field.HINT));
            case SQLException error when error.getCause() instanceof DatabaseException cause -> describe(cause);
            case SQLException error -> describe(error);
            case NoSuchFileException missing -> "no such file: " + missing.getFile();
            case AccessDeniedException denied -> "permission denied: " + denied.getFile();
            case IOException error -> Objects.requireNonNullElse(error.getMessage(), error.toString());
            default -> null;
        };
    }

    private static @Nullable String describe(SQLException error) {
        ServerErrorMessage fields = fields(error);
        return fields == null ? error.getMessage() : join(fields.getMessage(), fields.getHint());
    }

    /** Null for an error of the driver's own. */
    static @Nullable ServerErrorMessage fields(SQLException error) {
        return error instanceof PSQLException known ? known.getServerErrorMessage() : null;
    }

    private static String join(@Nullable String message, @Nullable String hint) {
        return message + (hint == null ? "" : ". " + hint);
    }
}
