package gajah.sql.type;

import java.util.ArrayList;
import java.util.List;

/**
 * The value of a range or a multirange: spans in order, none of them empty, with a gap between each two. A range has at
 * most one. Sharing the class lets each operator be written once for both.
 */
public record Ranges(List<Span> spans) implements Comparable<Ranges> {
    public static final Ranges EMPTY = new Ranges(List.of());

    /** A range that is not empty. */
    public record Span(Bound lower, Bound upper) {}

    /** Empty if the bounds leave nothing between them. */
    public static Ranges between(Bound lower, Bound upper) {
        return lower.compareTo(upper) > 0 ? EMPTY : new Ranges(List.of(new Span(lower, upper)));
    }

    /** Sorts the spans, and joins those that overlap or touch. */
    public static Ranges union(List<Span> spans) {
        List<Span> sorted = new ArrayList<>(spans);
        sorted.sort((left, right) -> left.lower.compareTo(right.lower));
        List<Span> joined = new ArrayList<>();
        for (Span span : sorted) {
            Bound end = joined.isEmpty() ? null : joined.getLast().upper;
            if (end == null || (end.compareTo(span.lower) < 0 && !end.touches(span.lower))) {
                joined.add(span);
            } else if (end.compareTo(span.upper) < 0) {
                joined.add(new Span(joined.removeLast().lower, span.upper));
            }
        }
        return new Ranges(joined);
    }

    public boolean isEmpty() {
        return spans.isEmpty();
    }

    /** Only if it is not empty. */
    public Bound lower() {
        return spans.getFirst().lower;
    }

    public Bound upper() {
        return spans.getLast().upper;
    }

    public Ranges plus(Ranges other) {
        List<Span> all = new ArrayList<>(spans);
        all.addAll(other.spans);
        return union(all);
    }

    public Ranges intersect(Ranges other) {
        List<Span> common = new ArrayList<>();
        int mine = 0;
        int theirs = 0;
        while (mine < spans.size() && theirs < other.spans.size()) {
            Span left = spans.get(mine);
            Span right = other.spans.get(theirs);
            boolean leftEndsFirst = left.upper.compareTo(right.upper) <= 0;
            Bound lower = left.lower.compareTo(right.lower) >= 0 ? left.lower : right.lower;
            common.addAll(between(lower, leftEndsFirst ? left.upper : right.upper).spans);
            mine += leftEndsFirst ? 1 : 0;
            theirs += leftEndsFirst ? 0 : 1;
        }
        return new Ranges(common);
    }

    public Ranges minus(Ranges other) {
        if (isEmpty() || other.isEmpty()) {
            return this;
        }
        List<Span> gaps = new ArrayList<>();
        if (!other.lower().isInfinite()) {
            gaps.addAll(between(lower(), other.lower().opposite()).spans);
        }
        for (int i = 1; i < other.spans.size(); i++) {
            gaps.add(new Span(
                    other.spans.get(i - 1).upper.opposite(),
                    other.spans.get(i).lower.opposite()));
        }
        if (!other.upper().isInfinite()) {
            gaps.addAll(between(other.upper().opposite(), upper()).spans);
        }
        return intersect(new Ranges(gaps));
    }

    /** Span by span, by lower and then upper bound; what runs out first is smaller. */
    @Override
    public int compareTo(Ranges other) {
        for (int i = 0; i < Math.min(spans.size(), other.spans.size()); i++) {
            int order = spans.get(i).lower.compareTo(other.spans.get(i).lower);
            order = order != 0 ? order : spans.get(i).upper.compareTo(other.spans.get(i).upper);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(spans.size(), other.spans.size());
    }
}
