package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers min and max from the ends of indexes. */
final class Extremes {
    private Extremes() {}

    /** The select with a subquery in the place of each aggregate, if that is possible and cheaper; else the same. */
    static QueryTree.Select rewrite(Planning planning, QueryTree.Select select) {
        if (select.groupBy().isEmpty()
                && select.groupingSets().isEmpty()
                && Exprs.aggregates(select).isEmpty()) {
            // There is one group whatever the rows are, so none is read.
            return select.withFrom(null).withWhere(null);
        }
        if (!select.groupBy().isEmpty()
                || !select.groupingSets().isEmpty()
                || !(select.from() instanceof Source.Leaf table)
                || !mayBeIndexed(table)
                || !Expressions.allMovable(Expressions.optional(select.where()))) {
            return select;
        }
        Map<Expr, Expr> subqueries = new HashMap<>();
        double cost = 0;
        for (Expr.Aggregate aggregate : Exprs.aggregates(select)) {
            SortKey order = order(aggregate);
            if (order == null) {
                return select;
            }
            Expr notNull = new Expr.Test(order.expr(), Expr.Test.Outcome.NULL, true, Types.BOOL);
            Expr where = Expressions.and(select.where(), List.of(notNull));
            QueryTree.Select first = first(select.id(), table, where, order);
            Node scan = table instanceof Source.Stored stored
                    ? scan(planning, stored, where).ordered(List.of(order), 1)
                    : SelectPlanner.plan(planning, first).node();
            if (scan == null) {
                return select;
            }
            cost += scan.estimate().costOf(1);
            subqueries.put(
                    aggregate, new Expr.Subquery(Expr.Subquery.Kind.SCALAR, first, aggregate.type(), Type.NO_TYPMOD));
        }
        if (subqueries.isEmpty()
                || cost > allRows(planning, select, table).estimate().totalCost()) {
            return select;
        }
        QueryTree.Select oneRow = new QueryTree.Select(
                select.id(),
                select.with(),
                null,
                select.having(),
                false,
                List.of(),
                null,
                select.targets(),
                select.columns(),
                select.distinctOn(),
                select.orderBy(),
                select.offset(),
                select.limit(),
                select.withTies(),
                List.of());
        return Exprs.mapExpressions(
                oneRow,
                expr -> Exprs.replace(
                        expr, node -> node instanceof Expr.Aggregate ? subqueries.getOrDefault(node, node) : node));
    }

    /** Whether its rows come straight from tables, one of which has an index, and it may be read several times. */
    private static boolean mayBeIndexed(Source source) {
        List<Source.Stored> tables = new ArrayList<>();
        return addTables(source, tables)
                && tables.stream()
                        .anyMatch(table ->
                                table.isSpread() || !table.table().indexes().isEmpty());
    }

    private static boolean addTables(@Nullable Source source, List<Source.Stored> tables) {
        return switch (source) {
            case Source.Stored table -> tables.add(table);
            case Source.Derived derived -> addTables(derived.query(), tables);
            case Source.Combined union ->
                union.kind() == Source.Combined.Kind.UNION
                        && union.all()
                        && SourcePlanner.sides(union).stream().allMatch(side -> addTables(side, tables));
            case Source.Join join ->
                join.kind() == Source.Join.Kind.LEFT
                        && Expressions.allMovable(Expressions.optional(join.condition()))
                        && addTables(join.left(), tables)
                        && addTables(join.right(), tables);
            case null, default -> false;
        };
    }

    private static boolean addTables(QueryTree.Select query, List<Source.Stored> tables) {
        return Flattener.isPlain(query)
                && query.limit() == null
                && query.distinctOn().isEmpty()
                && query.orderBy().isEmpty()
                && Expressions.allMovable(Expressions.concat(query.targets(), Expressions.optional(query.where())))
                && addTables(query.from(), tables);
    }

    private static Node allRows(Planning planning, QueryTree.Select select, Source table) {
        return table instanceof Source.Stored stored
                ? scan(planning, stored, select.where()).cheapest()
                : new JoinSearch(planning, new Flattener(planning).from(table).where(select.where()))
                        .cheapest(Double.MAX_VALUE);
    }

    private static @Nullable SortKey order(Expr.Aggregate aggregate) {
        String name = aggregate.routine().name();
        boolean max = name.equals("max");
        if (!(aggregate.routine() instanceof BuiltinRoutine)
                || !(max || name.equals("min"))
                || aggregate.filter() != null
                || !Expressions.allMovable(aggregate.arguments())) {
            return null;
        }
        return new SortKey(aggregate.arguments().getFirst(), max, max);
    }

    private static TableAccess scan(Planning planning, Source.Stored table, @Nullable Expr where) {
        return TableAccess.of(planning, table, Expressions.map(Exprs.conjuncts(where), planning.folder::foldQuietly));
    }

    private static QueryTree.Select first(int id, Source table, @Nullable Expr where, SortKey order) {
        return new QueryTree.Select(
                id,
                List.of(),
                table,
                where,
                false,
                List.of(),
                null,
                List.of(order.expr()),
                List.of(new ResultColumn("", order.expr().type())),
                List.of(),
                List.of(order),
                null,
                new Expr.Constant(Types.INT8, Type.NO_TYPMOD, 1L),
                false,
                List.of());
    }
}
