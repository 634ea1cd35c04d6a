package gajah.sql.table.term;

import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** Which rows of an inverted index may pass a condition. It may let others through too, but leaves none out. */
public sealed interface TermQuery {
    TermQuery EVERYTHING = new AllOf(List.of());
    TermQuery NOTHING = new AnyOf(List.of());

    record Term(ByteSink bytes) implements TermQuery {}

    /** The terms whose leading bytes lie between these, both included. */
    record Span(ByteSink first, ByteSink last) implements TermQuery {}

    record AllOf(List<TermQuery> parts) implements TermQuery {}

    record AnyOf(List<TermQuery> parts) implements TermQuery {}

    static TermQuery allOf(List<TermQuery> parts) {
        List<TermQuery> kept = new ArrayList<>(parts);
        kept.removeIf(EVERYTHING::equals);
        return kept.size() == 1 ? kept.getFirst() : new AllOf(kept);
    }

    static TermQuery anyOf(List<TermQuery> parts) {
        return parts.contains(EVERYTHING) ? EVERYTHING : parts.size() == 1 ? parts.getFirst() : new AnyOf(parts);
    }
}
