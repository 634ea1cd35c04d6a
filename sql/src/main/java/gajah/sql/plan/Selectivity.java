package gajah.sql.plan;

import gajah.sql.catalog.ColumnStatistics;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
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
    private static final double DEFAULT_OTHER = 0.5;
    private static final double DEFAULT_LIST_LENGTH = 10;

    private final Planning planning;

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
                    product *= between(column, other, bound);
                }
            } else {
                product *= Math.clamp(of(condition, varying), 0, 1);
            }
        }
        for (Compared bound : unpaired.values()) {
            product *= inequality(bound).orElse(DEFAULT_INEQUALITY);
        }
        return product;
    }

    private double of(Expr condition, IntPredicate varying) {
        Compared compared = oriented(condition, varying);
        if (compared != null) {
            return switch (compared.comparison()) {
                case EQUAL -> equality(compared, varying);
                case NOT_EQUAL -> 1 - equality(compared, varying);
                default -> inequality(compared).orElse(DEFAULT_INEQUALITY);
            };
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
            default -> DEFAULT_OTHER;
        };
    }

    double listLength(Expr array) {
        if (array instanceof Expr.ArrayOf list) {
            return list.elements().size();
        }
        return planning.likelyValue(array) instanceof ArrayValue value ? value.size() : DEFAULT_LIST_LENGTH;
    }

    private @Nullable Compared oriented(Expr condition, IntPredicate varying) {
        Compared compared = Compared.of(condition);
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
        if (known == null) {
            return 1 / distinct;
        }
        Values value = planning.likelySlot(compared.right());
        if (value == null || known.commonFractions().isEmpty()) {
            return (1 - known.nullFraction()) / distinct;
        }
        double rest = 1 - known.nullFraction();
        for (int i = 0; i < known.commonFractions().size(); i++) {
            if (known.type().compare(known.commonValues(), i, value, 0) == 0) {
                planning.noteValueMatters(compared.left(), compared.right());
                return known.commonFractions().get(i);
            }
            rest -= known.commonFractions().get(i);
        }
        planning.noteValueMatters(compared.left(), compared.right());
        return Math.max(0, rest)
                / Math.max(1, distinct - known.commonFractions().size());
    }

    private double between(Expr.ColumnRef column, Compared first, Compared second) {
        OptionalDouble one = inequality(first);
        OptionalDouble other = inequality(second);
        ColumnStatistics known = statistics(column);
        if (one.isEmpty() || other.isEmpty() || known == null) {
            return DEFAULT_NARROW;
        }
        return Math.max(1 / distinct(column), one.getAsDouble() + other.getAsDouble() - 1 + known.nullFraction());
    }

    private OptionalDouble inequality(Compared compared) {
        ColumnStatistics known = statistics(compared.left());
        Values value = known == null ? null : planning.likelySlot(compared.right());
        if (known == null || value == null) {
            return OptionalDouble.empty();
        }
        planning.noteValueMatters(compared.left(), compared.right());
        double passing = 0;
        double rest = 1 - known.nullFraction();
        for (int i = 0; i < known.commonFractions().size(); i++) {
            double fraction = known.commonFractions().get(i);
            rest -= fraction;
            if (compared.comparison().holds(known.type().compare(known.commonValues(), i, value, 0))) {
                passing += fraction;
            }
        }
        double below = shareBelow(known, value);
        return OptionalDouble.of(passing + Math.max(0, rest) * (compared.isUpperBound() ? below : 1 - below));
    }

    private static double shareBelow(ColumnStatistics known, Values value) {
        Values bounds = known.histogram();
        if (bounds.size() < 2) {
            return DEFAULT_OTHER;
        }
        int above = 0;
        while (above < bounds.size() && known.type().compare(bounds, above, value, 0) <= 0) {
            above++;
        }
        if (above == 0 || above == bounds.size()) {
            return above == 0 ? 0 : 1;
        }
        double within = 0.5;
        if (known.type().byValue()) {
            // A float's bits grow with it nearly enough, within one bucket.
            double low = (double) bounds.longs[above - 1];
            double span = (double) bounds.longs[above] - low;
            within = span == 0 ? within : Math.clamp(((double) value.longs[0] - low) / span, 0, 1);
        }
        return (above - 1 + within) / (bounds.size() - 1);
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
            return planning.rows(column.source(), DEFAULT_DISTINCT);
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
