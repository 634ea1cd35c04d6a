package gajah.sql.plan;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.plan.Restriction.Kind;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.table.KeyReader;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses how to read the rows of one table that pass some conditions. */
final class ScanPlanner implements TableAccess {
    private final Planning planning;
    private final Source.Stored source;
    private final TableFacts facts;
    private final IndexTerms terms;
    private final List<Index> indexes = new ArrayList<>();
    private final List<Index> invertedIndexes = new ArrayList<>();
    /** By the index's OID: the conditions that its predicate makes needless. */
    private final Map<Integer, List<Expr>> answered = new HashMap<>();

    private final List<Expr> conditions;
    private final List<Restriction> restrictions = new ArrayList<>();
    private double descentCost = Costs.INDEX_DESCENT;

    ScanPlanner(Planning planning, Source.Stored source, List<Expr> conditions) {
        this.planning = planning;
        this.source = source;
        this.conditions = conditions;
        facts = planning.facts(source);
        terms = planning.terms(source);
        for (Index index : source.table().indexes()) {
            boolean allowed = index.isValid() && allowsScanOf(index);
            List<Expr> needless = allowed ? terms.answeredByPredicate(index, conditions) : null;
            if (needless != null) {
                (index.isInverted() ? invertedIndexes : indexes).add(index);
                answered.put(index.oid(), needless);
            }
        }
        if (!answered.isEmpty() || source.table().partitionKey() != null) {
            for (Expr condition : conditions) {
                Restriction restriction = Restriction.of(planning, terms, condition);
                if (restriction != null) {
                    restrictions.add(restriction);
                }
            }
        }
    }

    @Override
    public Node cheapest(boolean prompt) {
        Node best = pageScan(conditions);
        if (best == null && planning.allows(Method.SEQ_SCAN)) {
            best = seqScan();
        }
        for (Index index : indexes) {
            IndexRange range = range(index.keys());
            if (!range.conditions().isEmpty() || index.predicate() != null) {
                best = cheaper(best, indexScan(index, range, false), Double.MAX_VALUE);
                if (!prompt && isScattered(index, range)) {
                    best = cheaper(best, bitmapScan(bitmap(index, range)), Double.MAX_VALUE);
                }
            } else if (skipping(index) instanceof IndexRange later) {
                best = cheaper(best, indexScan(index, later, false), Double.MAX_VALUE);
            }
        }
        for (Bitmap bitmap : bitmaps(conditions)) {
            best = cheaper(best, bitmapScan(bitmap), Double.MAX_VALUE);
        }
        return best == null ? seqScan() : best;
    }

    /**
     * A range of the later keys for each value of the first; null if the conditions give none, or the values are
     * uncounted.
     */
    private @Nullable IndexRange skipping(Index index) {
        Index.Key first = index.keys().getFirst();
        if (index.keys().size() == 1
                || !facts.isLarge()
                || first.expression() != null
                || facts.statistics(first.column()) == null) {
            return null;
        }
        IndexRange later = range(index.keys().subList(1, index.keys().size()));
        Expr none = new Expr.Constant(first.type(source.table()), Type.NO_TYPMOD, null);
        List<IndexRange.Equal> prefix =
                Expressions.concat(List.of(new IndexRange.Equal(IndexRange.Match.SKIP, none)), later.prefix());
        return later.conditions().isEmpty()
                ? null
                : new IndexRange(prefix, later.lower(), later.upper(), later.notNull(), later.conditions());
    }

    /**
     * Those of the tests that an entry can fail by its keys alone, with no risk of an error from a row that is not
     * visible.
     */
    private List<KeyTest> entryTests(Index index, List<Expr> tests) {
        List<KeyTest> found = new ArrayList<>();
        for (Restriction restriction : index.keys().size() > 1 ? restrictions : List.<Restriction>of()) {
            if (Compared.of(restriction.condition()) instanceof Compared compared
                    && (restriction.value() instanceof Expr.Constant || restriction.value() instanceof Expr.Parameter)
                    && tests.contains(restriction.condition())
                    && KeyReader.of(source.table(), index, List.of(restriction.term())) != null) {
                int key = index.keys().stream().map(terms::of).toList().indexOf(restriction.term());
                Compared keyFirst = terms.of(compared.left()) == restriction.term() ? compared : compared.commuted();
                found.add(new KeyTest(key, keyFirst.comparison(), restriction.value(), restriction.condition()));
            }
        }
        return found;
    }

    /** Whether the range's rows may be worth sorting by address before they are read. */
    private boolean isScattered(Index index, IndexRange range) {
        boolean manyKeys =
                range.notNull() || range.prefix().stream().anyMatch(equal -> equal.match() == IndexRange.Match.LIST);
        return manyKeys
                && planning.correlatedDepth == 0
                && planning.allows(Method.BITMAP_SCAN)
                && facts.statistics(index.keys().getFirst().column()) != null;
    }

    /** Those that answer one of the wanted conditions: of inverted indexes, and for an OR whose arms all have one. */
    private List<Bitmap> bitmaps(List<Expr> wanted) {
        List<Bitmap> found = new ArrayList<>();
        for (Index index : invertedIndexes) {
            List<Probe> probes = Probe.all(planning, source, index, conditions, restrictions);
            List<Expr> used = probes.stream().map(Probe::condition).toList();
            if (without(wanted, used).size() < wanted.size()) {
                found.add(new Bitmap.Terms(index, probes, Costs.addresses(probes.size(), rows(index, used))));
            }
        }
        for (Expr condition : wanted) {
            Bitmap union = condition instanceof Expr.Or or ? union(or) : null;
            if (union != null) {
                found.add(union);
            }
        }
        return found;
    }

    private @Nullable Bitmap union(Expr.Or or) {
        if (source.table().indexes().isEmpty() || !Expressions.isMovable(or)) {
            return null;
        }
        List<Bitmap> parts = new ArrayList<>();
        double cost = 0;
        double rows = 0;
        for (Expr arm : or.operands()) {
            Bitmap part = new ScanPlanner(planning, source, Exprs.conjuncts(arm)).cheapestBitmap();
            if (part == null) {
                return null;
            }
            parts.add(part);
            cost += part.estimate().totalCost();
            rows += part.estimate().rows();
        }
        return new Bitmap.Union(parts, new Estimate(cost, cost, Math.min(rows, facts.rows()), 0));
    }

    private @Nullable Bitmap cheapestBitmap() {
        List<Bitmap> all = bitmaps(conditions);
        for (Index index : indexes) {
            IndexRange range = range(index.keys());
            if (!range.conditions().isEmpty() || index.predicate() != null) {
                all.add(bitmap(index, range));
            }
        }
        return all.stream()
                .min(Comparator.comparingDouble(bitmap -> bitmap.estimate().rows()))
                .orElse(null);
    }

    private Bitmap bitmap(Index index, IndexRange range) {
        return new Bitmap.Range(index, range, Costs.addresses(descents(range), rows(index, range)));
    }

    /** Every condition is tested again, since a bitmap may have too many rows. */
    private Node bitmapScan(Bitmap bitmap) {
        Estimate search = bitmap.estimate();
        double cost = search.totalCost() + Costs.RANDOM_FETCH + search.rows() * Costs.ORDERED_FETCH;
        Node scan = new Node.BitmapScan(
                source, bitmap, new Estimate(search.totalCost(), cost, search.rows(), facts.widthBytes()));
        return Costs.filter(scan, conditions, Math.min(1, facts.rows() * selectivity(conditions) / search.rows()));
    }
    /** A scan of some pages, if these conditions tell where the rows are. */
    private @Nullable Node pageScan(List<Expr> candidates) {
        Node scan = new PageScans(planning, source).plan(candidates);
        return scan == null ? null : filter(scan, conditions);
    }

    private Node seqScan() {
        double cost = facts.pages() * Costs.PAGE + facts.rows() * Costs.ROW;
        return filter(
                new Node.SeqScan(source, null, new Estimate(0, cost, facts.rows(), facts.widthBytes())), conditions);
    }

    @Override
    public @Nullable Node lookup(List<Expr> joinConditions) {
        if (joinConditions.isEmpty()) {
            return null;
        }
        ScanPlanner joined = new ScanPlanner(planning, source, Expressions.concat(conditions, joinConditions));
        joined.descentCost = Costs.repeatedDescent(facts.rows());
        Node best = joined.pageScan(joinConditions);
        for (Index index : joined.indexes) {
            IndexRange range = joined.range(index.keys());
            if (without(joinConditions, range.conditions()).size() < joinConditions.size()) {
                best = cheaper(best, joined.indexScan(index, range, false), Double.MAX_VALUE);
            }
        }
        for (Bitmap bitmap : joined.bitmaps(joinConditions)) {
            best = cheaper(best, joined.bitmapScan(bitmap), Double.MAX_VALUE);
        }
        return best;
    }

    @Override
    public @Nullable Node ordered(List<SortKey> order, double wantedRows) {
        Node best = null;
        for (Index index : indexes) {
            for (boolean backward : new boolean[] {false, true}) {
                if (hasOrder(index, backward, order)) {
                    best = cheaper(best, indexScan(index, range(index.keys()), backward), wantedRows);
                }
            }
        }
        return best;
    }

    private boolean hasOrder(Index index, boolean backward, List<SortKey> order) {
        List<Index.Key> keys = new ArrayList<>(index.keys());
        keys.removeIf(key -> isFixed(terms.of(key)));
        int next = 0;
        for (SortKey wanted : order) {
            int term = terms.of(wanted.expr());
            if (term < 0) {
                return false;
            }
            if (isFixed(term)) {
                continue;
            }
            if (next == keys.size()) {
                // Once the keys tell one row, its other columns add nothing.
                if (index.unique()
                        && index.deferral() == Deferral.NOT_DEFERRABLE
                        && index.keys().stream()
                                .noneMatch(key -> find(terms.of(key), Kind.NULL) != null || mayBeNull(terms.of(key)))) {
                    continue;
                }
                return false;
            }
            Index.Key key = keys.get(next++);
            if (terms.of(key) != term
                    || (key.descending() != backward) != wanted.descending()
                    || ((key.nullsFirst() != backward) != wanted.nullsFirst() && mayBeNull(term))) {
                return false;
            }
        }
        return true;
    }

    private boolean isFixed(int term) {
        return find(term, Kind.EQUAL, Kind.NULL) != null;
    }

    private boolean mayBeNull(int term) {
        List<Column> columns = source.table().columns();
        return (term >= columns.size() || !columns.get(term).hasNoNulls()) && find(term, Kind.values()) == null;
    }

    /** Prefers the kinds in the order given. */
    private @Nullable Restriction find(int term, Kind... kinds) {
        for (Kind kind : kinds) {
            for (Restriction restriction : restrictions) {
                if (restriction.term() == term && restriction.kind() == kind) {
                    return restriction;
                }
            }
        }
        return null;
    }

    /** What the conditions tell of these keys. */
    IndexRange range(List<Index.Key> keys) {
        List<IndexRange.Equal> prefix = new ArrayList<>();
        List<Expr> used = new ArrayList<>();
        boolean hasList = false;
        for (Index.Key key : keys) {
            Restriction equal = find(terms.of(key), Kind.EQUAL, Kind.NULL);
            if (equal == null && !hasList) {
                equal = find(terms.of(key), Kind.LIST);
                hasList = true;
            }
            if (equal == null) {
                int before = used.size();
                IndexRange.Bound lower = bound(find(terms.of(key), Kind.ABOVE, Kind.AT_LEAST), used);
                IndexRange.Bound upper = bound(find(terms.of(key), Kind.BELOW, Kind.AT_MOST), used);
                Restriction like = lower == null && upper == null ? find(terms.of(key), Kind.PATTERN) : null;
                if (like != null) {
                    Prefix pattern = Objects.requireNonNull(Prefix.match(like.condition()))
                            .kind();
                    lower = new IndexRange.Bound(like.value(), true, pattern);
                    upper = new IndexRange.Bound(like.value(), false, pattern);
                    used.add(like.condition());
                }
                List<Index.Key> rest = keys.subList(prefix.size(), keys.size());
                if (like == null && rest.size() > 1 && source.table().partitionKey() == null) {
                    lower = RowBounds.extend(planning, terms, lower, Kind.ABOVE, rest, conditions);
                    upper = RowBounds.extend(planning, terms, upper, Kind.BELOW, rest, conditions);
                }
                Restriction notNull = find(terms.of(key), Kind.NOT_NULL);
                if (notNull != null) {
                    used.add(notNull.condition());
                }
                return new IndexRange(prefix, lower, upper, used.size() > before, used);
            }
            IndexRange.Match match = switch (equal.kind()) {
                case LIST -> IndexRange.Match.LIST;
                case NULL -> IndexRange.Match.NULL;
                default -> IndexRange.Match.VALUE;
            };
            prefix.add(new IndexRange.Equal(match, equal.value()));
            used.add(equal.condition());
        }
        return new IndexRange(prefix, null, null, false, used);
    }

    private static IndexRange.@Nullable Bound bound(@Nullable Restriction restriction, List<Expr> used) {
        if (restriction == null) {
            return null;
        }
        used.add(restriction.condition());
        return new IndexRange.Bound(
                restriction.value(), restriction.kind() == Kind.AT_LEAST || restriction.kind() == Kind.AT_MOST, null);
    }

    private double descents(IndexRange range) {
        double descents = 1;
        for (IndexRange.Equal equal : range.prefix()) {
            descents *= equal.match() == IndexRange.Match.LIST ? planning.selectivity.listLength(equal.value()) : 1;
        }
        return descents;
    }

    private double rows(Index index, IndexRange range) {
        boolean unique = index.unique() && range.prefix().size() == index.keys().size();
        for (IndexRange.Equal equal : range.prefix()) {
            unique &= equal.match() == IndexRange.Match.VALUE || equal.match() == IndexRange.Match.LIST;
        }
        return unique ? descents(range) : rows(index, range.conditions());
    }

    /** Where estimates tie, a unique index wins, as its estimate cannot be wrong. */
    private double rows(Index index, List<Expr> used) {
        return Math.max(1.01, facts.rows() * selectivity(Expressions.concat(used, terms.predicate(index))));
    }

    private Node indexScan(Index index, IndexRange range, boolean backward) {
        double descents = descents(range);
        if (range.skips() && facts.statistics(index.keys().getFirst().column()) instanceof ColumnStatistics first) {
            descents = (descents + 2) * (first.distinctValues(facts.rows()) + 1);
        }
        double rows = rows(index, range);

        List<Expr> rest = without(
                conditions, Expressions.concat(range.conditions(), answered.getOrDefault(index.oid(), List.of())));
        double passing = selectivity(rest);
        range.conditions().stream().filter(used -> Prefix.match(used) != null).forEach(rest::add);
        List<KeyTest> entryTests = entryTests(index, rest);
        List<Expr> tested = entryTests.stream().map(KeyTest::condition).toList();
        double fetch = fetchCost(index, rest);
        fetch = entryTests.isEmpty() ? fetch : Math.min(fetch, Costs.KEY_FETCH + fetch * selectivity(tested));
        double cost = descents * descentCost + Costs.RANDOM_FETCH + Math.max(0, rows - 1) * fetch;
        Estimate estimate =
                new Estimate(Costs.INDEX_DESCENT, Math.max(cost, Costs.INDEX_DESCENT), rows, facts.widthBytes());
        return Costs.filter(new Node.IndexScan(source, index, range, entryTests, backward, estimate), rest, passing);
    }

    /** For each row that is found in the index, and then given these tests. */
    private double fetchCost(Index index, List<Expr> tests) {
        if (facts.outputs != null) {
            List<Integer> columns = Expressions.concat(facts.outputs, tests).stream()
                    .flatMap(expr -> Exprs.outerReferences(expr).stream())
                    .filter(column -> column.source() == source.id())
                    .map(Expr.ColumnRef::column)
                    .distinct()
                    .toList();
            if (KeyReader.of(source.table(), index, columns) != null) {
                return Costs.KEY_FETCH;
            }
        }
        ColumnStatistics leading = facts.statistics(index.keys().getFirst().column());
        double clustered = leading == null ? 0 : leading.correlation() * leading.correlation();
        return clustered * Costs.ORDERED_FETCH + (1 - clustered) * Costs.RANDOM_FETCH;
    }

    private static List<Expr> without(List<Expr> all, List<Expr> unwanted) {
        Set<Expr> rest = Collections.newSetFromMap(new IdentityHashMap<>());
        rest.addAll(unwanted);
        List<Expr> kept = new ArrayList<>(all);
        kept.removeIf(rest::contains);
        return kept;
    }

    private Node filter(Node scan, List<Expr> tests) {
        return Costs.filter(scan, tests, selectivity(tests));
    }

    private double selectivity(List<Expr> tests) {
        return planning.selectivity.of(tests, id -> id == source.id());
    }

    private static Node cheaper(@Nullable Node known, Node other, double wantedRows) {
        return known == null
                        || other.estimate().costOf(wantedRows)
                                < known.estimate().costOf(wantedRows)
                ? other
                : known;
    }

    /** An inverted index is always read into a bitmap, but PostgreSQL has plain index scans for most of them too. */
    private boolean allowsScanOf(Index index) {
        boolean onlyBitmaps = index.method() == Index.Method.GIN || index.method() == Index.Method.BRIN;
        return (index.isInverted() && planning.allows(Method.BITMAP_SCAN))
                || (!onlyBitmaps && planning.allows(Method.INDEX_SCAN));
    }
}
