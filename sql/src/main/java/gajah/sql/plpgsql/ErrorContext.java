package gajah.sql.plpgsql;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;

/** Tells errors where in a body they arose. */
final class ErrorContext {
    /** Runaway recursion would otherwise copy an ever longer context at each level. */
    static final int MAX_CHARS = 32 * 1024;

    private ErrorContext() {}

    /** Marks the error's position as one in this text, rather than in the client's statement. */
    static DatabaseException inside(DatabaseException error, String text) {
        String position = error.field(Field.POSITION);
        if (position != null && !text.isEmpty()) {
            error.with(Field.INTERNAL_POSITION, position).with(Field.INTERNAL_QUERY, text);
        }
        return error.with(Field.POSITION, null);
    }

    static DatabaseException add(DatabaseException error, String line) {
        String context = error.field(Field.CONTEXT);
        return context == null || context.length() < MAX_CHARS ? error.context(line) : error;
    }

    static String statementLine(String sql) {
        return "SQL statement \"" + sql + '"';
    }
}
