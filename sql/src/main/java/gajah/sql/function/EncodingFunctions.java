package gajah.sql.function;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.routine.Builtin;
import gajah.sql.type.Ascii;
import gajah.sql.type.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Text to and from bytes in UTF-8 or a single-byte encoding. */
public final class EncodingFunctions {
    private EncodingFunctions() {}

    /** Case and punctuation in the name do not count. SQL_ASCII means no conversion. */
    private static Charset charset(String encoding) {
        String name = Ascii.toLower(encoding).replaceAll("[^a-z0-9]", "");
        String javaName = switch (name) {
            case "utf8", "unicode", "sqlascii" -> "UTF-8";
            case "latin1", "latin2", "latin3", "latin4" -> "ISO-8859-" + name.charAt(5);
            case "latin5" -> "ISO-8859-9";
            case "latin7" -> "ISO-8859-13";
            case "latin9" -> "ISO-8859-15";
            case "koi8", "koi8r" -> "KOI8-R";
            case "koi8u" -> "KOI8-U";
            default ->
                name.replaceFirst("^iso8859(\\d+)$", "ISO-8859-$1")
                        .replaceFirst("^win(?:dows)?(125\\d)$", "windows-$1");
        };
        if (javaName.equals(name) || !Charset.isSupported(javaName)) {
            throw DatabaseException.unsupported("encoding \"" + encoding + "\"");
        }
        return Charset.forName(javaName);
    }

    @Builtin(value = "convert_from(bytea, name)", volatility = STABLE)
    public static byte[] decode(byte[] bytes, String encoding) {
        Charset charset = charset(encoding);
        try {
            byte[] text = charset.equals(StandardCharsets.UTF_8)
                    ? bytes
                    : Utf8.encode(
                            charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            Utf8.validate(text, 0, text.length);
            return text;
        } catch (CharacterCodingException e) {
            throw untranslatable(encoding, "UTF8");
        }
    }

    @Builtin(value = "convert_to(text, name) -> bytea", volatility = STABLE)
    public static byte[] encode(String text, String encoding) {
        Charset charset = charset(encoding);
        if (!charset.newEncoder().canEncode(text)) {
            throw untranslatable("UTF8", encoding);
        }
        return text.getBytes(charset);
    }

    @Builtin(value = "convert(bytea, name, name) -> bytea", volatility = STABLE)
    public static byte[] convert(byte[] bytes, String source, String target) {
        return encode(Utf8.decode(decode(bytes, source)), target);
    }

    @Builtin(value = "length(bytea, name)", volatility = STABLE)
    public static int length(byte[] bytes, String encoding) {
        return TextFunctions.length(decode(bytes, encoding));
    }

    private static DatabaseException untranslatable(String source, String target) {
        return new DatabaseException(
                SqlState.UNTRANSLATABLE_CHARACTER,
                "a character in encoding \"" + source + "\" has no equivalent in encoding \"" + target + "\"");
    }
}
