package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.List;

/** Something that conditions tell of a row's partition key: it lies in one of these ranges. */
public record Pruning(List<IndexRange> ranges) {
    /** What the conditions tell together, and what each OR among them does. */
    static List<Pruning> all(Planning planning, Source.Stored source, List<Index.Key> keys, List<Expr> conditions) {
        IndexRange common = new ScanPlanner(planning, source, conditions).range(keys);
        List<Pruning> found = new ArrayList<>(List.of(new Pruning(List.of(common))));
        for (Expr condition : conditions) {
            if (condition instanceof Expr.Or or
                    && Expressions.isMovable(or)
                    && !common.conditions().contains(or)) {
                List<IndexRange> ranges = new ArrayList<>();
                if (addArms(planning, source, keys, or, common.conditions(), ranges)) {
                    found.add(new Pruning(ranges));
                }
            }
        }
        return found;
    }

    /** False if some arm tells nothing new. */
    private static boolean addArms(
            Planning planning,
            Source.Stored source,
            List<Index.Key> keys,
            Expr.Or or,
            List<Expr> known,
            List<IndexRange> ranges) {
        for (Expr arm : or.operands()) {
            List<Expr> parts = Exprs.conjuncts(arm).stream()
                    .flatMap(part -> Deductions.factor(part).stream())
                    .flatMap(part -> TimeComparisons.restate(planning, part).stream())
                    .toList();
            IndexRange range = new ScanPlanner(planning, source, Expressions.concat(parts, known)).range(keys);
            if (known.containsAll(range.conditions())) {
                return false;
            }
            ranges.add(range);
        }
        return true;
    }

    /** Those of each range in turn. */
    public List<Expr> values() {
        return ranges.stream().flatMap(range -> range.values().stream()).toList();
    }

    /** The share of so many partitions that is likely to remain. */
    double share(int partitions) {
        return ranges.stream().anyMatch(range -> range.prefix().isEmpty())
                ? 1
                : Math.min(1, (double) ranges.size() / partitions);
    }
}
