package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the planner asks of expressions. "Local" leaves out the insides of subqueries, which are planned apart. */
public final class Expressions {
    static final Expr.Constant TRUE = new Expr.Constant(Types.BOOL, Type.NO_TYPMOD, 1L);
    static final Expr.Constant FALSE = new Expr.Constant(Types.BOOL, Type.NO_TYPMOD, 0L);

    private Expressions() {}

    public static boolean isSubquery(Expr expr) {
        return expr instanceof Expr.Subquery || expr instanceof Expr.Quantified;
    }

    static Expr mapLocalChildren(Expr expr, UnaryOperator<Expr> mapper) {
        if (expr instanceof Expr.Quantified quantified) {
            Expr test = mapper.apply(quantified.test());
            return test == quantified.test()
                    ? expr
                    : new Expr.Quantified(quantified.rows(), test, quantified.all(), quantified.type());
        }
        return expr instanceof Expr.Subquery ? expr : Exprs.mapChildren(expr, mapper);
    }

    public static void forEachOutermostSubquery(Expr expr, Consumer<Expr> visitor) {
        if (isSubquery(expr)) {
            visitor.accept(expr);
        } else {
            Exprs.forEachChild(expr, child -> forEachOutermostSubquery(child, visitor));
        }
    }

    static boolean hasSubquery(Expr expr) {
        return Exprs.contains(expr, Expressions::isSubquery);
    }

    /** A subquery that reads nothing from outside is computed once, whatever it calls. */
    static boolean isVolatile(Expr expr) {
        boolean[] found = {false};
        Exprs.walk(expr, node -> {
            found[0] |= node instanceof Expr.Call call && call.routine().volatility() == Volatility.VOLATILE;
            return !found[0]
                    && !(node instanceof Expr.Subquery
                            && Exprs.outerReferences(node).isEmpty());
        });
        return found[0];
    }

    /** Whether it may be evaluated anywhere, any number of times. */
    static boolean isMovable(Expr expr) {
        return !Exprs.contains(expr, node -> isSubquery(node) || node instanceof Expr.WindowCall)
                && !isVolatile(expr)
                && !Exprs.returnsSet(expr);
    }

    static boolean allMovable(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (!isMovable(expr)) {
                return false;
            }
        }
        return true;
    }

    static boolean anyReturnsSet(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (Exprs.returnsSet(expr)) {
                return true;
            }
        }
        return false;
    }

    static Set<Integer> sources(Collection<Expr.ColumnRef> columns) {
        Set<Integer> sources = new HashSet<>();
        for (Expr.ColumnRef column : columns) {
            sources.add(column.source());
        }
        return sources;
    }

    /** Whether it is NULL whenever all columns of these sources are. */
    private static boolean isNullWithout(Expr expr, Set<Integer> sources) {
        return isNullWith(expr, node -> node instanceof Expr.ColumnRef column && sources.contains(column.source()));
    }

    /** Whether it is NULL whenever all the parts that pass the test are. */
    static boolean isNullWith(Expr expr, Predicate<Expr> isNull) {
        return isNull.test(expr)
                || switch (expr) {
                    case Expr.Relabel relabel -> isNullWith(relabel.operand(), isNull);
                    case Expr.TextCast cast -> isNullWith(cast.operand(), isNull);
                    case Expr.Not not -> isNullWith(not.operand(), isNull);
                    case Expr.Call call ->
                        call.routine().isStrict()
                                && call.arguments().stream().anyMatch(argument -> isNullWith(argument, isNull));
                    default -> false;
                };
    }

    /** Whether the condition cannot be true when all columns of these sources are NULL. */
    static boolean rejectsNulls(Expr condition, Set<Integer> sources) {
        return switch (condition) {
            case Expr.Test test ->
                test.negated() == (test.outcome() == Expr.Test.Outcome.NULL) && isNullWithout(test.operand(), sources);
            case Expr.ArrayTest test -> !test.all() && isNullWithout(test.test(), sources);
            case Expr.And and -> and.operands().stream().anyMatch(operand -> rejectsNulls(operand, sources));
            case Expr.Or or -> or.operands().stream().allMatch(operand -> rejectsNulls(operand, sources));
            default -> isNullWithout(condition, sources);
        };
    }

    /** Looks through changes of type that keep a value's key. */
    static Expr withoutRelabel(Expr expr) {
        if (expr instanceof Expr.Relabel(Expr operand, Type type, int typmod)
                && Collation.orderAlike(operand.type(), type)
                && (operand.type().bare() == type.bare()
                        || (isText(operand.type().bare()) && isText(type.bare())))) {
            return withoutRelabel(operand);
        }
        return expr;
    }

    private static boolean isText(Type type) {
        return type == Types.TEXT || type == Types.VARCHAR || type == Types.NAME;
    }

    /** Puts a subquery's targets in the place of its columns. */
    static Expr substitute(Expr expr, Map<Integer, List<Expr>> targetsBySource) {
        if (expr instanceof Expr.ColumnRef column) {
            List<Expr> targets = targetsBySource.get(column.source());
            return targets == null || column.column() < 0 ? expr : targets.get(column.column());
        }
        return targetsBySource.isEmpty() ? expr : Exprs.mapChildren(expr, child -> substitute(child, targetsBySource));
    }

    public static @Nullable Expr and(@Nullable Expr first, List<Expr> more) {
        List<Expr> all = concat(optional(first), more);
        return all.isEmpty() ? null : all.size() == 1 ? all.getFirst() : new Expr.And(all, Types.BOOL);
    }

    static List<Expr> optional(@Nullable Expr expr) {
        return expr == null ? List.of() : List.of(expr);
    }

    public static List<Expr> ofKeys(List<SortKey> keys) {
        List<Expr> expressions = new ArrayList<>();
        for (SortKey key : keys) {
            expressions.add(key.expr());
        }
        return expressions;
    }

    static List<Expr> map(List<Expr> expressions, UnaryOperator<Expr> mapper) {
        List<Expr> mapped = new ArrayList<>(expressions);
        mapped.replaceAll(mapper);
        return mapped;
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
