package gajah.sql.search;

import gajah.sql.type.TsQuery;
import gajah.sql.type.TsVector;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests queries against a document, of which it knows only where each word is. */
final class Matcher {
    /** Where a word is: null if nowhere, and no positions if the document does not say. */
    interface Document {
        @Nullable
        BitSet positions(TsQuery.Word word);
    }

    /** The positions at which matches of that width end; if it is inverted, those at which none does. */
    record Hits(BitSet ends, int width, boolean inverted) {
        boolean isNone() {
            return !inverted && ends.isEmpty();
        }

        BitSet shifted(int by) {
            BitSet moved = new BitSet();
            for (int end = ends.nextSetBit(0); end >= 0; end = ends.nextSetBit(end + 1)) {
                moved.set(Math.min(end + by, 2 * TsQuery.MAX_DISTANCE));
            }
            return moved;
        }

        Hits not() {
            return new Hits(ends, width, !inverted);
        }
    }

    private final Document document;

    Matcher(Document document) {
        this.document = document;
    }

    static Matcher of(TsVector vector) {
        return new Matcher(word -> {
            BitSet positions = null;
            for (TsVector.Lexeme lexeme : vector.find(word)) {
                if (lexeme.places().length == 0) {
                    return new BitSet();
                }
                for (int place : lexeme.places()) {
                    if (word.allows(place)) {
                        positions = positions == null ? new BitSet() : positions;
                        positions.set(TsVector.position(place));
                    }
                }
            }
            return positions;
        });
    }

    boolean matches(TsQuery query) {
        return switch (query) {
            case TsQuery.Empty empty -> false;
            case TsQuery.Word word -> document.positions(word) != null;
            case TsQuery.Not not -> !matches(not.operand());
            case TsQuery.Pair pair ->
                switch (pair.operator()) {
                    case OR -> matches(pair.left()) || matches(pair.right());
                    case AND -> matches(pair.left()) && matches(pair.right());
                    case PHRASE -> hits(pair) instanceof Hits hits && !hits.isNone();
                };
        };
    }

    /** Null if that cannot be told without positions that the document lacks. */
    private @Nullable Hits hits(TsQuery query) {
        if (query instanceof TsQuery.Not not) {
            return hits(not.operand()) instanceof Hits hits ? hits.not() : null;
        }
        if (query instanceof TsQuery.Word word) {
            BitSet positions = document.positions(word);
            return positions == null ? none() : positions.isEmpty() ? null : new Hits(positions, 0, false);
        }
        TsQuery.Pair pair = (TsQuery.Pair) query;
        Hits left = hits(pair.left());
        Hits right = hits(pair.right());
        boolean leftFails = left != null && left.isNone();
        boolean rightFails = right != null && right.isNone();
        boolean either = pair.operator() == TsQuery.Operator.OR;
        if (either ? leftFails && rightFails : leftFails || rightFails) {
            return none();
        } else if (left == null || right == null) {
            return null;
        } else if (pair.operator() == TsQuery.Operator.PHRASE) {
            int lead = pair.distance() + right.width;
            return both(left, lead, right, 0, left.width + lead);
        }
        int leftWidth = leftFails ? 0 : left.width;
        int rightWidth = rightFails ? 0 : right.width;
        int width = Math.max(leftWidth, rightWidth);
        return either
                ? both(left.not(), width - leftWidth, right.not(), width - rightWidth, width)
                        .not()
                : both(left, width - leftWidth, right, width - rightWidth, width);
    }

    private static Hits none() {
        return new Hits(new BitSet(), 0, false);
    }

    private static Hits both(Hits left, int leftShift, Hits right, int rightShift, int width) {
        if (left.inverted && !right.inverted) {
            return both(right, rightShift, left, leftShift, width);
        }
        BitSet ends = left.shifted(leftShift);
        BitSet others = right.shifted(rightShift);
        if (left.inverted) {
            ends.or(others);
        } else if (right.inverted) {
            ends.andNot(others);
        } else {
            ends.and(others);
        }
        return new Hits(ends, width, left.inverted);
    }

    /** What a stretch of the document needs one each of, to match; null if the whole does not. */
    @Nullable
    List<Hits> required(TsQuery query) {
        if (query instanceof TsQuery.Not not) {
            return required(not.operand()) == null ? List.of() : null;
        }
        if (!(query instanceof TsQuery.Pair pair) || pair.operator() == TsQuery.Operator.PHRASE) {
            Hits hits = query instanceof TsQuery.Empty ? null : hits(query);
            return hits == null || hits.isNone() ? null : hits.inverted ? List.of() : List.of(hits);
        }
        List<Hits> left = required(pair.left());
        List<Hits> right = required(pair.right());
        if (pair.operator() == TsQuery.Operator.AND) {
            return left == null || right == null
                    ? null
                    : Stream.concat(left.stream(), right.stream()).toList();
        } else if (left == null || right == null || left.isEmpty() || right.isEmpty()) {
            return right == null || (left != null && !left.isEmpty()) ? left : right;
        }
        // Equal ones are kept once, or their number could double with each OR.
        Set<Hits> unions = new LinkedHashSet<>();
        for (Hits first : left) {
            for (Hits second : right) {
                unions.add(both(first.not(), 0, second.not(), 0, Math.max(first.width, second.width))
                        .not());
                TsQuery.deeper(unions.size());
            }
        }
        return List.copyOf(unions);
    }
}
