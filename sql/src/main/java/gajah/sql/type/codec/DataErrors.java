package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** The errors that many types and functions share. */
public final class DataErrors {

    private DataErrors() {}

    public static DatabaseException invalidText(String typeName, String text) {
        return new DatabaseException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid input syntax for type " + typeName + ": \"" + text + "\"");
    }

    public static DatabaseException textOutOfRange(String typeName, String text) {
        return outOfRange("value \"" + text + "\" is out of range for type " + typeName);
    }

    public static DatabaseException outOfRange(String message) {
        return new DatabaseException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, message);
    }

    public static DatabaseException dateTimeOverflow(String message) {
        return new DatabaseException(SqlState.DATETIME_FIELD_OVERFLOW, message);
    }

    public static DatabaseException divisionByZero() {
        return new DatabaseException(SqlState.DIVISION_BY_ZERO, "division by zero");
    }

    public static DatabaseException invalidParameter(String message) {
        return new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    public static DatabaseException invalidBinary(String message) {
        return new DatabaseException(SqlState.INVALID_BINARY_REPRESENTATION, message);
    }

    public static void checkBinaryLength(int actual, int expected) {
        if (actual < expected) {
            throw new DatabaseException(SqlState.PROTOCOL_VIOLATION, "insufficient data left in message");
        }
        if (actual > expected) {
            throw invalidBinary("incorrect binary data format");
        }
    }

    public static int checkLengthModifier(int[] modifiers, String typeName, int max) {
        if (modifiers.length > 1) {
            throw invalidParameter("invalid type modifier");
        }
        if (modifiers[0] < 1 || modifiers[0] > max) {
            throw invalidParameter("length for type " + typeName
                    + (modifiers[0] < 1 ? " must be at least 1" : " cannot exceed " + max));
        }
        return modifiers[0];
    }

    /** Refuses a text or bytea value that would be too long, before any of it is made. */
    public static int checkLength(long bytes) {
        if (bytes > ByteSink.MAX_LENGTH - Integer.BYTES) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested length too large");
        }
        return (int) bytes;
    }

    public static DatabaseException subscriptError(String message) {
        return new DatabaseException(SqlState.ARRAY_ELEMENT_ERROR, message);
    }
}
