package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Sources that may be joined in any order, and the conditions on their product. The right side of a left, semi or anti
 * join is one member, which can be joined as soon as the members that its own conditions read are.
 */
final class JoinGroup {
    sealed interface Input {}

    record Leaf(Source.Leaf source) implements Input {}

    record Nested(JoinGroup group) implements Input {}

    record Full(JoinGroup left, JoinGroup right, List<Expr> on) implements Input {}

    /** The kind is INNER, LEFT, SEMI or ANTI, and an inner member has no conditions of its own. */
    record Member(JoinKind kind, Input input, List<Expr> on, Set<Integer> sources) {}

    final List<Member> members = new ArrayList<>();
    final List<Expr> conditions = new ArrayList<>();
    final Set<Integer> sources = new HashSet<>();

    private final Planning planning;

    JoinGroup(Planning planning) {
        this.planning = planning;
    }

    void add(Source.Leaf leaf) {
        add(new Member(JoinKind.INNER, new Leaf(leaf), List.of(), Set.of(leaf.id())));
    }

    void add(Member member) {
        members.add(member);
        sources.addAll(member.sources());
    }

    /** Joins another group to this one. Conditions that need only that group go inside it, and the others outside. */
    void add(JoinKind kind, JoinGroup right, List<Expr> on) {
        List<Expr> all = Expressions.concat(right.conditions, on);
        List<Expr> joining = new ArrayList<>();
        right.conditions.clear();
        for (Expr condition : all) {
            boolean joins =
                    planning.reads(condition, sources) || (on.contains(condition) && Expressions.isVolatile(condition));
            (joins ? joining : right.conditions).add(condition);
        }
        add(new Member(kind, new Nested(right), joining, right.sources));
    }

    /** Makes an inner join of each left join whose unmatched rows a condition would reject anyway. */
    void reduceOuterJoins() {
        for (int i = members.size() - 1; i >= 0; i--) {
            Member member = members.get(i);
            if (member.kind() == JoinKind.LEFT
                    && member.input() instanceof Nested(JoinGroup nested)
                    && conditions.stream().anyMatch(test -> Expressions.rejectsNulls(test, member.sources()))) {
                members.remove(i);
                members.addAll(i, nested.members);
                conditions.addAll(member.on());
                conditions.addAll(nested.conditions);
                i += nested.members.size();
            }
        }
    }

    /** Tells the facts of each large table which of its columns the joins and these outputs read. */
    void noteCarriedColumns(Supplier<List<Expr>> outputs) {
        Map<Integer, BitSet> bySource = new HashMap<>();
        List<Expr> readers = new ArrayList<>();
        findCarried(bySource, readers);
        if (bySource.isEmpty()) {
            return;
        }
        readers.removeIf(condition -> planning.sources(condition).size() < 2);
        for (Expr reader : Expressions.concat(readers, outputs.get())) {
            for (Expr.ColumnRef column : Exprs.outerReferences(reader)) {
                if (column.column() >= 0 && bySource.get(column.source()) instanceof BitSet carried) {
                    carried.set(column.column());
                }
            }
        }
    }

    private void findCarried(Map<Integer, BitSet> bySource, List<Expr> allConditions) {
        allConditions.addAll(conditions);
        for (Member member : members) {
            allConditions.addAll(member.on());
            if (member.input() instanceof Nested(JoinGroup nested)) {
                nested.findCarried(bySource, allConditions);
            } else if (member.input() instanceof Leaf(Source.Stored table)
                    && table.instead() == null
                    && planning.facts(table).isLarge()) {
                planning.facts(table).carriedColumns = bySource.computeIfAbsent(table.id(), id -> new BitSet());
            }
        }
    }

    /** Drops each left join that can match at most one row, of a table that neither these nor any condition read. */
    void removeUnusedJoins(Supplier<List<Expr>> outputs) {
        for (int i = members.size() - 1; i >= 0; i--) {
            if (matchesAtMostOnce(members.get(i))) {
                Member member = members.remove(i);
                if (!Collections.disjoint(sourcesRead(new Nested(this)), member.sources())
                        || outputs.get().stream().anyMatch(output -> planning.reads(output, member.sources()))) {
                    members.add(i, member);
                }
            }
        }
    }

    private boolean matchesAtMostOnce(Member member) {
        if (member.kind() != JoinKind.LEFT
                || !(member.input() instanceof Nested(JoinGroup nested))
                || nested.members.size() != 1
                || !(nested.members.getFirst().input() instanceof Leaf(Source.Stored table))
                || table.instead() != null
                || table.isSpread()) {
            return false;
        }
        Set<Integer> equated = new HashSet<>();
        for (Expr key : JoinKeys.split(
                        Expressions.concat(member.on(), nested.conditions),
                        side -> planning.reads(side, sources)
                                && !member.sources().containsAll(planning.sources(side)),
                        side -> planning.reads(side, member.sources()))
                .right()) {
            if (key instanceof Expr.ColumnRef column) {
                equated.add(column.column());
            }
        }
        Index key = planning.facts(table).uniqueWithin(equated);
        return key != null && !key.deferral().isDeferrable();
    }

    /** The sources that the input's expressions read, its own among them. */
    Set<Integer> sourcesRead(Input input) {
        Set<Integer> read = new HashSet<>();
        List<Expr> expressions = new ArrayList<>();
        switch (input) {
            case Leaf(Source.Leaf source) -> read.addAll(Expressions.sources(Exprs.outerReferences(source)));
            case Nested(JoinGroup group) -> {
                expressions.addAll(group.conditions);
                for (Member member : group.members) {
                    read.addAll(sourcesRead(member.input()));
                    expressions.addAll(member.on());
                }
            }
            case Full(JoinGroup left, JoinGroup right, List<Expr> on) -> {
                read.addAll(sourcesRead(new Nested(left)));
                read.addAll(sourcesRead(new Nested(right)));
                expressions.addAll(on);
            }
        }
        for (Expr expr : expressions) {
            read.addAll(planning.sources(expr));
        }
        return read;
    }

    /** The table with that id, which is not on the nullable side of a join. */
    Source.Stored table(int id) {
        for (Member member : members) {
            if (member.input() instanceof Leaf(Source.Stored table) && table.id() == id) {
                return table;
            }
        }
        throw new DatabaseException(
                SqlState.FEATURE_NOT_SUPPORTED, "FOR UPDATE cannot be applied to the nullable side of an outer join");
    }

    /** What must be tested again when a row of one of these tables is replaced by a newer version. */
    Recheck recheck(Set<Integer> tables) {
        Set<Integer> changing = new HashSet<>(tables);
        List<Recheck.OuterJoin> outerJoins = new ArrayList<>();
        List<Expr> tests = new ArrayList<>(conditions);
        for (Member member : members) {
            if (member.kind() == JoinKind.SEMI) {
                tests.addAll(member.on());
            } else if (member.kind() == JoinKind.LEFT
                    && member.on().stream().anyMatch(test -> planning.reads(test, changing))) {
                outerJoins.add(new Recheck.OuterJoin(member.on(), member.sources()));
                changing.addAll(member.sources());
            }
        }
        tests.removeIf(test -> !planning.reads(test, changing));
        return new Recheck(outerJoins, tests);
    }
}
