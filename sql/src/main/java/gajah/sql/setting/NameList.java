package gajah.sql.setting;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names inside a string, as in {@code search_path} or a {@code regclass} literal. */
public final class NameList {
    private NameList() {}

    /** Takes quoted names as they are, and lowers the ASCII letters of the others. Null if the text is malformed. */
    public static @Nullable List<String> split(String text, char separator) {
        List<String> names = new ArrayList<>();
        int at = skipSpace(text, 0);
        if (at == text.length()) {
            return List.of();
        }
        while (true) {
            StringBuilder name = new StringBuilder();
            at = text.startsWith("\"", at) ? readQuoted(text, at, name) : readPlain(text, at, separator, name);
            if (at < 0) {
                return null;
            }
            names.add(name.toString());
            at = skipSpace(text, at);
            if (at == text.length()) {
                return List.copyOf(names);
            }
            if (text.charAt(at) != separator) {
                return null;
            }
            at = skipSpace(text, at + 1);
        }
    }

    /** Returns where the name ends, or -1. */
    private static int readQuoted(String text, int openingQuote, StringBuilder name) {
        int start = openingQuote + 1;
        for (int quote = text.indexOf('"', start); quote >= 0; quote = text.indexOf('"', start)) {
            name.append(text, start, quote);
            if (!text.startsWith("\"", quote + 1)) {
                return quote + 1;
            }
            name.append('"');
            start = quote + 2;
        }
        return -1;
    }

    private static int readPlain(String text, int start, char separator, StringBuilder name) {
        int at = start;
        for (; at < text.length() && text.charAt(at) != separator && text.charAt(at) > ' '; at++) {
            char next = text.charAt(at);
            name.append(next >= 'A' && next <= 'Z' ? Character.toLowerCase(next) : next);
        }
        return at == start ? -1 : at;
    }

    private static int skipSpace(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }
}
