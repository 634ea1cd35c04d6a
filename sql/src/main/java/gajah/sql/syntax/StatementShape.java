package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression.Literal;
import gajah.storage.error.DatabaseException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What statements that differ only in literals have in common. One instance serves a session, scan after scan, and a
 * scan allocates nothing.
 *
 * <p>A listed literal need not become a node of the tree: it may be a type modifier, for one. Two texts with equal keys
 * mean the same only if they also agree on each literal that the plan does not take as a parameter.
 */
public final class StatementShape {
    /** Longer statements seldom recur, and their keys would crowd a cache. */
    private static final int MAX_TEXT_CHARS = 8192;

    private static final char MARK = 0;

    private final Lexer lexer = new Lexer();
    private final StringBuilder key = new StringBuilder();
    private Literal.Kind[] kinds = new Literal.Kind[8];
    private int[] starts = new int[8];
    private int[] positions = new int[8];
    private long[] integers = new long[8];
    private int count;

    /** Returns false when the text has no shape, and must simply be parsed: it is long, malformed or has parameters. */
    public boolean scan(String text) {
        count = 0;
        key.setLength(0);
        if (text.length() > MAX_TEXT_CHARS || text.indexOf(MARK) >= 0) {
            return false;
        }
        lexer.reset(text);
        int copied = 0;
        try {
            for (Token.Kind token = lexer.advance(); token != Token.Kind.END; token = lexer.advance()) {
                if (token == Token.Kind.PARAMETER) {
                    return false;
                }
                Literal.Kind kind = variableKind(token);
                if (kind != null) {
                    key.append(text, copied, lexer.start()).append(MARK).append((char) ('0' + kind.ordinal()));
                    copied = lexer.end();
                    add(kind);
                }
            }
        } catch (DatabaseException malformed) {
            return false;
        }
        key.append(text, copied, text.length());
        return true;
    }

    /** The two numbers whose type a minus would narrow stay in the key. */
    private Literal.@Nullable Kind variableKind(Token.Kind token) {
        return switch (token) {
            case INTEGER -> Literal.Kind.INTEGER;
            case BIGINT -> lexer.integer() == Integer.MAX_VALUE + 1L ? null : Literal.Kind.BIGINT;
            case NUMERIC ->
                lexer.integer() < 0 && lexer.value().endsWith("9223372036854775808") ? null : Literal.Kind.NUMERIC;
            case STRING -> Literal.Kind.STRING;
            default -> null;
        };
    }

    private void add(Literal.Kind kind) {
        if (count == kinds.length) {
            kinds = Arrays.copyOf(kinds, count * 2);
            starts = Arrays.copyOf(starts, count * 2);
            positions = Arrays.copyOf(positions, count * 2);
            integers = Arrays.copyOf(integers, count * 2);
        }
        kinds[count] = kind;
        starts[count] = lexer.start();
        positions[count] = lexer.position();
        integers[count++] = lexer.integer();
    }

    /** The text with each literal replaced by a mark for its kind. */
    public String key() {
        return key.toString();
    }

    public int literalCount() {
        return count;
    }

    public Literal.Kind kind(int literal) {
        return kinds[literal];
    }

    /** The position that the literal's node has in the tree. */
    public int position(int literal) {
        return positions[literal];
    }

    /** The value of an INTEGER or BIGINT, without any minus before it. */
    public long integer(int literal) {
        return integers[literal];
    }

    /** The text that the literal's node has in the tree, without any minus before it. Fails on a bad escape. */
    public String text(int literal) {
        return lexer.valueAt(starts[literal]);
    }
}
