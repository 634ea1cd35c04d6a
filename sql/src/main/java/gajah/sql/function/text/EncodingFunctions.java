package gajah.sql.function.text;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Encoding;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.text.Normalizer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Text to and from bytes in other encodings. */
public final class EncodingFunctions {
    private EncodingFunctions() {}

    private static Encoding named(String name, String role) {
        Encoding encoding = Encoding.named(name);
        if (encoding == null) {
            throw DataErrors.invalidParameter("invalid " + role + "encoding name \"" + name + "\"");
        }
        return encoding;
    }

    @Builtin(value = "convert_from(bytea, name)", volatility = STABLE)
    public static byte[] decode(byte[] bytes, String encoding) {
        return named(encoding, "source ").decode(bytes, 0, bytes.length);
    }

    @Builtin(value = "convert_to(text, name) -> bytea", volatility = STABLE)
    public static byte[] encode(byte[] text, String encoding) {
        ByteSink out = new ByteSink(text.length).put(text);
        named(encoding, "destination ").encodeTail(out, 0);
        return out.toByteArray();
    }

    @Builtin(value = "convert(bytea, name, name) -> bytea", volatility = STABLE)
    public static byte[] convert(byte[] bytes, String source, String target) {
        Encoding to = named(target, "destination ");
        if (named(source, "source ") == Encoding.SQL_ASCII && to != Encoding.SQL_ASCII) {
            decode(bytes, target);
            return bytes;
        }
        byte[] text = decode(bytes, source);
        return to == Encoding.SQL_ASCII ? bytes : encode(text, target);
    }

    @Builtin(value = "length(bytea, name)", volatility = STABLE)
    public static int length(byte[] bytes, String encoding) {
        return named(encoding, "").maxBytes() == 1 ? bytes.length : TextFunctions.length(decode(bytes, encoding));
    }

    @Builtin(value = "pg_encoding_to_char(int4) -> name #1597", volatility = STABLE)
    public static String name(int number) {
        return Encoding.numbered(number) instanceof Encoding encoding ? encoding.name() : "";
    }

    /** -1 for a name that is not known. */
    @Builtin(value = "pg_char_to_encoding(name) #1264", volatility = STABLE)
    public static int number(String name) {
        return Encoding.named(name) instanceof Encoding encoding ? encoding.number() : -1;
    }

    @Builtin("pg_encoding_max_length #2319")
    public static @Nullable Integer maxLength(int number) {
        return Encoding.numbered(number) instanceof Encoding encoding ? encoding.maxBytes() : null;
    }

    @Builtin("to_ascii")
    public static String toAscii(byte[] text) {
        return toAscii(text, Encoding.UTF8.name());
    }

    @Builtin("to_ascii")
    public static String toAscii(byte[] text, int encoding) {
        return toAscii(text, name(encoding));
    }

    /** Takes the text's bytes to be in that encoding, and drops their accents. Any other character becomes a space. */
    @Builtin("to_ascii(text, name)")
    public static String toAscii(byte[] text, String name) {
        Encoding encoding = Encoding.named(name);
        if (encoding == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, name + " is not a valid encoding name");
        }
        if (!Set.of(Encoding.LATIN1, Encoding.LATIN2, Encoding.LATIN9, Encoding.WIN1250)
                .contains(encoding)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "encoding conversion from " + encoding + " to ASCII not supported");
        }
        StringBuilder result = new StringBuilder();
        for (char character : new String(text, encoding.charset()).toCharArray()) {
            char base = Normalizer.normalize(String.valueOf(character), Normalizer.Form.NFD)
                    .charAt(0);
            result.append(base < 0x80 ? base : ' ');
        }
        return result.toString();
    }
}
