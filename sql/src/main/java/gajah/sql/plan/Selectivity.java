package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Comparison;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what share of rows passes conditions, and how many different values expressions have. The "varying"
 * sources are those being scanned; a column of any other counts as one unknown value.
 */
final class Selectivity {
    private static final double DEFAULT_DISTINCT = 200;
    private static final double DEFAULT_INEQUALITY = 1.0 / 3;
    private static final double DEFAULT_NARROW = 0.005;
    private static final double SHARE_PER_CHARACTER = 0.05;
    private static final double MIN_SAMPLED_SHARE = 0.02;
    private static final double DEFAULT_OTHER = 0.5;
    private static final double DEFAULT_LIST_LENGTH = 10;

    /** A longer list or OR is not worth trying on a sample. */
    private static final int MAX_SAMPLED_PARTS = 100;

    /** Equalities that between them fix all the columns of a table's unique key. */
    record UniqueKey(List<Expr> equalities, int columns, double rows) {}

    private final Planning planning;
    private final IdentityHashMap<Expr, Double> sampled = new IdentityHashMap<>(0);

    Selectivity(Planning planning) {
        this.planning = planning;
    }

    /** A lower and an upper bound on one column are not independent, so they are estimated together. */
    double of(List<Expr> conditions, IntPredicate varying) {
        double product = 1;
        Map<Long, Compared> unpaired = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            Compared bound = oriented(condition, varying);
            if (bound != null
                    && (bound.isLowerBound() || bound.isUpperBound())
                    && bound.left() instanceof Expr.ColumnRef column
                    && !varies(bound.right(), varying)) {
                Compared other = unpaired.putIfAbsent(ColumnSet.key(column), bound);
                if (other != null && other.isLowerBound() != bound.isLowerBound()) {
                    unpaired.remove(ColumnSet.key(column));
                    product *= measured(List.of(other, bound), DEFAULT_NARROW);
                }
            } else if (!RangeBounds.areGiven(planning, condition)) {
                product *= Math.clamp(of(condition, varying), 0, 1);
            }
        }
        for (Compared bound : unpaired.values()) {
            product *= measured(List.of(bound), DEFAULT_INEQUALITY);
        }
        return product;
    }

    /** Whether it compares a function's result, of which the statistics of the column say little. */
    private static boolean comparesComputed(Expr condition) {
        return Compared.ofFilter(condition) instanceof Compared compared && compared.left() instanceof Expr.Call;
    }

    private double of(Expr condition, IntPredicate varying) {
        Compared compared = oriented(condition, varying);
        if (comparesComputed(condition instanceof Expr.ArrayTest list ? list.test() : condition)
                && varies(condition, varying)) {
            // A sample tells nothing of a share as small as one of its values.
            double tried = sampled.computeIfAbsent(condition, this::tryOnSample);
            if (tried > MIN_SAMPLED_SHARE) {
                return tried;
            }
        }
        if (compared != null) {
            return switch (compared.comparison()) {
                case EQUAL -> equality(compared, varying);
                case NOT_EQUAL -> 1 - equality(compared, varying);
                default -> measured(List.of(compared), DEFAULT_INEQUALITY);
            };
        }
        double tried = sampled.computeIfAbsent(condition, this::tryOnSample);
        boolean isComputedList = condition instanceof Expr.ArrayTest list && comparesComputed(list.test());
        if (!Double.isNaN(tried) && !isComputedList && varies(condition, varying)) {
            return tried;
        }
        return switch (condition) {
            case Expr.Constant constant -> Folder.isTrue(constant) ? 1 : 0;
            case Expr.And and -> of(and.operands(), varying);
            case Expr.Not not -> 1 - of(not.operand(), varying);
            case Expr.Or or -> {
                double none = 1;
                for (Expr operand : or.operands()) {
                    none *= 1 - of(operand, varying);
                }
                yield 1 - none;
            }
            case Expr.Test test
            when test.outcome() == Expr.Test.Outcome.NULL -> {
                ColumnStatistics known = statistics(test.operand());
                double nulls = known == null ? DEFAULT_NARROW : known.nullFraction();
                yield test.negated() ? 1 - nulls : nulls;
            }
            case Expr.ArrayTest test -> {
                double each = of(test.test(), varying);
                double length = listLength(test.array());
                yield test.all() ? Math.pow(each, length) : Math.min(1, each * length);
            }
            default -> {
                Prefix.Match like = Prefix.match(condition);
                double otherwise = Probe.isContainment(condition) ? DEFAULT_NARROW : DEFAULT_OTHER;
                yield like == null ? otherwise : like(like);
            }
        };
    }

    /** For patterns, functions and lists, of which there is no better model. NaN for anything else. */
    private double tryOnSample(Expr condition) {
        if (!(condition instanceof Expr.Call || condition instanceof Expr.ArrayTest)
                || Probe.isContainment(condition)) {
            return Double.NaN;
        }
        Set<Expr.ColumnRef> columns = Exprs.outerReferences(condition);
        Expr.ColumnRef column = columns.size() == 1 ? columns.iterator().next() : null;
        TableFacts table = column == null ? null : planning.table(column.source());
        ColumnStatistics known = column == null ? null : statistics(column);
        if (column == null
                || table == null
                || known == null
                || !table.isLarge()
                || table.isKey(column.column())
                || (condition instanceof Expr.ArrayTest list
                        && ((known.histogram().size() > 0 && !comparesComputed(list.test()))
                                || listLength(list.array()) > MAX_SAMPLED_PARTS))) {
            return Double.NaN;
        }
        Expr bound = planning.withLikelyValues(condition);
        boolean computable = Expressions.isMovable(bound)
                && Exprs.volatility(bound) == Volatility.IMMUTABLE
                && !Exprs.contains(bound, node -> node instanceof Expr.Parameter || Costs.isUserCall(node))
                && !Subplans.hasFreeBound(bound);
        return computable ? SampledShare.of(planning.context, bound, known) : Double.NaN;
    }

    /** A key of several columns that the conditions equate with something; null if there is none. */
    @Nullable
    UniqueKey uniqueKey(List<Expr> conditions) {
        Map<Integer, Map<Integer, Expr>> bySource = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            Compared compared = Compared.of(condition);
            for (Expr side : compared == null || compared.comparison() != Comparison.EQUAL
                    ? List.<Expr>of()
                    : List.of(compared.left(), compared.right())) {
                if (side instanceof Expr.ColumnRef column) {
                    bySource.computeIfAbsent(column.source(), source -> new HashMap<>())
                            .put(column.column(), condition);
                }
            }
        }
        for (Map.Entry<Integer, Map<Integer, Expr>> source : bySource.entrySet()) {
            TableFacts table = planning.table(source.getKey());
            Index index =
                    table == null ? null : table.uniqueWithin(source.getValue().keySet());
            if (table != null && index != null && index.keys().size() > 1) {
                return new UniqueKey(
                        index.keys().stream()
                                .map(key -> source.getValue().get(key.column()))
                                .toList(),
                        index.keys().size(),
                        table.rows());
            }
        }
        return null;
    }

    private double like(Prefix.Match match) {
        int prefixBytes = match.likelyLength(planning);
        if (match.pattern() instanceof Expr.Parameter parameter
                && planning.likelyValue(parameter) != null
                && isSensitive(match.text())) {
            planning.assumptions.add(new Prefix.Presence(match.kind(), parameter.index(), prefixBytes > 0));
        }
        return prefixBytes == 0
                ? DEFAULT_INEQUALITY
                : Math.max(DEFAULT_NARROW, Math.pow(SHARE_PER_CHARACTER, prefixBytes));
    }

    private boolean isSensitive(Expr expr) {
        for (Expr.ColumnRef column : Exprs.outerReferences(expr)) {
            TableFacts table = planning.table(column.source());
            if (table != null && table.isSensitiveTo(column.column())) {
                return true;
            }
        }
        return false;
    }

    double listLength(Expr array) {
        if (array instanceof Expr.ArrayOf list) {
            return list.elements().size();
        }
        return planning.likelyValue(array) instanceof ArrayValue value ? value.size() : DEFAULT_LIST_LENGTH;
    }

    private @Nullable Compared oriented(Expr condition, IntPredicate varying) {
        Compared compared = Compared.ofFilter(condition);
        return compared == null || varies(compared.left(), varying) ? compared : compared.commuted();
    }

    private boolean varies(Expr expr, IntPredicate varying) {
        for (int source : planning.sources(expr)) {
            if (varying.test(source)) {
                return true;
            }
        }
        return false;
    }

    private double equality(Compared compared, IntPredicate varying) {
        double distinct = distinct(compared.left());
        if (varies(compared.right(), varying)) {
            return 1 / Math.max(distinct, distinct(compared.right()));
        }
        ColumnStatistics known = statistics(compared.left());
        double average = (known == null ? 1 : 1 - known.nullFraction()) / distinct;
        return known == null || known.commonFractions().isEmpty()
                ? average
                : measured(List.of(new Compared(compared.left(), Comparison.EQUAL, compared.right())), average);
    }

    /** For one comparison of a column with a value, or two that bound it: from statistics, if the values are known. */
    private double measured(List<Compared> comparisons, double otherwise) {
        Expr left = comparisons.getFirst().left();
        ColumnStatistics known = statistics(left);
        if (known == null) {
            return otherwise;
        }
        Distribution distribution = new Distribution(known, distinct(left));
        double share = 0;
        for (int i = 0; i < comparisons.size(); i++) {
            Values value = planning.likelySlot(comparisons.get(i).right());
            if (value == null) {
                return otherwise;
            }
            double one = distribution.share(comparisons.get(i).comparison(), value, 0);
            share = i == 0 ? one : distribution.overlap(share, one);
        }
        Assumption assumption = Assumption.of(distribution, comparisons, share);
        if (assumption != null && isSensitive(left)) {
            planning.assumptions.add(assumption);
        }
        return share;
    }

    private @Nullable ColumnStatistics statistics(Expr expr) {
        if (Expressions.withoutRelabel(expr) instanceof Expr.ColumnRef column) {
            TableFacts table = planning.table(column.source());
            return table == null ? null : table.statistics(column.column());
        }
        return null;
    }

    private double distinct(Expr expr) {
        if (expr.type() == Types.BOOL) {
            return 2;
        }
        if (!(expr instanceof Expr.ColumnRef column)) {
            double most = 0;
            for (Expr.ColumnRef column : Exprs.outerReferences(expr)) {
                most = Math.max(most, distinct(column));
            }
            return most == 0 ? DEFAULT_DISTINCT : most;
        }
        TableFacts table = planning.table(column.source());
        if (table == null) {
            Expr origin = planning.origin(column);
            double rows = planning.rows(column.source(), DEFAULT_DISTINCT);
            return origin == null ? rows : Math.min(rows, distinct(origin));
        }
        if (table.isUnique(column.column())) {
            return table.rows();
        }
        ColumnStatistics known = table.statistics(column.column());
        return known == null ? Math.min(DEFAULT_DISTINCT, table.rows()) : known.distinctValues(table.rows());
    }

    /** How many different keys the node's rows have. */
    double groups(List<? extends Expr> keys, Node input) {
        double groups = 1;
        for (Expr key : keys) {
            groups *= distinct(key);
        }
        return Math.min(groups, input.estimate().rows());
    }
}
