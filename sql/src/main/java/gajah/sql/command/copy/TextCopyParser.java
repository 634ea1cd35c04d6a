package gajah.sql.command.copy;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.codec.Utf8;
import java.util.List;

/** COPY's text format, in which a backslash escapes. */
final class TextCopyParser extends LineCopyParser {
    TextCopyParser(Context context, Table table, List<Integer> columns, CopyOptions options) {
        super(context, table, columns, options);
        special['\\'] = true;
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
            } else if (next == '\n' || next == '\r') {
                return position;
            } else if (next != '\\') {
                ascii = false;
            } else if (++position < end) {
                if (bytes[position] == '.') {
                    return endMarker(position + 1);
                }
                encoded = true;
                ascii &= bytes[position] > 0;
            }
        }
        return last ? end : INCOMPLETE;
    }

    private int endMarker(int markerEnd) {
        if (markerEnd == end && !last) {
            return INCOMPLETE;
        }
        if (markerEnd != at + 2 || (markerEnd < end && data[markerEnd] != '\n' && data[markerEnd] != '\r')) {
            throw malformed("end-of-copy marker is not alone on its line");
        }
        finished = true;
        return end;
    }

    @Override
    int decode(int field, int start, int fieldEnd) {
        if (isNullText(start, fieldEnd)) {
            return NULL;
        }
        return encoded ? unescape(start, fieldEnd) : fieldEnd;
    }

    private int unescape(int start, int fieldEnd) {
        int written = start;
        boolean madeAscii = true;
        for (int read = start; read < fieldEnd; ) {
            int next = data[read++];
            if (next == '\\' && read < fieldEnd) {
                boolean hex = data[read] == 'x' && read + 1 < fieldEnd && Character.digit(data[read + 1], 16) >= 0;
                if (hex || Character.digit(data[read], 8) >= 0) {
                    int radix = hex ? 16 : 8;
                    // Three octal digits, or the x and two hexadecimal ones.
                    int limit = Math.min(fieldEnd, read + 3);
                    next = 0;
                    for (read += hex ? 1 : 0; read < limit && Character.digit(data[read], radix) >= 0; read++) {
                        next = next * radix + Character.digit(data[read], radix);
                    }
                    madeAscii &= (byte) next > 0;
                } else {
                    next = escaped(data[read++]);
                }
            }
            data[written++] = (byte) next;
        }
        if (!madeAscii) {
            Utf8.validate(data, start, written - start);
        }
        return written;
    }

    private static int escaped(byte letter) {
        int control = CopyOut.CONTROL_LETTERS.indexOf(letter);
        return control < 0 ? letter : '\b' + control;
    }
}
