package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;

/** Reads one array literal: optional bounds such as {@code [0:1]=}, then elements in nested braces. */
final class ArrayParser {
    private static final int END = -1;
    private static final int MOST_EXPECTED = 1 << 16;

    private final byte[] text;
    private final int start;
    private final int end;
    private final Type elementType;
    private final int typmod;
    private final Environment environment;
    private final ByteSink item = new ByteSink(0);
    /** -1 until the bounds or the first list of that depth tell. */
    private final int[] lengths = new int[ArrayValue.MAX_DIMENSIONS];

    private final int[] lowerBounds = new int[ArrayValue.MAX_DIMENSIONS];

    private int at;
    private int dimensions;
    private boolean dimensionsKnown;
    private boolean hasBounds;
    private Values elements;
    private int count;

    ArrayParser(byte[] text, int offset, int length, Type elementType, int typmod, Environment environment) {
        this.text = text;
        this.start = offset;
        this.end = offset + length;
        this.elementType = elementType;
        this.typmod = typmod;
        this.environment = environment;
        at = offset;
        // The elements are usually as many as the commas show.
        int commas = 0;
        for (int i = offset; i < end; i++) {
            commas += text[i] == ',' ? 1 : 0;
        }
        elements = new Values(Math.min(commas + 1, MOST_EXPECTED));
        Arrays.fill(lengths, -1);
        Arrays.fill(lowerBounds, 1);
    }

    ArrayValue parse() {
        while (acceptAfterSpace('[')) {
            bounds();
        }
        if (hasBounds && !acceptAfterSpace('=')) {
            throw malformed("Missing \"=\" after array dimensions.");
        }
        if (!acceptAfterSpace('{')) {
            throw malformed(
                    hasBounds
                            ? "Array contents must start with \"{\"."
                            : "Array value must start with \"{\" or dimension information.");
        }
        list(0);
        if (peekAfterSpace() != END) {
            throw malformed("Junk after closing right brace.");
        }
        return new ArrayValue(
                elementType,
                count == elements.size() ? elements : elements.resized(count),
                Arrays.copyOf(lengths, dimensions),
                Arrays.copyOf(lowerBounds, dimensions));
    }

    private void bounds() {
        checkDepth(dimensions);
        int lower = 1;
        if (peek() == ':') {
            throw malformed("\"[\" must introduce explicitly-specified array dimensions.");
        }
        int upper = bound();
        if (accept(':')) {
            lower = upper;
            upper = bound();
        }
        if (!accept(']')) {
            throw malformed("Missing \"]\" after array dimensions.");
        }
        if (upper < lower) {
            throw new DatabaseException(SqlState.ARRAY_ELEMENT_ERROR, "upper bound cannot be less than lower bound");
        }
        if (upper == Integer.MAX_VALUE) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "array upper bound is too large: " + upper);
        }
        lowerBounds[dimensions] = lower;
        lengths[dimensions++] = ArrayValue.checkSize((long) upper - lower + 1);
        hasBounds = true;
        dimensionsKnown = true;
    }

    private int bound() {
        int first = at;
        if (!accept('-')) {
            accept('+');
        }
        if (!Ascii.isDigit(peek())) {
            throw malformed("Missing array dimension value.");
        }
        while (Ascii.isDigit(peek())) {
            at++;
        }
        try {
            return Integer.parseInt(Utf8.decode(text, first, at - first));
        } catch (NumberFormatException tooLarge) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "array bound is out of integer range");
        }
    }

    private static void checkDepth(int depth) {
        if (depth == ArrayValue.MAX_DIMENSIONS) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "number of array dimensions exceeds the maximum allowed (" + depth + ")");
        }
    }

    /** Reads up to the closing brace of a list. */
    private void list(int depth) {
        checkDepth(depth);
        if (depth >= dimensions) {
            if (dimensionsKnown) {
                throw unevenShape();
            }
            dimensions = depth + 1;
        }
        int length = 0;
        if (!acceptAfterSpace('}')) {
            do {
                if (acceptAfterSpace('{')) {
                    list(depth + 1);
                } else {
                    element(depth);
                }
                length++;
            } while (acceptAfterSpace(','));
            if (!acceptAfterSpace('}')) {
                throw unexpected();
            }
        }
        if (lengths[depth] >= 0 && lengths[depth] != length) {
            throw unevenShape();
        }
        lengths[depth] = length;
    }

    private void element(int depth) {
        int first = at;
        while (at < end && !ItemText.isSpecialInArray(text[at])) {
            at++;
        }
        if (at > first && (peek() == ',' || peek() == '}')) {
            add(depth, text, first, at, ItemText.isNullWord(text, first, at));
            return;
        }
        at = first;
        item.clear();
        boolean isNull = false;
        if (accept('"')) {
            quoted();
        } else {
            isNull = !unquoted() && ItemText.isNullWord(item.array(), 0, item.length());
        }
        add(depth, item.array(), 0, item.length(), isNull);
    }

    private void add(int depth, byte[] bytes, int from, int to, boolean isNull) {
        dimensionsKnown = true;
        if (depth + 1 != dimensions) {
            throw unevenShape();
        }
        HeapRoom.requireForItem(count);
        if (count == elements.size()) {
            elements = elements.resized(ArrayValue.grownSize(count));
        }
        if (!isNull) {
            elementType.parse(bytes, from, to - from, typmod, environment, elements, count);
        }
        count++;
    }

    private void quoted() {
        while (true) {
            int first = at;
            while (at < end && text[at] != '"' && text[at] != '\\') {
                at++;
            }
            item.put(text, first, at - first);
            if (accept('"')) {
                break;
            }
            accept('\\');
            item.put(next());
        }
        int following = peekAfterSpace();
        if (following != END && following != ',' && following != '}' && following != '{') {
            throw malformed("Incorrectly quoted array element.");
        }
    }

    /** Returns whether anything was escaped. */
    private boolean unquoted() {
        boolean escapes = false;
        int significant = 0;
        while (peek() != ',' && peek() != '}') {
            if (peek() == '{') {
                throw unexpected();
            }
            if (peek() == '"') {
                throw malformed("Incorrectly quoted array element.");
            }
            boolean escaped = accept('\\');
            int c = next();
            item.put(c);
            escapes |= escaped;
            if (escaped || !Ascii.isSpace(c)) {
                significant = item.length();
            }
        }
        if (significant == 0) {
            throw unexpected();
        }
        item.truncate(significant);
        return escapes;
    }

    private int peek() {
        return at < end ? text[at] & 0xFF : END;
    }

    private int next() {
        if (at == end) {
            throw unexpected();
        }
        return text[at++];
    }

    private int peekAfterSpace() {
        while (Ascii.isSpace(peek())) {
            at++;
        }
        return peek();
    }

    private boolean accept(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private boolean acceptAfterSpace(char wanted) {
        return peekAfterSpace() == wanted && accept(wanted);
    }

    private DatabaseException unexpected() {
        return malformed(
                switch (peek()) {
                    case END -> "Unexpected end of input.";
                    case '{', '}', ',' -> "Unexpected \"" + (char) peek() + "\" character.";
                    default -> "Unexpected array element.";
                });
    }

    private DatabaseException unevenShape() {
        return malformed(
                hasBounds
                        ? "Specified array dimensions do not match array contents."
                        : "Multidimensional arrays must have sub-arrays with matching dimensions.");
    }

    private DatabaseException malformed(String detail) {
        return new DatabaseException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "malformed array literal: \"" + Utf8.decode(text, start, end - start) + "\"")
                .detail(detail);
    }
}
