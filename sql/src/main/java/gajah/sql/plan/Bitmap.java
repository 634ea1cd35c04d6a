package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.query.Expr;
import java.util.List;

/** A way to find, through indexes, a set of a table's rows that has all those that pass some conditions. */
public sealed interface Bitmap {
    /** For finding the addresses alone. */
    Estimate estimate();

    /** What is evaluated before the search. */
    List<Expr> values();

    public record Range(Index index, IndexRange range, Estimate estimate) implements Bitmap {
        @Override
        public List<Expr> values() {
            return range.values();
        }
    }

    /** The rows that an inverted index finds for all of the probes. */
    public record Terms(Index index, List<Probe> probes, Estimate estimate) implements Bitmap {
        @Override
        public List<Expr> values() {
            return probes.stream().map(Probe::value).toList();
        }

        public List<Expr> conditions() {
            return probes.stream().map(Probe::condition).toList();
        }
    }

    public record Union(List<Bitmap> parts, Estimate estimate) implements Bitmap {
        @Override
        public List<Expr> values() {
            return parts.stream().flatMap(part -> part.values().stream()).toList();
        }
    }
}
