package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;

/**
 * Quotes the text of an array's element, a row's field or a range's bound, where it could be misread. The item has just
 * been written, from the offset on.
 */
final class ItemText {
    private static final int IN_ARRAY = 1;
    private static final int IN_ROW = 2;
    private static final int IN_RANGE = 4;
    private static final int ESCAPED = 8;

    /** For each byte, where it calls for quotes. */
    private static final byte[] SPECIAL = new byte[256];

    static {
        for (int c = 0; c < 0x80; c++) {
            int everywhere = c == '"' || c == '\\' ? -1 : c == ',' || Ascii.isSpace(c) ? ~ESCAPED : 0;
            SPECIAL[c] = (byte) (everywhere
                    | (c == '{' || c == '}' ? IN_ARRAY : 0)
                    | (c == '(' || c == ')' ? IN_ROW | IN_RANGE : 0)
                    | (c == '[' || c == ']' ? IN_RANGE : 0));
        }
    }

    private ItemText() {}

    static boolean isSpecialInArray(byte c) {
        return (SPECIAL[c & 0xFF] & IN_ARRAY) != 0;
    }

    static boolean isNullWord(byte[] text, int from, int to) {
        return to - from == 4
                && (text[from] | 0x20) == 'n'
                && (text[from + 1] | 0x20) == 'u'
                && (text[from + 2] | 0x20) == 'l'
                && (text[from + 3] | 0x20) == 'l';
    }

    static void quoteElement(int start, ByteSink out) {
        quote(start, isNullWord(out.array(), start, out.length()), IN_ARRAY, '\\', out);
    }

    static void quoteField(int start, ByteSink out) {
        quote(start, false, IN_ROW, '"', out);
    }

    static void quoteBound(int start, ByteSink out) {
        quote(start, false, IN_RANGE, '"', out);
    }

    private static void quote(int start, boolean always, int place, char beforeQuote, ByteSink out) {
        byte[] text = out.array();
        int end = out.length();
        int found = 0;
        for (int at = start; at < end; at++) {
            found |= SPECIAL[text[at] & 0xFF];
        }
        if (always || start == end || (found & place) != 0) {
            byte[] item = HeapRoom.copyOfRange(text, start, end);
            out.truncate(start);
            out.put('"');
            int copied = 0;
            for (int at = 0; (found & ESCAPED) != 0 && at < item.length; at++) {
                if (item[at] == '"' || item[at] == '\\') {
                    out.put(item, copied, at - copied).put(item[at] == '"' ? beforeQuote : '\\');
                    copied = at;
                }
            }
            out.put(item, copied, item.length - copied).put('"');
        }
    }
}
