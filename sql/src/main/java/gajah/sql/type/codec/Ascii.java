package gajah.sql.type.codec;

/** The character classes of input syntax, which are ASCII's whatever the text holds. */
public final class Ascii {
    private Ascii() {}

    public static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    public static boolean isLetter(int c) {
        return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    }

    /** The digit's value, or -1 if it is none in this radix. */
    public static int digit(int c, int radix) {
        return c > 0 && c < 0x80 ? Character.digit(c, radix) : -1;
    }

    public static int toLower(int c) {
        return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }

    public static String toLower(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) toLower(chars[i]);
        }
        return new String(chars);
    }

    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
