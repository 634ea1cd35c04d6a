package gajah.sql.type;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the text of a tsvector or a tsquery, which quote their words alike. */
public final class TsText {
    /** The characters that end a query's word. */
    public static final String OPERATORS = "!&|()<";

    /** Makes a query of a word as it was written, with its weights and its mark as a prefix. */
    public interface Operands {
        TsQuery of(String text, int weights, boolean prefix);
    }

    private final String text;
    private final String typeName;
    private int at;
    private int depth;

    private TsText(String text, String typeName) {
        this.text = text;
        this.typeName = typeName;
    }

    static TsVector vector(String text) {
        TsText in = new TsText(text, "tsvector");
        List<TsVector.Lexeme> lexemes = new ArrayList<>();
        while (in.skipSpaces()) {
            lexemes.add(new TsVector.Lexeme(checked(in.word(":")), in.accept(':') ? in.places() : new int[0]));
        }
        return TsVector.of(lexemes);
    }

    public static TsQuery query(String text, Operands operands, Environment environment) {
        TsText in = new TsText(text, "tsquery");
        if (!in.skipSpaces()) {
            return noticeEmpty(text, environment);
        }
        TsQuery query = in.chain(0, operands);
        if (in.skipSpaces()) {
            throw in.syntaxError();
        }
        return withoutStopWords(query, environment);
    }

    public static TsQuery noticeEmpty(String text, Environment environment) {
        environment.remark("text-search query doesn't contain lexemes: \"" + text + "\"");
        return TsQuery.Empty.QUERY;
    }

    public static TsQuery withoutStopWords(TsQuery query, Environment environment) {
        TsQuery kept = query.withoutGaps().query();
        if (kept instanceof TsQuery.Empty) {
            environment.remark("text-search query contains only stop words or doesn't contain lexemes, ignored");
        }
        return kept;
    }

    public static byte[] checked(String word) {
        byte[] bytes = Utf8.encode(word);
        if (bytes.length > TsVector.MAX_WORD_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "word is too long (" + bytes.length + " bytes, max " + TsVector.MAX_WORD_BYTES + " bytes)");
        }
        return bytes;
    }

    static void quote(byte[] word, ByteSink out) {
        out.put('\'');
        for (byte each : word) {
            (each == '\'' || each == '\\' ? out.put(each) : out).put(each);
        }
        out.put('\'');
    }

    private TsQuery chain(int level, Operands operands) {
        if (level == TsQuery.Operator.values().length) {
            return operand(operands);
        }
        TsQuery.Operator operator = TsQuery.Operator.values()[level];
        TsQuery left = chain(level + 1, operands);
        while (skipSpaces() && accept("|&<".charAt(level))) {
            int distance = operator == TsQuery.Operator.PHRASE ? distance() : 0;
            left = TsQuery.pair(operator, distance, left, chain(level + 1, operands));
        }
        return left;
    }

    private int distance() {
        long distance = accept('-') ? 1 : number();
        if (!accept('>')) {
            throw syntaxError();
        }
        return TsQuery.checkDistance(distance);
    }

    private TsQuery operand(Operands operands) {
        if (!skipSpaces()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "no operand in tsquery: \"" + text + "\"");
        }
        boolean negated = accept('!');
        if (negated || accept('(')) {
            depth = TsQuery.deeper(depth);
            TsQuery inner = negated ? TsQuery.not(operand(operands)) : chain(0, operands);
            depth--;
            if (!negated && !accept(')')) {
                throw syntaxError();
            }
            return inner;
        }
        if ((OPERATORS + ":").indexOf(peek()) >= 0) {
            throw syntaxError();
        }
        String word = word(OPERATORS + ":");
        int weights = 0;
        boolean prefix = false;
        for (boolean marked = accept(':'); marked && (peek() == '*' || weight() >= 0); at++) {
            prefix |= peek() == '*';
            weights |= peek() == '*' ? 0 : 1 << weight();
        }
        return operands.of(word, weights, prefix);
    }

    private String word(String enders) {
        StringBuilder word = new StringBuilder();
        boolean quoted = accept('\'');
        while (quoted
                ? !accept('\'') || peek() == '\''
                : at < text.length()
                        && !Character.isWhitespace(peek())
                        && (word.isEmpty() || enders.indexOf(peek()) < 0)) {
            accept('\\');
            if (at == text.length()) {
                throw syntaxError();
            }
            word.append(text.charAt(at++));
        }
        if (word.isEmpty()) {
            throw syntaxError();
        }
        return word.toString();
    }

    private int[] places() {
        IntStream.Builder places = IntStream.builder();
        do {
            int position = (int) number();
            if (position == 0) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "wrong position info in tsvector: \"" + text + "\"");
            }
            int weight = 0;
            for (; weight == 0 && (peek() == '*' || weight() >= 0); at++) {
                weight = peek() == '*' ? TsVector.WEIGHTS.indexOf('A') : weight();
            }
            while (Ascii.isDigit(peek())) {
                at++;
            }
            places.add(TsVector.place(position, weight));
        } while (accept(','));
        if (at < text.length() && !Character.isWhitespace(peek())) {
            throw syntaxError();
        }
        return places.build().toArray();
    }

    private long number() {
        if (!Ascii.isDigit(peek())) {
            throw syntaxError();
        }
        long number = 0;
        while (Ascii.isDigit(peek())) {
            number = Math.min(Integer.MAX_VALUE, number * 10 + text.charAt(at++) - '0');
        }
        return number;
    }

    private int weight() {
        return TsVector.WEIGHTS.indexOf(Character.toUpperCase(peek()));
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : 0;
    }

    private boolean accept(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Returns whether anything follows. */
    private boolean skipSpaces() {
        while (Character.isWhitespace(peek())) {
            at++;
        }
        return at < text.length();
    }

    private DatabaseException syntaxError() {
        return new DatabaseException(SqlState.SYNTAX_ERROR, "syntax error in " + typeName + ": \"" + text + "\"");
    }
}
