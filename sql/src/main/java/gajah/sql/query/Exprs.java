package gajah.sql.query;

import gajah.sql.routine.Volatility;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites expressions. The children of a subquery are all the expressions in it. */
public final class Exprs {
    private Exprs() {}

    /** The node with each direct child replaced; the same object if none changed. */
    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> mapper) {
        return new ChildMapper(mapper).children(expr);
    }

    /** The statement with each outermost expression replaced, also those of its sources and common tables. */
    public static QueryTree mapExpressions(QueryTree query, UnaryOperator<Expr> mapper) {
        return new ChildMapper(mapper).query(query);
    }

    public static QueryTree.Select mapExpressions(QueryTree.Select query, UnaryOperator<Expr> mapper) {
        return new ChildMapper(mapper).select(query);
    }

    public static Source mapExpressions(Source source, UnaryOperator<Expr> mapper) {
        return new ChildMapper(mapper).source(source);
    }

    public static void forEachChild(Expr expr, Consumer<Expr> visitor) {
        Expr unused = mapChildren(expr, visiting(visitor));
    }

    public static void forEachExpression(QueryTree query, Consumer<Expr> visitor) {
        QueryTree unused = mapExpressions(query, visiting(visitor));
    }

    public static void forEachExpression(Source source, Consumer<Expr> visitor) {
        Source unused = mapExpressions(source, visiting(visitor));
    }

    private static UnaryOperator<Expr> visiting(Consumer<Expr> visitor) {
        return child -> {
            visitor.accept(child);
            return child;
        };
    }

    /** Visits nodes outermost first, and goes into the children of those for which the visitor returns true. */
    public static void walk(Expr expr, Predicate<Expr> visitor) {
        if (visitor.test(expr)) {
            forEachChild(expr, child -> walk(child, visitor));
        }
    }

    public static boolean contains(Expr expr, Predicate<Expr> test) {
        boolean[] found = {false};
        walk(expr, node -> {
            found[0] = found[0] || test.test(node);
            return !found[0];
        });
        return found[0];
    }

    /** Rewrites outermost first. Where the rule returns the node itself, its children are tried. */
    public static Expr replace(Expr expr, UnaryOperator<Expr> rule) {
        Expr replaced = rule.apply(expr);
        return replaced != expr ? replaced : mapChildren(expr, child -> replace(child, rule));
    }

    /** For comparing with stored text, in which every cast is written out: all calls look like plain ones. */
    public static Expr withoutForms(Expr expr) {
        Expr plain = mapChildren(expr, Exprs::withoutForms);
        return plain instanceof Expr.Call call
                ? new Expr.Call(call.routine(), call.arguments(), call.type(), call.typmod(), Expr.Call.Form.FUNCTION)
                : plain;
    }

    /** The operands of nested ANDs; none for null. */
    public static List<Expr> conjuncts(@Nullable Expr condition) {
        List<Expr> parts = new ArrayList<>();
        if (condition instanceof Expr.And and) {
            for (Expr operand : and.operands()) {
                parts.addAll(conjuncts(operand));
            }
        } else if (condition != null) {
            parts.add(condition);
        }
        return parts;
    }

    /** That of the most volatile routine in it. A cast through text counts as stable. */
    public static Volatility volatility(Expr expr) {
        if (contains(
                expr, node -> node instanceof Expr.Call call && call.routine().volatility() == Volatility.VOLATILE)) {
            return Volatility.VOLATILE;
        }
        boolean stable = contains(
                expr,
                node -> node instanceof Expr.TextCast
                        || (node instanceof Expr.Call call && call.routine().volatility() == Volatility.STABLE));
        return stable ? Volatility.STABLE : Volatility.IMMUTABLE;
    }

    /** Whether it calls a routine that returns a set, outside of any subquery. */
    public static boolean returnsSet(Expr expr) {
        boolean[] found = {false};
        walkLevel(
                expr,
                node -> found[0] |=
                        node instanceof Expr.Call call && call.routine().returnsSet());
        return found[0];
    }

    /** The different aggregates that the select computes, those written in its subqueries included. */
    public static List<Expr.Aggregate> aggregates(QueryTree.Select select) {
        Set<Expr.Aggregate> found = new LinkedHashSet<>();
        forEachExpression(
                select,
                expr -> walk(expr, node -> {
                    if (node instanceof Expr.Aggregate aggregate && aggregate.owner() == select.id()) {
                        found.add(aggregate);
                        return false;
                    }
                    return true;
                }));
        return List.copyOf(found);
    }

    /** The different window calls in the expressions, outside of any subquery. */
    public static List<Expr.WindowCall> windowCalls(List<Expr> exprs) {
        Set<Expr.WindowCall> found = new LinkedHashSet<>();
        for (Expr expr : exprs) {
            walkLevel(expr, node -> {
                if (node instanceof Expr.WindowCall call) {
                    found.add(call);
                }
            });
        }
        return List.copyOf(found);
    }

    /** Visits the nodes that are not inside a subquery, outermost first. */
    public static void walkLevel(Expr expr, Consumer<Expr> visitor) {
        visitor.accept(expr);
        if (expr instanceof Expr.Quantified quantified) {
            walkLevel(quantified.test(), visitor);
        } else if (!(expr instanceof Expr.Subquery)) {
            forEachChild(expr, child -> walkLevel(child, visitor));
        }
    }

    /** The columns that it reads of sources that are not inside it. */
    public static Set<Expr.ColumnRef> outerReferences(Expr expr) {
        return new FreeColumns().of(expr);
    }

    public static Set<Expr.ColumnRef> outerReferences(Source source) {
        return new FreeColumns().of(source);
    }

    public static Set<Expr.ColumnRef> outerReferences(QueryTree.Select select) {
        return outerReferences(new Source.Derived(select.id(), select));
    }

    /** Collects column references, and the sources met on the way. */
    private static final class FreeColumns extends ChildMapper {
        private final Set<Expr.ColumnRef> columns = new LinkedHashSet<>();

        /** Not a bit set: the planner gives its own sources very large ids. */
        private final Set<Integer> inside = new HashSet<>();

        FreeColumns() {
            super(UnaryOperator.identity());
        }

        Set<Expr.ColumnRef> of(Expr expr) {
            map(expr);
            return free();
        }

        Set<Expr.ColumnRef> of(Source source) {
            source(source);
            return free();
        }

        private Set<Expr.ColumnRef> free() {
            columns.removeIf(column -> inside.contains(column.source()));
            return columns;
        }

        @Override
        Expr map(Expr expr) {
            if (expr instanceof Expr.ColumnRef column) {
                columns.add(column);
            }
            return children(expr);
        }

        @Override
        Source source(Source source) {
            if (source instanceof Source.Leaf leaf) {
                inside.add(leaf.id());
            }
            return super.source(source);
        }
    }
}
