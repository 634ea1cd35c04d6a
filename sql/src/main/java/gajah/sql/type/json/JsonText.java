package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.BinaryText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stretch of valid JSON text, without white space around it. Its parts keep their spelling and duplicate keys. */
public final class JsonText implements JsonNode {
    private static final long ONES = 0x0101_0101_0101_0101L;

    private final byte[] text;
    private final int start;
    private final int end;

    private JsonText(byte[] text, int start, int end) {
        this.text = text;
        this.start = start;
        this.end = end;
    }

    public static JsonText of(byte[] text) {
        int start = 0;
        int end = text.length;
        while (Ascii.isSpace(text[start])) {
            start++;
        }
        while (Ascii.isSpace(text[end - 1])) {
            end--;
        }
        return new JsonText(text, start, end);
    }

    public static void quote(byte[] string, ByteSink out) {
        quote(string, 0, string.length, out);
    }

    public static void quote(byte[] string, int from, int to, ByteSink out) {
        out.put('"');
        int copied = from;
        for (int at = plainEnd(string, from, to); at < to; at = plainEnd(string, copied, to)) {
            out.put(string, copied, at - copied).put('\\');
            copied = at + 1;
            int named = JsonParser.ESCAPED.indexOf(string[at]);
            if (named >= 0) {
                out.put(JsonParser.ESCAPE_LETTERS.charAt(named));
            } else {
                BinaryText.appendHex(string, at, 1, out.putUtf8("u00"));
            }
        }
        out.put(string, copied, to - copied).put('"');
    }

    /** Makes a string of what has been written from the offset on, which follows an opening quote. */
    public static void closeQuote(int start, ByteSink out) {
        if (plainEnd(out.array(), start, out.length()) == out.length()) {
            out.put('"');
        } else {
            byte[] string = HeapRoom.copyOfRange(out.array(), start, out.length());
            out.truncate(start - 1);
            quote(string, out);
        }
    }

    /** The offset of the first quote, backslash or control character, or else the end. */
    static int plainEnd(byte[] text, int from, int to) {
        int at = from;
        for (; at < to && at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLong(text, at);
            // A borrow can mark a byte wrongly only after one that it marks rightly.
            long borrows = (word - ' ' * ONES) | ((word ^ '"' * ONES) - ONES) | ((word ^ '\\' * ONES) - ONES);
            long found = borrows & ~word & ONES << 7;
            if (found != 0) {
                return Math.min(to, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
            }
        }
        while (at < to && (text[at] & 0xE0) != 0 && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return Math.min(at, to);
    }

    @Override
    public Kind kind() {
        return switch (text[start]) {
            case '{' -> Kind.OBJECT;
            case '[' -> Kind.ARRAY;
            case '"' -> Kind.STRING;
            case 't', 'f' -> Kind.BOOLEAN;
            case 'n' -> Kind.NULL;
            default -> Kind.NUMBER;
        };
    }

    @Override
    public List<JsonText> items() {
        List<JsonText> items = new ArrayList<>();
        for (int at = start + 1; at < end - 1; ) {
            if (separates(text[at])) {
                at++;
            } else {
                HeapRoom.requireForItem(items.size());
                items.add(new JsonText(text, at, endOfItem(at)));
                at = items.getLast().end;
            }
        }
        return items;
    }

    private static boolean separates(byte c) {
        return c == ',' || c == ':' || Ascii.isSpace(c);
    }

    private int endOfItem(int from) {
        int depth = 0;
        for (int at = from; ; at++) {
            byte c = text[at];
            if (c == '"') {
                at = plainEnd(text, at + 1, end);
                while (text[at] != '"') {
                    at = plainEnd(text, at + 2, end);
                }
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}' ? --depth < 0 : depth == 0 && separates(c)) {
                return at;
            }
        }
    }

    @Override
    public @Nullable JsonNode field(byte[] key) {
        return searchField(key, value -> value);
    }

    /** What the search finds in the key's value. Of duplicate keys, the last where it finds something counts. */
    public @Nullable JsonNode searchField(byte[] key, Function<JsonNode, @Nullable JsonNode> search) {
        List<JsonText> items = kind() == Kind.OBJECT ? items() : List.of();
        JsonNode found = null;
        for (int i = items.size() - 2; i >= 0 && found == null; i -= 2) {
            if (Arrays.equals(items.get(i).string(), key)) {
                found = search.apply(items.get(i + 1));
            }
        }
        return found;
    }

    @Override
    public byte[] string() {
        return JsonParser.unquote(text, start, end);
    }

    @Override
    public void format(ByteSink out) {
        out.put(text, start, end - start);
    }

    @Override
    public byte[] toValue() {
        return HeapRoom.copyOfRange(text, start, end);
    }
}
