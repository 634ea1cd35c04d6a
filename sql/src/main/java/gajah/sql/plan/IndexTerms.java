package gajah.sql.plan;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.syntax.Parser;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises, in a query's expressions, what one table's indexes are made of. A term is the number of a column, or a
 * greater number that stands for an indexed expression.
 */
final class IndexTerms {
    static final int NONE = -1;

    private final Planning planning;
    private final Source.Stored source;
    private final List<Expr> expressions = new ArrayList<>();
    private final Map<StoredExpression, Expr> analyzed = new HashMap<>();

    IndexTerms(Planning planning, Source.Stored source) {
        this.planning = planning;
        this.source = source;
        List<Index.Key> keys = new ArrayList<>();
        source.table().indexes().forEach(index -> keys.addAll(index.keys()));
        PartitionKey partitionKey = source.table().partitionKey();
        keys.addAll(partitionKey == null ? List.of() : partitionKey.keys());
        for (Index.Key key : keys) {
            if (key.expression() != null) {
                expressions.add(analyze(key.expression()));
            }
        }
    }

    private Expr analyze(StoredExpression stored) {
        return analyzed.computeIfAbsent(
                stored,
                key -> canonical(
                        planning.folder.foldQuietly(analyze(planning.context, stored, source.table(), source.id()))));
    }

    /** The expression, reading the table's columns as those of the source. */
    static Expr analyze(Context context, StoredExpression stored, Table table, int source) {
        return Exprs.replace(
                Analyzer.indexExpression(context, Parser.parseExpression(stored.sql()), table)
                        .expr(),
                node -> node instanceof Expr.ColumnRef column
                        ? new Expr.ColumnRef(source, column.column(), column.type(), column.typmod())
                        : node);
    }

    int source() {
        return source.id();
    }

    int of(Index.Key key) {
        return key.expression() == null ? key.column() : term(analyze(key.expression()));
    }

    private int term(Expr canonical) {
        int number = expressions.indexOf(canonical);
        return number < 0 ? NONE : source.table().columns().size() + number;
    }

    int of(Expr expr) {
        if (Expressions.withoutRelabel(expr) instanceof Expr.ColumnRef column) {
            return column.source() == source.id() && column.column() >= 0 ? column.column() : NONE;
        }
        for (Expr indexed : expressions) {
            if (Expressions.isMovable(expr) && columns(expr).equals(columns(indexed))) {
                return term(canonical(planning.withValues(expr)));
            }
        }
        return NONE;
    }

    private static Set<Long> columns(Expr expr) {
        Set<Long> keys = new HashSet<>();
        Exprs.outerReferences(expr).forEach(column -> keys.add(ColumnSet.key(column)));
        return keys;
    }

    /** The parts of a partial index's predicate; none for another index. */
    List<Expr> predicate(Index index) {
        return index.predicate() == null ? List.of() : Exprs.conjuncts(analyze(index.predicate()));
    }

    /** Null unless the index has all rows that pass the conditions; otherwise those of them that it makes needless. */
    @Nullable
    List<Expr> answeredByPredicate(Index index, List<Expr> conditions) {
        List<Expr> needless = new ArrayList<>();
        for (Expr part : predicate(index)) {
            boolean implied = Folder.isTrue(part);
            for (Expr condition : conditions) {
                if (part instanceof Expr.Test test && isNotNullTest(test) && isStrictIn(condition, test.operand())) {
                    implied = true;
                } else if (Expressions.isMovable(condition)
                        && !Collections.disjoint(columns(condition), columns(part))) {
                    Expr known = canonical(planning.withValues(condition));
                    implied |= implies(known, part);
                    if (known.equals(part)) {
                        needless.add(condition);
                    }
                }
            }
            if (!implied) {
                return null;
            }
        }
        return needless;
    }

    private static boolean isNotNullTest(Expr.Test test) {
        return test.negated() && test.outcome() == Expr.Test.Outcome.NULL;
    }

    private static boolean isStrictIn(Expr condition, Expr operand) {
        if (condition instanceof Expr.ArrayTest list) {
            return !list.all() && isStrictIn(list.test(), operand);
        }
        return condition instanceof Expr.Call call
                && call.routine().isStrict()
                && call.arguments().stream()
                        .anyMatch(argument -> canonical(argument).equals(operand));
    }

    private boolean implies(Expr known, Expr wanted) {
        if (known.equals(wanted)) {
            return true;
        }
        if (known instanceof Expr.Or or) {
            return or.operands().stream().allMatch(operand -> implies(operand, wanted));
        }
        if (known instanceof Expr.And and && and.operands().stream().anyMatch(operand -> implies(operand, wanted))) {
            return true;
        }
        return switch (wanted) {
            case Expr.And and -> and.operands().stream().allMatch(operand -> implies(known, operand));
            case Expr.Or or -> or.operands().stream().anyMatch(operand -> implies(known, operand));
            default -> impliesByValue(known, wanted);
        };
    }

    private static boolean impliesByValue(Expr known, Expr wanted) {
        if (known instanceof Expr.ArrayTest list && !list.all()) {
            List<Expr> each = eachElement(list);
            return !each.isEmpty() && each.stream().allMatch(one -> impliesByValue(one, wanted));
        }
        if (wanted instanceof Expr.ArrayTest list) {
            List<Expr> each = eachElement(list);
            long implied =
                    each.stream().filter(one -> impliesByValue(known, one)).count();
            return implied > 0 && (!list.all() || implied == each.size());
        }
        Compared have = withConstantOnRight(known);
        Compared want = withConstantOnRight(wanted);
        if (have == null || want == null || !have.left().equals(want.left())) {
            return false;
        }
        Values both = new Values(2);
        both.setBoxed(0, ((Expr.Constant) have.right()).value());
        both.setBoxed(1, ((Expr.Constant) want.right()).value());
        int order = have.left().type().compare(both, 0, both, 1);
        // Whichever side of its own constant the value may lie on, the wanted comparison must hold there.
        return (!have.comparison().holds(0) || want.comparison().holds(order))
                && (!have.comparison().holds(-1)
                        || (order <= 0 && want.comparison().holds(-1)))
                && (!have.comparison().holds(1)
                        || (order >= 0 && want.comparison().holds(1)));
    }

    /** The test for each element of a constant list; none for another list. */
    private static List<Expr> eachElement(Expr.ArrayTest list) {
        List<Expr> tests = new ArrayList<>();
        if (list.array() instanceof Expr.Constant constant && constant.value() instanceof ArrayValue array) {
            for (int i = 0; i < array.size(); i++) {
                Expr element = new Expr.Constant(
                        array.elementType().withCollation(constant.type().collation()),
                        Type.NO_TYPMOD,
                        array.elements().boxed(i, array.elementType()));
                tests.add(Exprs.replace(
                        list.test(),
                        node -> node instanceof Expr.Bound bound && bound.id() == list.id() ? element : node));
            }
        }
        return tests;
    }

    private static @Nullable Compared withConstantOnRight(Expr condition) {
        Compared compared = Compared.ofFilter(condition);
        if (compared != null && compared.left() instanceof Expr.Constant) {
            compared = compared.commuted();
        }
        return compared != null && compared.right() instanceof Expr.Constant constant && constant.value() != null
                ? compared
                : null;
    }

    /**
     * Leaves out what does not affect the value: how calls were written, type modifiers, and the ids of bound values.
     */
    private static Expr canonical(Expr expr) {
        return canonical(expr, List.of());
    }

    private static Expr canonical(Expr original, List<Integer> enclosing) {
        Expr expr = Expressions.withoutRelabel(original);
        int depth = enclosing.size();
        List<Integer> bound = switch (expr) {
            case Expr.Let let -> Expressions.concat(enclosing, List.of(let.id()));
            case Expr.ArrayTest test -> Expressions.concat(enclosing, List.of(test.id()));
            default -> enclosing;
        };
        return switch (Expressions.mapLocalChildren(expr, child -> canonical(child, bound))) {
            case Expr.Call e ->
                new Expr.Call(e.routine(), e.arguments(), e.type(), Type.NO_TYPMOD, Expr.Call.Form.FUNCTION);
            case Expr.ColumnRef e -> new Expr.ColumnRef(e.source(), e.column(), e.type(), Type.NO_TYPMOD);
            case Expr.Constant e -> new Expr.Constant(e.type(), Type.NO_TYPMOD, e.value());
            case Expr.Bound e -> new Expr.Bound(enclosing.lastIndexOf(e.id()), e.type(), Type.NO_TYPMOD);
            case Expr.Let e -> new Expr.Let(depth, e.value(), e.body(), Expr.Let.Origin.OTHER);
            case Expr.ArrayTest e -> new Expr.ArrayTest(depth, e.array(), e.test(), e.all(), e.type());
            case Expr other -> other;
        };
    }
}
