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
    public static String quoteLiteral(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("'", "''").replace("\\", "\\\\") + "'";
    }

    @Builtin("quote_literal(anyelement)")
    public static String quoteValue(Environment environment, CallTypes types, Object value) {
        return quoteLiteral(Utf8.decode(TextOperators.castToText(value, types.argument(0), environment)));
    }

    @Builtin("quote_nullable")
    public static String quoteNullable(@Nullable String text) {
        return text == null ? "NULL" : quoteLiteral(text);
    }

    @Builtin("quote_nullable(anyelement)")
    public static String quoteNullableValue(Environment environment, CallTypes types, @Nullable Object value) {
        return value == null ? "NULL" : quoteValue(environment, types, value);
    }
}
