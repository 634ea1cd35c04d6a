package gajah.sql.function.text;

import gajah.sql.routine.Arguments;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** One run of {@code format}, whose specifiers are {@code %[position$][-][width | * | *position$](s | I | L)}. */
final class FormatTemplate {
    private static final int ABSENT = -1;

    private final byte[] template;
    private final Arguments values;
    private final Environment environment;
    private final ByteSink out = new ByteSink();
    private int at;
    /** The argument that was used last, counted from 1. */
    private int used;

    FormatTemplate(byte[] template, Arguments values, Environment environment) {
        this.template = template;
        this.values = values;
        this.environment = environment;
    }

    byte[] fill() {
        while (at < template.length) {
            byte next = template[at++];
            if (next != '%' || accept('%')) {
                out.put(next);
            } else {
                specifier();
            }
        }
        return out.toByteArray();
    }

    private void specifier() {
        int position = position();
        boolean alignLeft = false;
        while (accept('-')) {
            alignLeft = true;
        }
        int width = accept('*') ? widthArgument() : Math.max(0, number());
        byte kind = peek();
        if (kind != 's' && kind != 'I' && kind != 'L') {
            throw misuse("unrecognized format() type specifier \"" + Character.toString(Utf8.codePointAt(template, at))
                    + "\"");
        }
        at++;
        int start = out.length();
        write(argument(position), kind);
        if (width == Integer.MIN_VALUE) {
            throw numberOutOfRange();
        }
        int length = out.length() - start;
        int missing = width == 0 ? 0 : Math.abs(width) - Utf8.characters(out.array(), start, length);
        if (missing > 0) {
            out.putRepeated(' ', missing);
            if (!alignLeft && width > 0) {
                System.arraycopy(out.array(), start, out.array(), start + missing, length);
                Arrays.fill(out.array(), start, start + missing, (byte) ' ');
            }
        }
    }

    private void write(int index, byte kind) {
        if (values.isNull(index)) {
            if (kind == 'I') {
                throw new DatabaseException(
                        SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
            }
            out.putUtf8(kind == 'L' ? "NULL" : "");
        } else if (kind == 's') {
            values.format(index, environment, out);
        } else if (kind == 'L') {
            out.put(FormatFunctions.quoteLiteral(textOf(index)));
        } else {
            out.putUtf8(FormatFunctions.quoteIdentifier(Utf8.decode(textOf(index))));
        }
    }

    private byte[] textOf(int index) {
        int start = out.length();
        values.format(index, environment, out);
        byte[] text = HeapRoom.copyOfRange(out.array(), start, out.length());
        out.truncate(start);
        return text;
    }

    private int widthArgument() {
        int position = position();
        if (position == ABSENT && Ascii.isDigit(peek())) {
            throw DataErrors.invalidParameter("width argument position must be ended by \"$\"");
        }
        int index = argument(position);
        return values.isNull(index)
                ? 0
                : ((Long) Types.INT4.parseBoxed(textOf(index), Type.NO_TYPMOD, environment)).intValue();
    }

    /** Returns its index. */
    private int argument(int position) {
        used = position == ABSENT ? used + 1 : position;
        if (used > values.count()) {
            throw DataErrors.invalidParameter("too few arguments for format()");
        }
        return used - 1;
    }

    /** Reads a number only if a dollar sign follows it. */
    private int position() {
        int start = at;
        int number = number();
        if (number == ABSENT || !accept('$')) {
            at = start;
            return ABSENT;
        }
        if (number == 0) {
            throw DataErrors.invalidParameter("format specifies argument 0, but arguments are numbered from 1");
        }
        return number;
    }

    private int number() {
        long number = ABSENT;
        while (Ascii.isDigit(peek())) {
            number = Math.max(number, 0) * 10 + (template[at++] - '0');
            if (number > Integer.MAX_VALUE) {
                throw numberOutOfRange();
            }
        }
        return (int) number;
    }

    private boolean accept(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private byte peek() {
        if (at == template.length) {
            throw misuse("unterminated format() type specifier");
        }
        return template[at];
    }

    private static DatabaseException misuse(String message) {
        return DataErrors.invalidParameter(message).hint("For a single \"%\" use \"%%\".");
    }

    private static DatabaseException numberOutOfRange() {
        return DataErrors.outOfRange("number is out of range");
    }
}
