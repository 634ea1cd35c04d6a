package gajah.sql.type;

import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A text search query. {@link Empty} is never a part of another, once {@link #withoutGaps} has been applied. */
public sealed interface TsQuery {

    int MAX_DISTANCE = 16_384;

    /** Bounds every recursion over a query. */
    int MAX_DEPTH = 1000;

    /** From the loosest to the tightest. */
    enum Operator {
        OR,
        AND,
        PHRASE
    }

    enum Empty implements TsQuery {
        QUERY
    }

    /** The weights have a bit for each weight's number; none allows all. */
    @SuppressWarnings("ArrayRecordComponent") // never written, and queries are compared by their type
    record Word(byte[] text, int weights, boolean prefix) implements TsQuery {
        public boolean standsFor(byte[] word) {
            return (prefix ? word.length >= text.length : word.length == text.length)
                    && Arrays.equals(text, 0, text.length, word, 0, text.length);
        }

        public boolean allows(int place) {
            return weights == 0 || (weights >> TsVector.weight(place) & 1) != 0;
        }
    }

    record Not(TsQuery operand, int depth) implements TsQuery {}

    /** Only a phrase has a distance. */
    record Pair(Operator operator, int distance, TsQuery left, TsQuery right, int depth) implements TsQuery {}

    default int depth() {
        return 0;
    }

    static TsQuery not(TsQuery operand) {
        return new Not(operand, deeper(operand.depth()));
    }

    static TsQuery pair(Operator operator, int distance, TsQuery left, TsQuery right) {
        return new Pair(
                operator,
                operator == Operator.PHRASE ? checkDistance(distance) : 0,
                left,
                right,
                deeper(Math.max(left.depth(), right.depth())));
    }

    static int deeper(int depth) {
        if (depth >= MAX_DEPTH) {
            throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("A tsquery may be nested " + MAX_DEPTH + " levels deep.");
        }
        return depth + 1;
    }

    static int checkDistance(long distance) {
        if (distance < 0 || distance > MAX_DISTANCE) {
            throw DataErrors.invalidParameter("distance in phrase operator must be an integer value between zero and "
                    + MAX_DISTANCE + " inclusive");
        }
        return (int) distance;
    }

    /** Each operator comes before its right operand, and that before the left one. */
    default List<TsQuery> nodes() {
        List<TsQuery> nodes = new ArrayList<>();
        ArrayDeque<TsQuery> pending = new ArrayDeque<>(this instanceof Empty ? List.of() : List.of(this));
        while (!pending.isEmpty()) {
            nodes.add(pending.pop());
            if (nodes.getLast() instanceof Not not) {
                pending.push(not.operand);
            } else if (nodes.getLast() instanceof Pair pair) {
                pending.push(pair.left);
                pending.push(pair.right);
            }
        }
        return nodes;
    }

    default List<Word> words() {
        return nodes().stream()
                .filter(Word.class::isInstance)
                .map(Word.class::cast)
                .toList();
    }

    /** What is left of a query, and how many positions were taken from its two ends. */
    record Trimmed(TsQuery query, int before, int after) {}

    /** Takes out the empty parts that stop words left. A phrase keeps their room. */
    default Trimmed withoutGaps() {
        if (this instanceof Not not) {
            Trimmed inner = not.operand.withoutGaps();
            return inner.query instanceof Empty ? inner : new Trimmed(not(inner.query), inner.before, inner.after);
        }
        if (!(this instanceof Pair pair)) {
            return new Trimmed(this, 0, 0);
        }
        Trimmed left = pair.left.withoutGaps();
        Trimmed right = pair.right.withoutGaps();
        boolean phrase = pair.operator == Operator.PHRASE;
        int between = left.after + pair.distance + right.before;
        if (left.query instanceof Empty && right.query instanceof Empty) {
            int room = phrase ? between : Math.max(left.before, right.before);
            return new Trimmed(Empty.QUERY, room, room);
        } else if (left.query instanceof Empty) {
            return phrase ? new Trimmed(right.query, between, right.after) : right;
        } else if (right.query instanceof Empty) {
            return phrase ? new Trimmed(left.query, left.before, between) : left;
        }
        return new Trimmed(
                pair(pair.operator, between, left.query, right.query),
                phrase ? left.before : 0,
                phrase ? right.after : 0);
    }

    /** The part that a matching document must have words of; empty if it may have none. */
    default TsQuery positivePart() {
        if (!(this instanceof Pair pair)) {
            return this instanceof Not ? Empty.QUERY : this;
        }
        TsQuery left = pair.left.positivePart();
        TsQuery right = pair.right.positivePart();
        if (left instanceof Empty || right instanceof Empty) {
            return pair.operator == Operator.OR ? Empty.QUERY : left instanceof Empty ? right : left;
        }
        return pair(pair.operator, pair.distance, left, right);
    }
}
