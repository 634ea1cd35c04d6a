package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One select's GROUP BY, with ROLLUP, CUBE and GROUPING SETS multiplied out. */
final class GroupBy {
    private static final int MAX_SETS = 4096;
    private static final int MAX_CUBE_ELEMENTS = 12;
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    /**
     * An item as it was written.
     *
     * @param kind null for a key, or a list of keys in parentheses
     * @param keys positions among the select's
     */
    record Item(Expression.GroupingSet.@Nullable Kind kind, List<Item> members, List<Integer> keys) {}

    record Notation(boolean distinct, List<Item> items) {}

    private final Scope scope;
    private final TargetList targets;
    private final List<Expr> keys = new ArrayList<>();
    private List<BitSet> sets = List.of(new BitSet());

    GroupBy(Scope scope, TargetList targets) {
        this.scope = scope;
        this.targets = targets;
    }

    /** A call of GROUPING, whose arguments are checked once the keys are known. */
    static Expr grouping(Scope scope, Expression.Grouping grouping) {
        if (grouping.operands().size() > MAX_GROUPING_ARGUMENTS) {
            throw new DatabaseException(SqlState.TOO_MANY_ARGUMENTS, "GROUPING must have fewer than 32 arguments")
                    .at(grouping.position());
        }
        List<Expr> arguments = List.copyOf(Expressions.analyze(scope, grouping.operands()));
        Scope owner = Aggregates.owner(scope, arguments);
        owner.clause.checkGrouping(grouping.position());
        owner.hasAggregates = true;
        owner.callsGrouping = true;
        return new Expr.Grouping(owner.id(), arguments, Types.INT4);
    }

    void analyze(List<Expression> items, boolean distinct) {
        List<Item> written = new ArrayList<>();
        for (Expression item : items) {
            List<BitSet> factor = setsOf(item, written);
            checkCount((long) sets.size() * factor.size(), item);
            List<BitSet> product = new ArrayList<>();
            for (BitSet left : sets) {
                for (BitSet right : factor) {
                    product.add(union(left, right));
                }
            }
            sets = product;
        }
        if (!items.isEmpty()) {
            scope.analysis.origins.addGrouping(scope.id(), new Notation(distinct, written));
        }
        if (distinct) {
            sets = List.copyOf(new LinkedHashSet<>(sets));
        }
    }

    List<Expr> keys() {
        return List.copyOf(keys);
    }

    boolean isKey(Expr expr) {
        return keys.contains(expr);
    }

    boolean isInEverySet(Expr expr) {
        int key = keys.indexOf(expr);
        for (BitSet set : sets) {
            if (key < 0 || !set.get(key)) {
                return false;
            }
        }
        return true;
    }

    /** Groups by a column too, which changes no group because the keys determine it. */
    void addDependent(Expr.ColumnRef column) {
        for (BitSet set : sets) {
            set.set(keys.size());
        }
        keys.add(column);
        scope.analysis.origins.addImpliedKey(scope.id());
    }

    /** Empty for plain grouping. */
    List<List<Integer>> sets() {
        if (sets.size() == 1 && !scope.callsGrouping) {
            return List.of();
        }
        List<List<Integer>> lists = new ArrayList<>();
        for (BitSet set : sets) {
            lists.add(set.stream().boxed().toList());
        }
        return List.copyOf(lists);
    }

    private List<BitSet> setsOf(Expression item, List<Item> written) {
        if (!(item instanceof Expression.GroupingSet set)) {
            return List.of(keysOf(item, written));
        }
        List<Item> members = new ArrayList<>();
        written.add(new Item(set.kind(), members, List.of()));
        List<BitSet> found =
                new ArrayList<>(set.kind() == Expression.GroupingSet.Kind.SETS ? List.of() : List.of(new BitSet()));
        if (set.kind() == Expression.GroupingSet.Kind.CUBE && set.members().size() > MAX_CUBE_ELEMENTS) {
            throw new DatabaseException(
                            SqlState.TOO_MANY_COLUMNS, "CUBE is limited to " + MAX_CUBE_ELEMENTS + " elements")
                    .at(set.position());
        }
        for (Expression member : set.members()) {
            switch (set.kind()) {
                case EMPTY, SETS -> found.addAll(setsOf(member, members));
                case ROLLUP -> found.addFirst(union(found.getFirst(), keysOf(member, members)));
                case CUBE -> {
                    BitSet added = keysOf(member, members);
                    for (BitSet without : List.copyOf(found.reversed())) {
                        found.addFirst(union(without, added));
                    }
                }
            }
            checkCount(found.size(), item);
        }
        return found;
    }

    private BitSet keysOf(Expression item, List<Item> written) {
        List<Integer> positions = new ArrayList<>();
        addKeys(item, positions);
        written.add(new Item(null, List.of(), positions));
        BitSet set = new BitSet();
        for (int position : positions) {
            set.set(position);
        }
        return set;
    }

    private void addKeys(Expression item, List<Integer> positions) {
        if (item instanceof Expression.RowConstructor row && !row.explicit()) {
            for (Expression field : row.fields()) {
                addKeys(field, positions);
            }
            return;
        }
        Expr key = Orderings.groupable(scope.analysis, targets.item(item, Clause.GROUP_BY));
        if (!keys.contains(key)) {
            keys.add(key);
        }
        positions.add(keys.indexOf(key));
    }

    private static BitSet union(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.or(right);
        return both;
    }

    private static void checkCount(long count, Expression item) {
        if (count > MAX_SETS) {
            throw new DatabaseException(
                            SqlState.STATEMENT_TOO_COMPLEX, "too many grouping sets present (maximum " + MAX_SETS + ")")
                    .at(Written.start(item));
        }
    }
}
