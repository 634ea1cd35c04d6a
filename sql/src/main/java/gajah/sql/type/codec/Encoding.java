package gajah.sql.type.codec;

import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's character encodings, in the order of their numbers. Stored text is UTF-8; the JDK converts the others.
 */
public enum Encoding {
    SQL_ASCII("UTF-8", 1, ""),
    EUC_JP("EUC-JP", 3, ""),
    EUC_CN("GB2312", 3, ""),
    EUC_KR("EUC-KR", 3, ""),
    EUC_TW("x-EUC-TW", 4, ""),
    EUC_JIS_2004("", 3, ""),
    UTF8("UTF-8", 4, "unicode"),
    MULE_INTERNAL("", 4, ""),
    LATIN1("ISO-8859-1", 1, "iso88591"),
    LATIN2("ISO-8859-2", 1, "iso88592"),
    LATIN3("ISO-8859-3", 1, "iso88593"),
    LATIN4("ISO-8859-4", 1, "iso88594"),
    LATIN5("ISO-8859-9", 1, "iso88599"),
    LATIN6("", 1, "iso885910"),
    LATIN7("ISO-8859-13", 1, "iso885913"),
    LATIN8("", 1, "iso885914"),
    LATIN9("ISO-8859-15", 1, "iso885915"),
    LATIN10("ISO-8859-16", 1, "iso885916"),
    WIN1256("windows-1256", 1, "windows1256"),
    WIN1258("windows-1258", 1, "windows1258"),
    WIN866("IBM866", 1, "windows866"),
    WIN874("x-windows-874", 1, "windows874"),
    KOI8R("KOI8-R", 1, "koi8"),
    WIN1251("windows-1251", 1, "windows1251"),
    WIN1252("windows-1252", 1, "windows1252"),
    ISO_8859_5("ISO-8859-5", 1, ""),
    ISO_8859_6("ISO-8859-6", 1, ""),
    ISO_8859_7("ISO-8859-7", 1, ""),
    ISO_8859_8("ISO-8859-8", 1, ""),
    WIN1250("windows-1250", 1, "windows1250"),
    WIN1253("windows-1253", 1, "windows1253"),
    WIN1254("windows-1254", 1, "windows1254"),
    WIN1255("windows-1255", 1, "windows1255"),
    WIN1257("windows-1257", 1, "windows1257"),
    KOI8U("KOI8-U", 1, ""),
    SJIS("windows-31j", 2, "shiftjis"),
    BIG5("Big5", 2, "win950"),
    GBK("GBK", 2, "win936"),
    UHC("x-windows-949", 2, "win949"),
    GB18030("GB18030", 4, ""),
    JOHAB("x-Johab", 3, ""),
    SHIFT_JIS_2004("x-SJIS_0213", 2, "");

    private final String javaName;
    private final int maxBytes;
    private final String alias;
    private final String letters = letters(name());

    Encoding(String javaName, int maxBytes, String alias) {
        this.javaName = javaName;
        this.maxBytes = maxBytes;
        this.alias = alias;
    }

    /** Case and punctuation do not count. */
    public static @Nullable Encoding named(String name) {
        String wanted = letters(name);
        for (Encoding encoding : values()) {
            if (!wanted.isEmpty() && (wanted.equals(encoding.letters) || wanted.equals(encoding.alias))) {
                return encoding;
            }
        }
        return null;
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        for (int at = 0; at < name.length(); at++) {
            if (Character.isLetterOrDigit(name.charAt(at))) {
                letters.append(name.charAt(at));
            }
        }
        return letters.toString().toLowerCase(Locale.ROOT);
    }

    public static @Nullable Encoding numbered(int number) {
        return number >= 0 && number < values().length ? values()[number] : null;
    }

    @SuppressWarnings("EnumOrdinal") // the order is PostgreSQL's, and fixed
    public int number() {
        return ordinal();
    }

    public int maxBytes() {
        return maxBytes;
    }

    /** False for UTF8, and for SQL_ASCII, which stands for no conversion. */
    public boolean converts() {
        return this != UTF8 && this != SQL_ASCII;
    }

    /** Fails with 0A000 for the few that the JDK lacks. */
    public Charset charset() {
        if (javaName.isEmpty() || !Charset.isSupported(javaName)) {
            throw DatabaseException.unsupported("conversion between " + this + " and UTF8");
        }
        return Charset.forName(javaName);
    }

    /** Valid UTF-8, with no zero byte. */
    public byte[] decode(byte[] bytes, int offset, int length) {
        ByteSink out = new ByteSink(length);
        decode(bytes, offset, length, true, out);
        Utf8.validate(out.array(), 0, out.length());
        return out.toByteArray();
    }

    /**
     * Appends the UTF-8 form. Returns how many bytes it took: unless they are the last, it leaves an incomplete
     * character.
     */
    public int decode(byte[] bytes, int offset, int length, boolean last, ByteSink out) {
        if (!converts()) {
            out.put(bytes, offset, length);
            return length;
        }
        CharsetDecoder decoder = charset().newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
        CharBuffer text = CharBuffer.allocate(length + 2);
        CoderResult result = decoder.decode(in, text, last);
        if (result.isError()) {
            String shown = shown(bytes, in.position(), result.length());
            throw result.isMalformed() && maxBytes > 1
                    ? new DatabaseException(
                            SqlState.CHARACTER_NOT_IN_REPERTOIRE,
                            "invalid byte sequence for encoding \"" + this + "\": " + shown)
                    : untranslatable(shown, this, UTF8);
        }
        out.putUtf8(text.flip().toString());
        return in.position() - offset;
    }

    /** Converts, in place, the UTF-8 text that the sink ends with. */
    public void encodeTail(ByteSink out, int start) {
        if (!converts()) {
            return;
        }
        CharBuffer text = CharBuffer.wrap(Utf8.decode(out.array(), start, out.length() - start));
        CharsetEncoder encoder = charset().newEncoder();
        ByteBuffer bytes = ByteBuffer.allocate(
                DataErrors.checkLength((long) Math.ceil(encoder.maxBytesPerChar()) * text.length()));
        if (encoder.encode(text, bytes, true).isError()) {
            byte[] character = Utf8.encode(Character.toString(Character.codePointAt(text, 0)));
            throw untranslatable(shown(character, 0, character.length), UTF8, this);
        }
        encoder.flush(bytes);
        out.truncate(start);
        out.put(bytes.array(), 0, bytes.position());
    }

    private static String shown(byte[] bytes, int offset, int length) {
        return HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes, offset, offset + length);
    }

    private static DatabaseException untranslatable(String shown, Encoding source, Encoding target) {
        return new DatabaseException(
                SqlState.UNTRANSLATABLE_CHARACTER,
                "character with byte sequence " + shown + " in encoding \"" + source
                        + "\" has no equivalent in encoding \"" + target + "\"");
    }
}
