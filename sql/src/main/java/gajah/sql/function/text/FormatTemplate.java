package gajah.sql.function.text;

import gajah.sql.routine.Arguments;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        byte[] text = Utf8.encode(convert(argument(position), kind));
        if (width == Integer.MIN_VALUE) {
            throw numberOutOfRange();
        }
        byte[] padding = TextFunctions.repeat(new byte[] {' '}, Math.abs(width) - TextFunctions.length(text));
        if (alignLeft || width < 0) {
            out.put(text).put(padding);
        } else {
            out.put(padding).put(text);
        }
    }

    private static String convert(@Nullable String value, byte kind) {
        if (kind != 'I') {
            return kind == 'L' ? FormatFunctions.quoteNullable(value) : Objects.toString(value, "");
        }
        if (value == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
        }
        return FormatFunctions.quoteIdentifier(value);
    }

    private int widthArgument() {
        int position = position();
        if (position == ABSENT && Ascii.isDigit(peek())) {
            throw DataErrors.invalidParameter("width argument position must be ended by \"$\"");
        }
        String width = argument(position);
        return width == null ? 0 : ((Long) Types.INT4.parseBoxed(width, Type.NO_TYPMOD, environment)).intValue();
    }

    private @Nullable String argument(int position) {
        used = position == ABSENT ? used + 1 : position;
        if (used > values.count()) {
            throw DataErrors.invalidParameter("too few arguments for format()");
        }
        Object value = values.boxed(used - 1);
        return value == null ? null : values.type(used - 1).formatBoxed(value, environment);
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
