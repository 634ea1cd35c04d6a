package gajah.sql.plan;

import gajah.sql.analyze.Formulas;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one query's FROM and WHERE into a {@link JoinGroup}. Simple subqueries in FROM dissolve into it, and EXISTS
 * and IN become joins.
 */
final class Flattener {
    private final Planning planning;
    private final JoinGroup top;
    /** The targets of the subqueries that were dissolved, and the columns of tables that have virtual ones. */
    private final Map<Integer, List<Expr>> dissolved = new HashMap<>();

    Flattener(Planning planning) {
        this.planning = planning;
        top = new JoinGroup(planning);
    }

    Flattener from(@Nullable Source source) {
        if (source != null) {
            add(top, source, false);
        }
        return this;
    }

    JoinGroup where(@Nullable Expr condition) {
        require(top, condition);
        top.reduceOuterJoins();
        return top;
    }

    /** An expression of the query, in terms of the sources that remain, and folded. */
    Expr resolve(Expr expr) {
        return planning.folder.fold(substitute(expr));
    }

    /** From now on the virtual columns of that row are read as their formulas, which give NULL if the row is absent. */
    void computeVirtualColumns(Table table, int source, boolean mayBeAbsent) {
        if (!Formulas.anyIn(table)) {
            return;
        }
        Expr present = new Expr.Test(SystemColumn.address(source), Expr.Test.Outcome.NULL, true, Types.BOOL);
        List<Expr> values = new ArrayList<>();
        for (Column column : table.columns()) {
            Expr own = new Expr.ColumnRef(source, values.size(), column.type(), column.typmod());
            Expr value = Formulas.expand(planning.context, own, table, source);
            values.add(
                    column.isVirtual() && mayBeAbsent
                            ? new Expr.Case(
                                    List.of(new Expr.Case.When(present, value)),
                                    Folder.nullOf(own),
                                    own.type(),
                                    own.typmod())
                            : value);
        }
        dissolved.put(source, values);
    }

    private Expr substitute(Expr expr) {
        return Expressions.substitute(expr, dissolved);
    }

    private List<Expr> conjuncts(@Nullable Expr condition) {
        List<Expr> parts = new ArrayList<>();
        for (Expr part : Exprs.conjuncts(condition == null ? null : Switch.decide(planning, resolve(condition)))) {
            if (Barrier.of(part) instanceof Barrier barrier) {
                parts.addAll(Barriers.split(barrier));
                continue;
            }
            for (Expr factor : Deductions.factor(part)) {
                for (Expr restated : TimeComparisons.restate(planning, factor)) {
                    parts.addAll(RangeBounds.restate(planning, restated));
                }
            }
        }
        parts.removeIf(Folder::isTrue);
        return ExcludedRows.gather(planning, parts);
    }

    private void add(JoinGroup group, Source source, boolean nullable) {
        switch (source) {
            case Source.Join join -> addJoin(group, join, nullable);
            case Source.Derived derived
            when canDissolve(derived.query(), nullable) -> {
                QueryTree.Select query = derived.query();
                add(group, Objects.requireNonNull(query.from()), nullable);
                require(group, query.where());
                dissolved.put(derived.id(), Expressions.map(query.targets(), this::substitute));
            }
            case Source.CommonScan scan -> {
                Source.Derived inlined = planning.commonTables.inlined(scan);
                if (inlined == null) {
                    group.add(scan);
                } else {
                    add(group, inlined, nullable);
                }
            }
            case Source.Stored table
            when table.instead() == null -> {
                planning.facts(table);
                group.add(table);
                computeVirtualColumns(table.table(), table.id(), nullable);
            }
            case Source.Leaf leaf ->
                group.add(dissolved.isEmpty() ? leaf : (Source.Leaf) Exprs.mapExpressions(leaf, this::substitute));
        }
    }

    private void addJoin(JoinGroup group, Source.Join join, boolean nullable) {
        switch (join.kind()) {
            case INNER -> {
                add(group, join.left(), nullable);
                if (Barrier.of(join.condition()) == null) {
                    add(group, join.right(), nullable);
                }
                require(group, join.condition());
            }
            case LEFT, RIGHT -> {
                boolean left = join.kind() == Source.Join.Kind.LEFT;
                add(group, left ? join.left() : join.right(), nullable);
                JoinGroup optional = nested(left ? join.right() : join.left(), true);
                group.add(JoinKind.LEFT, optional, conjuncts(join.condition()));
            }
            case FULL -> {
                JoinGroup left = nested(join.left(), true);
                JoinGroup right = nested(join.right(), true);
                Set<Integer> sources = new HashSet<>(left.sources);
                sources.addAll(right.sources);
                JoinGroup.Full full = new JoinGroup.Full(left, right, conjuncts(join.condition()));
                group.add(new JoinGroup.Member(JoinKind.INNER, full, List.of(), sources));
            }
        }
    }

    private JoinGroup nested(Source source, boolean nullable) {
        JoinGroup group = new JoinGroup(planning);
        add(group, source, nullable);
        return group;
    }

    /** Whether the select only joins and filters. */
    static boolean isPlain(QueryTree.Select query) {
        return query.from() != null
                && query.with().isEmpty()
                && !query.grouped()
                && query.offset() == null
                && query.locks().isEmpty()
                && (query.where() == null || !Expressions.isVolatile(query.where()));
    }

    /** Under an outer join only its own columns can stand for a subquery's, because they alone become NULL. */
    private static boolean canDissolve(QueryTree.Select query, boolean nullable) {
        if (Barriers.encloses(query)
                || !isPlain(query)
                || query.limit() != null
                || !query.distinctOn().isEmpty()
                || !query.orderBy().isEmpty()
                || !Expressions.allMovable(query.targets())) {
            return false;
        }
        if (nullable) {
            Set<Expr.ColumnRef> outer = Exprs.outerReferences(query);
            for (Expr target : query.targets()) {
                if (!(target instanceof Expr.ColumnRef) || outer.contains(target)) {
                    return false;
                }
            }
        }
        return true;
    }

    private void require(JoinGroup group, @Nullable Expr condition) {
        for (Expr conjunct : conjuncts(condition)) {
            if (!addAsJoin(group, conjunct)) {
                group.conditions.add(conjunct);
            }
        }
    }

    private boolean addAsJoin(JoinGroup group, Expr condition) {
        return switch (condition) {
            case Expr.Subquery exists -> addExists(group, JoinKind.SEMI, exists);
            case Expr.Not(Expr.Subquery exists, Type type) -> addExists(group, JoinKind.ANTI, exists);
            case Expr.Quantified any -> addAny(group, any);
            default -> false;
        };
    }

    private boolean addExists(JoinGroup group, JoinKind kind, Expr.Subquery exists) {
        QueryTree.Select query = exists.query();
        if (exists.kind() != Expr.Subquery.Kind.EXISTS
                || !isPlain(query)
                || Expressions.anyReturnsSet(query.targets())
                || !(query.limit() == null || isPositive(query.limit()))
                || !planning.reads(exists, group.sources)) {
            return false;
        }
        Source from = Objects.requireNonNull(query.from());
        if (!Collections.disjoint(Expressions.sources(Exprs.outerReferences(from)), group.sources)) {
            return false;
        }
        JoinGroup inner = nested(from, false);
        require(inner, query.where());
        group.add(kind, inner, List.of());
        return true;
    }

    private boolean isPositive(Expr count) {
        return resolve(count) instanceof Expr.Constant constant && constant.value() instanceof Long value && value > 0;
    }

    private boolean addAny(JoinGroup group, Expr.Quantified any) {
        Source.Derived rows = any.rows();
        boolean correlated = !Collections.disjoint(Expressions.sources(Exprs.outerReferences(rows)), group.sources);
        if (any.all()
                || !planning.reads(any.test(), group.sources)
                || Expressions.isVolatile(any.test())
                || (correlated && !canDissolve(rows.query(), false))) {
            return false;
        }
        JoinGroup inner = nested(rows, false);
        group.add(JoinKind.SEMI, inner, conjuncts(any.test()));
        return true;
    }
}
