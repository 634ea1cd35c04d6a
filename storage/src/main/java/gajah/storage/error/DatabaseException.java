package gajah.storage.error;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An error or notice with PostgreSQL's SQLSTATE and fields. Has no stack trace, so that catching one is cheap. */
public final class DatabaseException extends RuntimeException {
    /** The optional fields of an ErrorResponse, each with its protocol letter. */
    public enum Field {
        DETAIL('D'),
        HINT('H'),
        POSITION('P'),
        INTERNAL_POSITION('p'),
        INTERNAL_QUERY('q'),
        CONTEXT('W'),
        SCHEMA('s'),
        TABLE('t'),
        COLUMN('c'),
        DATA_TYPE('d'),
        CONSTRAINT('n'),
        ROUTINE('R');

        private final char letter;

        Field(char letter) {
            this.letter = letter;
        }

        public char letter() {
            return letter;
        }
    }

    private final String code;
    private final String message;
    private final Map<Field, String> fields = new EnumMap<>(Field.class);
    private boolean fatal;
    private boolean withholdsDetail;
    private long row = -1;

    public DatabaseException(SqlState state, String message) {
        this(state.code(), message, null);
    }

    public DatabaseException(SqlState state, String message, Throwable cause) {
        this(state.code(), message, cause);
    }

    /** For codes that users choose, as RAISE allows. */
    public DatabaseException(String code, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.code = code;
        this.message = message;
    }

    /** 0A000, for what PostgreSQL has and Gajah does not. */
    public static DatabaseException unsupported(String feature) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    @Override
    public String getMessage() {
        return message;
    }

    public String code() {
        return code;
    }

    public boolean is(SqlState state) {
        return code.equals(state.code());
    }

    /** For a check that goes on past damage: returns this error if it reports some, and throws any other. */
    public DatabaseException requireDamage() {
        if (!is(SqlState.DATA_CORRUPTED) && !is(SqlState.INDEX_CORRUPTED)) {
            throw this;
        }
        return this;
    }

    public Map<Field, String> fields() {
        return Collections.unmodifiableMap(fields);
    }

    public @Nullable String field(Field field) {
        return fields.get(field);
    }

    /** Sets a field, or removes it when the value is null. */
    public DatabaseException with(Field field, @Nullable String value) {
        if (value == null) {
            fields.remove(field);
        } else {
            fields.put(field, value);
        }
        return this;
    }

    public DatabaseException detail(String detail) {
        return withholdsDetail ? this : with(Field.DETAIL, detail);
    }

    /** From now on {@link #detail} is ignored: it would tell the client what it may not read. */
    public DatabaseException withholdingDetail() {
        withholdsDetail = true;
        return this;
    }

    public DatabaseException hint(String hint) {
        return with(Field.HINT, hint);
    }

    /** Points at a character of the statement, counted from 1. Keeps an earlier position, and ignores 0. */
    public DatabaseException at(int position) {
        if (position > 0) {
            fields.putIfAbsent(Field.POSITION, Integer.toString(position));
        }
        return this;
    }

    /** Adds a line below the context gathered so far; the innermost comes first. */
    public DatabaseException context(String line) {
        String inner = fields.get(Field.CONTEXT);
        return with(Field.CONTEXT, inner == null ? line : inner + "\n" + line);
    }

    /**
     * Says which of a statement's new rows, counted from 0, is at fault. Rows are written some time after they are
     * read.
     */
    public DatabaseException inRow(long number) {
        row = number;
        return this;
    }

    /** -1 unless {@link #inRow} was called. */
    public long row() {
        return row;
    }

    /** Marks an error that ends the session, and that no exception block may catch. */
    public DatabaseException fatal() {
        fatal = true;
        return this;
    }

    public boolean isFatal() {
        return fatal;
    }
}
