package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.storage.bytes.ByteSink;

/** Quotes the text of an array's element, a row's field or a range's bound, where it could be misread. */
final class ItemText {
    private ItemText() {}

    static void appendElement(ByteSink item, ByteSink out) {
        append(item, ArrayParser.isNullWord(item) || needsQuotes(item, "\"\\{},"), '\\', out);
    }

    static void appendField(ByteSink item, ByteSink out) {
        append(item, needsQuotes(item, "\"\\(),"), '"', out);
    }

    static void appendBound(ByteSink item, ByteSink out) {
        append(item, needsQuotes(item, "\"\\()[],"), '"', out);
    }

    private static boolean needsQuotes(ByteSink item, String special) {
        byte[] text = item.array();
        for (int i = 0; i < item.length(); i++) {
            if (special.indexOf(text[i]) >= 0 || Ascii.isSpace(text[i])) {
                return true;
            }
        }
        return item.length() == 0;
    }

    private static void append(ByteSink item, boolean quoted, char beforeQuote, ByteSink out) {
        byte[] text = item.array();
        if (!quoted) {
            out.put(text, 0, item.length());
            return;
        }
        out.put('"');
        for (int i = 0; i < item.length(); i++) {
            if (text[i] == '"' || text[i] == '\\') {
                out.put(text[i] == '"' ? beforeQuote : '\\');
            }
            out.put(text[i]);
        }
        out.put('"');
    }
}
