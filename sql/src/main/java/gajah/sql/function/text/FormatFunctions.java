package gajah.sql.function.text;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Building text from values of any type, and quoting it for SQL. */
public final class FormatFunctions {
    private static final byte[] BACKSLASH = {'\\'};

    private FormatFunctions() {}

    @Builtin("concat(variadic any)")
    public static byte[] concat(Environment environment, Arguments values) {
        return concatWithSeparator(environment, Bytes.EMPTY, values);
    }

    @Builtin("concat_ws(text, variadic any)")
    public static byte[] concatWithSeparator(Environment environment, byte[] separator, Arguments values) {
        ByteSink out = new ByteSink();
        int separatorLength = 0;
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                values.format(i, environment, out.put(separator, 0, separatorLength));
                separatorLength = separator.length;
            }
        }
        return out.toByteArray();
    }

    @Builtin("format")
    public static byte[] format(Environment environment, byte[] template) {
        return format(environment, template, Arguments.none());
    }

    @Builtin("format(text, variadic any)")
    public static byte[] format(Environment environment, byte[] template, Arguments values) {
        return new FormatTemplate(template, values, environment).fill();
    }

    @Builtin("quote_ident")
    public static String quoteIdentifier(String name) {
        return Keywords.quoteIdentifier(name);
    }

    /** The result reads the same whatever {@code standard_conforming_strings} is. */
    @Builtin("quote_literal")
    public static byte[] quoteLiteral(byte[] text) {
        ByteSink out = new ByteSink(text.length + 3);
        if (TextFunctions.indexOf(text, BACKSLASH, 0) >= 0) {
            out.put('E');
        }
        out.put('\'');
        int copied = 0;
        for (int at = 0; at < text.length; at++) {
            if (text[at] == '\'' || text[at] == '\\') {
                // The next run starts with it again.
                out.put(text, copied, at + 1 - copied);
                copied = at;
            }
        }
        return out.put(text, copied, text.length - copied).put('\'').toByteArray();
    }

    @Builtin("quote_literal(anyelement)")
    public static byte[] quoteValue(Environment environment, CallTypes types, Object value) {
        return quoteLiteral(TextOperators.castToText(value, types.argument(0), environment));
    }

    @Builtin("quote_nullable")
    public static byte[] quoteNullable(byte @Nullable [] text) {
        return text == null ? Utf8.encode("NULL") : quoteLiteral(text);
    }

    @Builtin("quote_nullable(anyelement)")
    public static byte[] quoteNullableValue(Environment environment, CallTypes types, @Nullable Object value) {
        return value == null ? Utf8.encode("NULL") : quoteValue(environment, types, value);
    }
}
