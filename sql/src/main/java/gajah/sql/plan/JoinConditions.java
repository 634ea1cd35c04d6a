package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group's conditions and what follows from them, sorted by the members that they read. Members go by their numbers.
 */
final class JoinConditions {
    /**
     * A condition on several members.
     *
     * @param set the equal columns that it is about, if one condition about them is enough for a join
     * @param share what it lets through of the rows that passed each member's own conditions
     */
    record Condition(Expr test, BitSet members, Equivalences.@Nullable Columns set, double share) {}

    /** The conditions of one join. */
    record Link(List<Expr> tests, double share) {}

    /** Those that read no member. */
    final List<Expr> gates = new ArrayList<>();

    private final Planning planning;
    private final JoinGroup group;
    private final List<Expr> all;
    private final Map<Integer, Integer> memberBySource = new HashMap<>();
    private final List<List<Expr>> filters = new ArrayList<>();
    private final Equivalences equivalences = new Equivalences();
    private final List<Condition> conditions = new ArrayList<>();

    /** For an OR, the conditions on single members that were drawn from it. */
    private final IdentityHashMap<Expr, List<Expr>> drawn = new IdentityHashMap<>(0);

    private final List<Expr> pairs = new ArrayList<>();

    JoinConditions(Planning planning, JoinGroup group, List<Expr> extra) {
        this.planning = planning;
        this.group = group;
        all = Expressions.concat(group.conditions, extra);
        BitSet visible = new BitSet();
        for (JoinGroup.Member member : group.members) {
            for (int source : member.sources()) {
                memberBySource.put(source, filters.size());
            }
            visible.set(filters.size(), !member.kind().stopsAtFirstMatch());
            filters.add(new ArrayList<>());
        }
        for (Expr test : all) {
            BitSet members = members(test);
            sort(test, members.isEmpty() && Expressions.isVolatile(test) ? visible : members);
        }
        for (Equivalences.Columns set : equivalences.sets()) {
            for (Expr pair : set.pairs()) {
                pairs.add(pair);
                BitSet members = members(pair);
                if (members.cardinality() == 1) {
                    filters.get(members.nextSetBit(0)).add(pair);
                } else {
                    conditions.add(new Condition(pair, members, set.isComplete() ? set : null, 1));
                }
            }
        }
    }

    private void sort(Expr test, BitSet members) {
        int count = members.cardinality();
        boolean inner = members.stream().allMatch(this::isInner);
        if (count == 0) {
            gates.add(test);
        } else if (count == 1 && inner) {
            filters.get(members.nextSetBit(0)).add(test);
        } else if (!(count == 2 && inner && equivalences.add(test))) {
            conditions.add(new Condition(test, members, null, 1));
            if (test instanceof Expr.Or or) {
                members.stream().filter(this::isInner).forEach(member -> draw(or, member));
            }
        }
    }

    private boolean isInner(int member) {
        return group.members.get(member).kind() == JoinKind.INNER;
    }

    private void draw(Expr.Or or, int member) {
        Expr implied =
                Deductions.forSources(planning, or, group.members.get(member).sources());
        if (implied != null) {
            filters.get(member).add(implied);
            drawn.computeIfAbsent(or, key -> new ArrayList<>()).add(implied);
        }
    }

    BitSet members(Expr expr) {
        return members(planning.sources(expr));
    }

    BitSet members(Set<Integer> sources) {
        BitSet members = new BitSet();
        for (int source : sources) {
            Integer member = memberBySource.get(source);
            if (member != null) {
                members.set(member);
            }
        }
        return members;
    }

    /** Those on the member alone. */
    List<Expr> filters(int member) {
        return filters.get(member);
    }

    /** The values that its columns must have, because they are joined to columns that have them. */
    List<Expr> fixedColumns(JoinGroup.Member member) {
        return Deductions.fixedColumns(
                planning, all, member.kind() == JoinKind.INNER ? pairs : member.on(), member.sources());
    }

    /** A semi join's condition, which may also serve an inner join to its distinct rows. */
    void addOfSemiJoin(Expr test, int member) {
        BitSet members = members(test);
        members.set(member);
        conditions.add(new Condition(test, members, null, 1));
    }

    /** Call it once the members have been planned, since that tells how many rows their subqueries have. */
    void estimate() {
        conditions.replaceAll(condition -> {
            Expr test = condition.test();
            boolean fixed = condition.set() != null && Deductions.isFixed(planning, all, condition.set().members);
            double share = fixed
                    ? 1
                    : Math.min(
                            1,
                            share(List.of(test))
                                    / Math.max(Double.MIN_NORMAL, share(drawn.getOrDefault(test, List.of()))));
            return new Condition(test, condition.members(), condition.set(), share);
        });
        conditions.sort(Comparator.comparingDouble(condition -> condition.set() == null ? 0 : -condition.share()));
    }

    private double share(List<Expr> tests) {
        return planning.selectivity.of(tests, group.sources::contains);
    }

    /** The conditions that can first be tested when these two sets of members are joined. */
    Link between(BitSet left, BitSet right) {
        List<Condition> spanning = new ArrayList<>();
        for (Condition condition : conditions) {
            BitSet members = condition.members();
            if (members.intersects(right)
                    && (members.intersects(left) || right.cardinality() == 1)
                    && covers(left, right, members)) {
                spanning.add(condition);
            }
        }
        return link(spanning);
    }

    /** For an outer or anti join's own conditions. */
    Link of(List<Expr> on) {
        return link(on.stream()
                .map(test -> new Condition(test, new BitSet(), null, share(List.of(test))))
                .toList());
    }

    private Link link(List<Condition> spanning) {
        Selectivity.UniqueKey key = spanning.size() < 2
                ? null
                : planning.selectivity.uniqueKey(
                        spanning.stream().map(Condition::test).toList());
        Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Object> tested = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Condition condition : spanning) {
            if (key != null && key.equalities().contains(condition.test()) && condition.share() < 1) {
                counted.add(subject(condition));
            }
        }
        // The columns of one key are not independent: together they match one row.
        boolean byKey = key != null && counted.size() == key.columns();
        double share = key != null && byKey ? 1 / key.rows() : 1;
        List<Expr> tests = new ArrayList<>();
        for (Condition condition : spanning) {
            if (tested.add(subject(condition))) {
                tests.add(condition.test());
                share *= byKey && counted.contains(subject(condition)) ? 1 : condition.share();
            }
        }
        return new Link(tests, share);
    }

    private static Object subject(Condition condition) {
        return Objects.requireNonNullElse(condition.set(), condition.test());
    }

    static boolean covers(BitSet some, BitSet others, BitSet wanted) {
        for (int number = wanted.nextSetBit(0); number >= 0; number = wanted.nextSetBit(number + 1)) {
            if (!some.get(number) && !others.get(number)) {
                return false;
            }
        }
        return true;
    }
}
