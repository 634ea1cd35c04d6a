package gajah.sql.search;

import gajah.sql.search.Token.Kind;
import gajah.sql.type.Environment;
import gajah.sql.type.codec.Ascii;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts text into tokens as PostgreSQL's default parser does. Each {@code ...End} method gives -1 if there is no such
 * thing.
 */
final class Tokenizer {
    private final int[] text;
    private final List<Token> tokens = new ArrayList<>();
    private final Environment environment;
    private int start;

    /** Inside a script or a style sheet, all is blank. */
    private boolean hidden;

    /**
     * No host name or address begins before this, which spares a long run of words from being searched again for each.
     */
    private int noHostBefore;

    /** The same for a path that begins with a slash, and for a comment. */
    private int noPathBefore;

    private boolean noCommentEnds;

    private Tokenizer(String text, Environment environment) {
        this.text = text.codePoints().toArray();
        this.environment = environment;
    }

    static List<Token> split(String text, Environment environment) {
        Tokenizer tokenizer = new Tokenizer(text, environment);
        while (tokenizer.start < tokenizer.text.length) {
            tokenizer.next();
        }
        return tokenizer.tokens;
    }

    private void next() {
        environment.checkInterrupt();
        int first = at(start);
        if ((first == '<' && take(Kind.TAG, tagEnd())) || (!hidden && takeText(first))) {
            return;
        }
        int end = start + 1;
        while (end < text.length && at(end) != '<' && (hidden || !(isIn(end, "-+&/") || isAlphanumeric(end)))) {
            end++;
        }
        take(Kind.BLANK, end);
    }

    private boolean takeText(int first) {
        return switch (first) {
            case '-', '+' -> isDigit(start + 1) && takeNumber(start + 1);
            case '&' -> take(Kind.ENTITY, entityEnd());
            case '~', '.' -> take(Kind.FILE, fileEnd(start));
            case '/' -> start >= noPathBefore && take(Kind.FILE, fileEnd(start));
            default -> isDigit(start) ? takeNumber(start) : isLetter(start) && takeWord();
        };
    }

    private boolean take(Kind kind, int end) {
        if (end >= 0) {
            tokens.add(new Token(kind, new String(text, start, end - start)));
            start = end;
        }
        return end >= 0;
    }

    private boolean takeNumber(int from) {
        boolean signed = from > start;
        int end = digitsEnd(from);
        if (take(Kind.SFLOAT, exponentEnd(end)) || (!signed && takeAddress())) {
            return true;
        }
        if (at(end) == '.' && isDigit(end + 1)) {
            int fraction = digitsEnd(end + 1);
            int version = fraction;
            while (at(version) == '.' && isDigit(version + 1)) {
                version = digitsEnd(version + 1);
            }
            if (version > fraction) {
                return signed ? take(Kind.BLANK, from) : take(Kind.VERSION, version);
            }
            return take(Kind.SFLOAT, exponentEnd(fraction)) || take(Kind.FLOAT, fraction);
        }
        if (signed) {
            return take(Kind.INT, end);
        }
        return isLetter(end) || isMark(end)
                ? takeWord()
                : (at(end) == '/' && take(Kind.FILE, fileEnd(end))) || take(Kind.UINT, end);
    }

    private int exponentEnd(int from) {
        int digits = from + (isIn(from + 1, "+-") ? 2 : 1);
        return isIn(from, "eE") && isDigit(digits) ? digitsEnd(digits) : -1;
    }

    private boolean takeWord() {
        if (isAsciiLetter(start) && takeAddress()) {
            return true;
        }
        int end = wordEnd(start);
        Kind kind = classify(start, end, Kind.ASCIIWORD, Kind.WORD, Kind.NUMWORD);
        if (kind != Kind.WORD) {
            if ((at(end) == '@' && take(Kind.EMAIL, hostEnd(end + 1)))
                    || (at(end) == '/' && take(Kind.FILE, fileEnd(end)))
                    || (at(end) == '.' && isFileStart(end + 1) && take(Kind.FILE, fileEnd(end + 1)))
                    || (kind == Kind.ASCIIWORD && has(end, "://") && take(Kind.PROTOCOL, end + 3))) {
                return true;
            }
        }
        int whole = end;
        while (at(whole) == '-' && isPart(whole + 1)) {
            whole = wordEnd(whole + 1);
        }
        if (whole == end) {
            return take(kind, end);
        }
        tokens.add(new Token(
                classify(start, whole, Kind.ASCIIHWORD, Kind.HWORD, Kind.NUMHWORD),
                new String(text, start, whole - start)));
        while (start < whole) {
            int part = wordEnd(start);
            take(classify(start, part, Kind.HWORD_ASCIIPART, Kind.HWORD_PART, Kind.HWORD_NUMPART), part);
            if (at(part) == '-' && (isAlphanumeric(part + 1) || isMark(part + 1))) {
                take(Kind.BLANK, part + 1);
            }
        }
        return true;
    }

    /** A part of a hyphenated word is more than digits. */
    private boolean isPart(int from) {
        int afterDigits = digitsEnd(from);
        return isLetter(afterDigits) || (afterDigits > from && isMark(afterDigits));
    }

    private int wordEnd(int from) {
        int end = from;
        while (isAlphanumeric(end) || isMark(end)) {
            end++;
        }
        return end;
    }

    private Kind classify(int from, int to, Kind ascii, Kind letters, Kind withDigits) {
        Kind kind = ascii;
        for (int i = from; i < to; i++) {
            if (isDigit(i)) {
                return withDigits;
            }
            kind = text[i] > Byte.MAX_VALUE ? letters : kind;
        }
        return kind;
    }

    private boolean takeAddress() {
        if (start < noHostBefore) {
            return false;
        }
        int run = labelsEnd(start);
        if (at(run) == '@' && take(Kind.EMAIL, hostEnd(run + 1))) {
            return true;
        }
        int host = hostEnd(start);
        if (host < 0) {
            noHostBefore = run;
            return false;
        }
        int path = host;
        while (at(host) == '/' && at(path) > ' ' && at(path) < Byte.MAX_VALUE && !isIn(path, "\"<>\\^`{|}")) {
            path++;
        }
        if (path <= host + 1) {
            return take(Kind.HOST, host);
        }
        tokens.add(new Token(Kind.URL, new String(text, start, path - start)));
        return take(Kind.HOST, host) && take(Kind.URL_PATH, path);
    }

    private int labelsEnd(int from) {
        int end = from;
        while (isAsciiAlphanumeric(end) || (end > from && isIn(end, ".-_") && isAsciiAlphanumeric(end + 1))) {
            end++;
        }
        return end;
    }

    /** A host ends with a dot and two or more letters, and perhaps a port. */
    private int hostEnd(int from) {
        int host = -1;
        for (int dot = from, run = labelsEnd(from); dot < run; dot++) {
            int end = dot + 1;
            while (text[dot] == '.' && isAsciiLetter(end)) {
                end++;
            }
            host = end > dot + 2 && !isDigit(end) ? end : host;
        }
        return host >= 0 && at(host) == ':' && isDigit(host + 1) ? digitsEnd(host + 1) : host;
    }

    /** Goes through names, and the slashes, dots and tildes that may come before them. */
    private int fileEnd(int from) {
        int end = -1;
        boolean afterSlash = false;
        for (int i = from; ; ) {
            boolean leading = afterSlash || i == start;
            if (isFileStart(i)) {
                while (isFileStart(i) || at(i) == '-' || (at(i) == '.' && isFileStart(i + 1))) {
                    i++;
                }
                end = i;
            } else if (leading && has(i, "..")) {
                i += 2;
                end = i == text.length || at(i) == '/' || Character.isWhitespace(at(i)) ? i : end;
            } else if (leading && isIn(i, "~.")) {
                i++;
                if (isFileStart(i) && (afterSlash || at(i - 1) == '~')) {
                    continue;
                }
            } else if (afterSlash) {
                return end;
            }
            if (at(i++) != '/') {
                return end;
            }
            noPathBefore = end < 0 ? i - 1 : 0;
            afterSlash = true;
        }
    }

    private boolean isFileStart(int i) {
        return isAsciiAlphanumeric(i) || at(i) == '_';
    }

    private int entityEnd() {
        int end = start + 1;
        if (at(end) == '#') {
            boolean hex = isIn(end + 1, "xX");
            int digits = end + (hex ? 2 : 1);
            end = digits;
            while (isDigit(end) || (hex && isIn(end, "abcdefABCDEF"))) {
                end++;
            }
            return end > digits && at(end) == ';' ? end + 1 : -1;
        }
        end = nameEnd(end);
        return end >= 0 && at(end) == ';' ? end + 1 : -1;
    }

    private int nameEnd(int from) {
        if (!isAsciiLetter(from) && !isIn(from, ":_")) {
            return -1;
        }
        int end = from;
        while (isAlphanumeric(end) || isIn(end, ":_.-")) {
            end++;
        }
        return end;
    }

    private int tagEnd() {
        if (has(start, "<!--")) {
            int end = noCommentEnds ? text.length : start + "<!--".length();
            while (end < text.length && !has(end, "-->")) {
                end++;
            }
            noCommentEnds = end == text.length;
            return noCommentEnds ? -1 : end + "-->".length();
        }
        if (has(start, "<?x") || has(start, "<!D") || has(start, "<!d")) {
            return attributesEnd(start + 3);
        }
        boolean closing = at(start + 1) == '/';
        int name = start + (closing ? 2 : 1);
        int end = closing && !isAsciiLetter(name) ? -1 : nameEnd(name);
        if (end < 0 || !(at(end) == '>' || Character.isWhitespace(at(end)))) {
            return end >= 0 && has(end, "/>") ? end + 2 : -1;
        }
        String element = new String(text, name, end - name);
        if (element.equalsIgnoreCase("script") || element.equalsIgnoreCase("style")) {
            hidden = !closing;
        }
        return attributesEnd(end);
    }

    private int attributesEnd(int from) {
        int quote = 0;
        for (int i = from; i < text.length; i++) {
            if (quote != 0) {
                quote = text[i] == quote ? 0 : quote;
                i += text[i] == '\\' ? 1 : 0;
            } else if (isIn(i, "'\"")) {
                quote = text[i];
            } else if (!isAsciiAlphanumeric(i) && !isIn(i, "=-_#/:.&?%~") && !Character.isWhitespace(text[i])) {
                return text[i] == '>' ? i + 1 : -1;
            }
        }
        return -1;
    }

    private int digitsEnd(int from) {
        int end = from;
        while (isDigit(end)) {
            end++;
        }
        return end;
    }

    private int at(int i) {
        return i < text.length ? text[i] : 0;
    }

    private boolean has(int from, String ascii) {
        for (int i = 0; i < ascii.length(); i++) {
            if (at(from + i) != ascii.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private boolean isIn(int i, String characters) {
        return characters.indexOf(at(i)) >= 0;
    }

    private boolean isDigit(int i) {
        return Ascii.isDigit(at(i));
    }

    private boolean isLetter(int i) {
        return Character.isAlphabetic(at(i));
    }

    private boolean isAsciiLetter(int i) {
        return at(i) <= Byte.MAX_VALUE && isLetter(i);
    }

    private boolean isAlphanumeric(int i) {
        return isLetter(i) || isDigit(i);
    }

    private boolean isAsciiAlphanumeric(int i) {
        return isAsciiLetter(i) || isDigit(i);
    }

    /** A mark goes with the letter before it. */
    private boolean isMark(int i) {
        int type = Character.getType(at(i));
        return type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }
}
