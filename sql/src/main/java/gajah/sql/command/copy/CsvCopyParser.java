package gajah.sql.command.copy;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import java.util.List;

/** COPY's CSV format. Quotes may open and close anywhere in a field, and only an unquoted field can be NULL. */
final class CsvCopyParser extends LineCopyParser {
    private final boolean[] forceNull;
    private final boolean[] forceNotNull;

    CsvCopyParser(Context context, Table table, List<Integer> columns, CopyOptions options) {
        super(context, table, columns, options);
        special[options.quote] = true;
        forceNull = options.listed("force_null", names);
        forceNotNull = options.listed("force_not_null", names);
    }

    @Override
    int split() {
        byte[] bytes = data;
        for (int position = at; position < end; position++) {
            byte next = bytes[position];
            if (!special[next & 0xFF]) {
                continue;
            }
            if (next == options.delimiter) {
                endField(position);
            } else if (next == options.quote) {
                encoded = true;
                position = closingQuote(position + 1);
            } else if (next == '\n' || next == '\r') {
                return position;
            } else {
                ascii = false;
            }
        }
        return last ? end : INCOMPLETE;
    }

    /** The end of the data if the quote does not close before that. */
    private int closingQuote(int start) {
        for (int position = start; position < end; position++) {
            if (isEscapeAt(position, end)) {
                position++;
            } else if (data[position] == options.quote) {
                return position;
            } else if (data[position] <= 0) {
                ascii = false;
            }
        }
        if (last) {
            throw malformed("unterminated CSV quoted field");
        }
        return end;
    }

    private boolean isEscapeAt(int position, int limit) {
        return data[position] == options.escape
                && position + 1 < limit
                && (data[position + 1] == options.quote || data[position + 1] == options.escape);
    }

    @Override
    int decode(int field, int start, int fieldEnd) {
        int valueEnd = encoded ? unquote(start, fieldEnd) : fieldEnd;
        if (!isNullText(start, valueEnd)) {
            return valueEnd;
        }
        boolean wasQuoted = valueEnd != fieldEnd;
        boolean forced = field >= 0 && (wasQuoted ? forceNull : forceNotNull)[field];
        return wasQuoted == forced ? NULL : valueEnd;
    }

    private int unquote(int start, int fieldEnd) {
        int written = start;
        boolean quoted = false;
        for (int read = start; read < fieldEnd; read++) {
            if (quoted && isEscapeAt(read, fieldEnd)) {
                data[written++] = data[++read];
            } else if (data[read] == options.quote) {
                quoted = !quoted;
            } else {
                data[written++] = data[read];
            }
        }
        return written;
    }
}
