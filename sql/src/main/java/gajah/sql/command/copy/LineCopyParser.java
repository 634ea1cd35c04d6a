package gajah.sql.command.copy;

import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the text and CSV formats share: a row is a line, which is split into fields and then decoded in place. */
abstract class LineCopyParser extends CopyParser {
    /** From {@link #split}: the line's end has not arrived yet. */
    static final int INCOMPLETE = -1;

    /** From {@link #decode}. */
    static final int NULL = -1;

    private static final int MAX_SHOWN_BYTES = 100;

    private enum Newline {
        UNKNOWN,
        LF,
        CR,
        CRLF
    }

    final CopyOptions options;

    /** By unsigned value: the bytes at which a scan has to stop and look. */
    final boolean[] special = new boolean[256];

    /** Whether the current line has only ASCII with no zero. */
    boolean ascii;

    /** Whether the current line has anything to unescape or unquote. */
    boolean encoded;

    private final @Nullable CopyDefaults defaults;
    private final int[] fieldEnds;
    private int fieldCount;
    private Newline newline = Newline.UNKNOWN;
    private boolean headerPending;
    private long rejected;

    LineCopyParser(Context context, Table table, List<Integer> columns, CopyOptions options) {
        super(context, table, columns);
        this.options = options;
        defaults = options.defaultText == null ? null : new CopyDefaults(context, table, columns);
        fieldEnds = new int[types.length + 1];
        headerPending = options.header != CopyOptions.Header.NONE;
        Arrays.fill(special, 0x80, special.length, true);
        special[0] = true;
        special['\n'] = true;
        special['\r'] = true;
        special[options.delimiter] = true;
    }

    /** Calls {@link #endField} at each delimiter of the line at {@link #at}, and returns where the line's text ends. */
    abstract int split();

    /** Turns a field into its value, in place, and returns the value's end. The field is -1 for a header's. */
    abstract int decode(int field, int start, int fieldEnd);

    final long rejected() {
        return rejected;
    }

    final void endField(int position) {
        if (fieldCount < fieldEnds.length) {
            fieldEnds[fieldCount] = position;
        }
        fieldCount++;
    }

    final boolean isNullText(int start, int fieldEnd) {
        return isText(options.nullText, start, fieldEnd);
    }

    private boolean isText(byte @Nullable [] text, int start, int fieldEnd) {
        return text != null
                && fieldEnd - start == text.length
                && Arrays.equals(data, start, fieldEnd, text, 0, text.length);
    }

    @Override
    final boolean nextRow(Values out, int firstSlot) {
        while (at < end && !finished) {
            int start = at;
            try {
                if (!readLine()) {
                    return false;
                }
                if (headerPending) {
                    readHeader(start);
                } else if (!finished && parseFields(start, out, firstSlot)) {
                    return true;
                }
            } catch (DatabaseException e) {
                throw CopyHints.explain(e, data, start, end, options.delimiter, types.length > 1);
            }
        }
        at = end;
        return false;
    }

    private boolean readLine() {
        fieldCount = 0;
        ascii = true;
        encoded = false;
        line++;
        int lineEnd = split();
        // After a carriage return, a line feed may still come.
        if (lineEnd == INCOMPLETE || (!last && lineEnd == end - 1 && data[lineEnd] == '\r')) {
            line--;
            return false;
        }
        endField(lineEnd);
        if (!ascii) {
            errorPlace = "";
            Utf8.validate(data, at, lineEnd - at);
            errorPlace = null;
        }
        at = lineEnd == end ? end : skipNewline(lineEnd);
        return true;
    }

    /** All lines must end as the first does. */
    private int skipNewline(int position) {
        Newline found = Newline.LF;
        if (data[position] == '\r') {
            found = position + 1 < end && data[position + 1] == '\n' ? Newline.CRLF : Newline.CR;
        }
        if (found != newline && newline != Newline.UNKNOWN) {
            String kind = options.format == CopyOptions.Format.CSV ? "unquoted " : "literal ";
            throw malformed(kind + (found == Newline.LF ? "newline" : "carriage return") + " found in data");
        }
        newline = found;
        return position + (found == Newline.CRLF ? 2 : 1);
    }

    private void readHeader(int lineStart) {
        headerPending = false;
        if (options.header != CopyOptions.Header.MATCH) {
            return;
        }
        if (fieldCount != types.length) {
            throw malformed("wrong number of fields in header line: got " + fieldCount + ", expected " + types.length);
        }
        for (int n = 0, start = lineStart; n < types.length; start = fieldEnds[n++] + 1) {
            int valueEnd = decode(-1, start, fieldEnds[n]);
            String found = valueEnd == NULL ? "null value" : Errors.quote(Utf8.decode(data, start, valueEnd - start));
            String expected = Errors.quote(names.get(n));
            if (!found.equals(expected)) {
                throw malformed("column name mismatch in header line field " + (n + 1) + ": got " + found
                        + ", expected " + expected);
            }
        }
    }

    /** False if the row is skipped. */
    private boolean parseFields(int lineStart, Values out, int firstSlot) {
        // An empty line is one field, or none for a table with no columns.
        if (fieldCount > types.length && (types.length > 0 || fieldCount > 1 || fieldEnds[0] > lineStart)) {
            throw malformed("extra data after last expected column");
        }
        for (int n = 0, start = lineStart; n < types.length; start = fieldEnds[n++] + 1) {
            if (n == fieldCount) {
                throw malformed("missing data for column " + Errors.quote(names.get(n)));
            }
            if (defaults != null && isText(options.defaultText, start, fieldEnds[n])) {
                if (!defaults.compute(n, out, firstSlot + n)) {
                    throw malformed("unexpected default marker in COPY data")
                            .detail("Column " + Errors.quote(names.get(n)) + " has no default value.");
                }
                continue;
            }
            int valueEnd = decode(n, start, fieldEnds[n]);
            try {
                if (valueEnd == NULL) {
                    out.setNull(firstSlot + n);
                } else {
                    types[n].parse(data, start, valueEnd - start, typmods[n], context, out, firstSlot + n);
                }
                checkDomains(n, out, firstSlot + n);
            } catch (DatabaseException e) {
                reject(e, names.get(n), (valueEnd == NULL ? ": null input" : shown(start, valueEnd)));
                return false;
            }
        }
        return true;
    }

    private void reject(DatabaseException error, String column, String value) {
        boolean skippable = options.rejectLimit > 0
                && (error.code().startsWith("22") || error.code().startsWith("23"));
        if (skippable && ++rejected <= options.rejectLimit) {
            if (options.verbose) {
                context.notice(
                        Context.Severity.NOTICE,
                        Errors.notice("skipping row due to data type incompatibility at line " + line + " for column "
                                + Errors.quote(column) + value));
            }
            return;
        }
        errorPlace = ", column " + column + value;
        if (skippable) {
            throw new DatabaseException(
                    SqlState.INVALID_TEXT_REPRESENTATION,
                    "skipped more than REJECT_LIMIT (" + options.rejectLimit
                            + ") rows due to data type incompatibility");
        }
        throw error;
    }

    private String shown(int start, int textEnd) {
        int length = Utf8.clip(data, start, textEnd - start, MAX_SHOWN_BYTES);
        return ": " + Errors.quote(Utf8.decode(data, start, length) + (start + length < textEnd ? "..." : ""));
    }
}
