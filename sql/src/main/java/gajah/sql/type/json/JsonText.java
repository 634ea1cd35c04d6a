package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.BinaryText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of valid JSON text, without white space around it. Its parts keep their spelling and duplicate keys. */
public final class JsonText implements JsonNode {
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
        for (int at = from; at < to; at++) {
            byte c = string[at];
            if ((c & 0xE0) == 0 || c == '"' || c == '\\') {
                out.put(string, copied, at - copied).put('\\');
                copied = at + 1;
                int named = JsonParser.ESCAPED.indexOf(c);
                if (named >= 0) {
                    out.put(JsonParser.ESCAPE_LETTERS.charAt(named));
                } else {
                    BinaryText.appendHex(string, at, 1, out.putUtf8("u00"));
                }
            }
        }
        out.put(string, copied, to - copied).put('"');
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
                for (at++; text[at] != '"'; at++) {
                    at += text[at] == '\\' ? 1 : 0;
                }
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}' ? --depth < 0 : depth == 0 && separates(c)) {
                return at;
            }
        }
    }

    @Override
    public @Nullable JsonText field(byte[] key) {
        List<JsonText> items = kind() == Kind.OBJECT ? items() : List.of();
        for (int i = items.size() - 2; i >= 0; i -= 2) {
            if (Arrays.equals(items.get(i).string(), key)) {
                return items.get(i + 1);
            }
        }
        return null;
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
