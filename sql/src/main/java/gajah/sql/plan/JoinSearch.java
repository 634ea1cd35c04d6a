package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Orders a group's joins by dynamic programming over sets of members, adding one at a time. With many members it keeps
 * only the most promising sets of each size, down to one, which is a greedy search.
 */
final class JoinSearch {
    /** About how many extensions a search may try. Nine members can be searched in full. */
    private static final int EFFORT = 12_000;

    /** A condition, and the members that must be joined before it is tested. */
    private record Condition(Expr test, BitSet members) {}

    /**
     * A member, planned alone.
     *
     * @param lateral the members that its node reads
     * @param required those, and the members that its own join conditions read
     * @param deduplicated for a semi join: rows that may be inner-joined in its place, and so at any point
     */
    private record Item(
            JoinGroup.Member member,
            BitSet lateral,
            BitSet required,
            @Nullable TableAccess table,
            Node node,
            @Nullable Node deduplicated) {}

    private record Partial(BitSet members, Node node) {
        /** Each row will cost something in the joins to come. */
        double promise() {
            return node.estimate().totalCost() + node.estimate().rows() * Costs.ORDERED_FETCH;
        }
    }

    private final Planning planning;
    private final JoinGroup group;
    private final List<Item> items = new ArrayList<>();
    private final Map<Integer, Integer> memberBySource = new HashMap<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final List<Expr> gates = new ArrayList<>();

    JoinSearch(Planning planning, JoinGroup group) {
        this.planning = planning;
        this.group = group;
        BitSet visible = new BitSet();
        List<List<Expr>> filters = new ArrayList<>();
        for (JoinGroup.Member member : group.members) {
            for (int source : member.sources()) {
                memberBySource.put(source, filters.size());
            }
            visible.set(filters.size(), !member.kind().stopsAtFirstMatch());
            filters.add(new ArrayList<>());
        }
        for (Expr test : group.conditions) {
            BitSet members = members(planning.sources(test));
            if (members.isEmpty() && Expressions.isVolatile(test)) {
                members = visible;
            }
            int first = members.nextSetBit(0);
            if (first < 0) {
                gates.add(test);
            } else if (members.cardinality() == 1 && group.members.get(first).kind() == JoinKind.INNER) {
                filters.get(first).add(test);
            } else {
                conditions.add(new Condition(test, members));
            }
        }
        for (JoinGroup.Member member : group.members) {
            items.add(item(member, items.size(), filters.get(items.size())));
        }
    }

    private BitSet members(Set<Integer> sources) {
        BitSet members = new BitSet();
        for (int source : sources) {
            Integer member = memberBySource.get(source);
            if (member != null) {
                members.set(member);
            }
        }
        return members;
    }

    private Item item(JoinGroup.Member member, int number, List<Expr> memberFilters) {
        JoinGroup.Input input = member.input();
        BitSet lateral = members(group.sourcesRead(input));
        lateral.clear(number);
        List<Expr> filters = memberFilters;
        if (input instanceof JoinGroup.Nested(JoinGroup nested) && nested.members.size() == 1) {
            input = nested.members.getFirst().input();
            filters = Expressions.concat(nested.conditions, filters);
        }
        TableAccess table = input instanceof JoinGroup.Leaf(Source.Stored stored) && stored.instead() == null
                ? TableAccess.of(planning, stored, filters)
                : input instanceof JoinGroup.Leaf(Source.Leaf leaf) ? SystemAccess.of(planning, leaf, filters) : null;
        if (table == null) {
            // A table gets the value through an index nested loop, but a subquery must be told.
            List<Expr> joining = member.kind() == JoinKind.INNER ? group.conditions : member.on();
            filters = Expressions.concat(
                    filters, Deductions.fixedColumns(planning, group.conditions, joining, member.sources()));
        }
        Node node = table != null ? table.cheapest() : plan(input, filters, member.sources());
        if (input instanceof JoinGroup.Leaf(Source.Leaf leaf)) {
            node = Objects.requireNonNullElse(
                    Correlations.hashed(planning, leaf, filters, node.estimate().rows()), node);
        }
        BitSet required = (BitSet) lateral.clone();
        for (Expr test : member.on()) {
            BitSet members = members(planning.sources(test));
            required.or(members);
            if (member.kind() == JoinKind.SEMI) {
                members.set(number);
                conditions.add(new Condition(test, members));
            }
        }
        required.clear(number);
        Node deduplicated = null;
        if (member.kind() == JoinKind.SEMI && lateral.isEmpty()) {
            JoinKeys keys = keys(member.on(), required, member.sources());
            if (keys.onlyEqualities()) {
                deduplicated =
                        Costs.distinct(node, true, keys.right(), planning.selectivity.groups(keys.right(), node));
            }
        }
        return new Item(member, lateral, required, table, node, deduplicated);
    }

    private Node plan(JoinGroup.Input input, List<Expr> filters, Set<Integer> sources) {
        return switch (input) {
            case JoinGroup.Leaf(Source.Leaf source) -> SourcePlanner.plan(planning, source, filters);
            case JoinGroup.Nested(JoinGroup nested) -> filter(cheapest(nested), filters, sources);
            case JoinGroup.Full full -> filter(fullJoin(full), filters, sources);
        };
    }

    private Node cheapest(JoinGroup nested) {
        nested.reduceOuterJoins();
        return new JoinSearch(planning, nested).cheapest();
    }

    private Node fullJoin(JoinGroup.Full full) {
        Node left = cheapest(full.left());
        Node right = cheapest(full.right());
        JoinKeys keys = JoinKeys.split(
                full.on(),
                side -> planning.reads(side, full.left().sources),
                side -> planning.reads(side, full.right().sources));
        double rows = rows(JoinKind.FULL, left, right, full.on());
        return cheaper(
                hashJoin(JoinKind.FULL, left, right, keys, rows),
                hashJoin(JoinKind.FULL, right, left, keys.swapped(), rows));
    }

    private Node filter(Node input, List<Expr> tests, Set<Integer> sources) {
        return Costs.filter(input, tests, planning.selectivity.of(tests, sources::contains));
    }

    Node cheapest() {
        if (items.isEmpty()) {
            return gated(Costs.oneRow());
        }
        return search(starts(), false);
    }

    /** The best way to get only the first rows, for which building a hash table may not pay. */
    Node cheapest(double wantedRows) {
        Node whole = cheapest();
        TableAccess only = items.size() == 1 ? items.getFirst().table() : null;
        if (only != null && wantedRows < whole.estimate().rows() && planning.correlatedDepth == 0) {
            return gated(only.cheapest(true));
        }
        if (items.size() < 2 || wantedRows >= whole.estimate().rows() || !planning.allows(Method.NESTED_LOOP)) {
            return whole;
        }
        Node prompt = search(starts(), true);
        return prompt.estimate().costOf(wantedRows) < whole.estimate().costOf(wantedRows) ? prompt : whole;
    }

    private List<Partial> starts() {
        List<Partial> starts = new ArrayList<>();
        for (int number = 0; number < items.size(); number++) {
            Item item = items.get(number);
            Node start = canLead(item) ? item.node() : item.deduplicated();
            if (start != null) {
                starts.add(new Partial(with(new BitSet(), number), start));
            }
        }
        return starts;
    }

    /** The best way to get the first rows in this order without sorting; null if there is none. */
    @Nullable
    Node ordered(List<SortKey> order, double wantedRows) {
        for (int number = 0; number < items.size(); number++) {
            Item item = items.get(number);
            Node start = item.table() != null && canLead(item) ? item.table().ordered(order, wantedRows) : null;
            if (start != null) {
                return search(List.of(new Partial(with(new BitSet(), number), start)), true);
            }
        }
        return null;
    }

    private static boolean canLead(Item item) {
        return item.member().kind() == JoinKind.INNER && item.lateral().isEmpty();
    }

    private Node search(List<Partial> starts, boolean keepOrder) {
        int width = Math.max(1, EFFORT / items.size() / items.size());
        List<Partial> level = starts;
        for (int size = 1; size < items.size(); size++) {
            planning.context.checkInterrupt();
            Map<BitSet, Partial> next = new LinkedHashMap<>();
            for (Partial partial : level) {
                if (!extend(partial, true, keepOrder, next)) {
                    extend(partial, false, keepOrder, next);
                }
            }
            level = new ArrayList<>(next.values());
            if (level.size() > width) {
                level.sort(Comparator.comparingDouble(Partial::promise));
                level = level.subList(0, width);
            }
        }
        return gated(level.getFirst().node());
    }

    private Node gated(Node node) {
        return gates.isEmpty() ? node : new Node.Gate(node, gates, node.estimate());
    }

    /** Tries each member that may come next, and returns whether there was one. */
    private boolean extend(Partial partial, boolean connectedOnly, boolean keepOrder, Map<BitSet, Partial> results) {
        BitSet joined = partial.members();
        boolean extended = false;
        for (int number = joined.nextClearBit(0); number < items.size(); number = joined.nextClearBit(number + 1)) {
            Item item = items.get(number);
            BitSet members = with(joined, number);
            List<Expr> tests = new ArrayList<>();
            for (Condition condition : conditions) {
                if (condition.members().get(number) && covers(members, condition.members())) {
                    tests.add(condition.test());
                }
            }
            if (connectedOnly && tests.isEmpty() && !item.required().intersects(joined)) {
                continue;
            }
            Node node = add(partial, item, tests, keepOrder);
            if (node != null) {
                extended = true;
                Partial known = results.get(members);
                if (known == null || cheaper(known.node(), node) == node) {
                    results.put(members, new Partial(members, node));
                }
            }
        }
        return extended;
    }

    private @Nullable Node add(Partial outer, Item item, List<Expr> tests, boolean keepOrder) {
        JoinKind kind = item.member().kind();
        if (!covers(outer.members(), item.required())) {
            Node deduplicated = item.deduplicated();
            return deduplicated == null ? null : join(JoinKind.INNER, outer, item, deduplicated, tests, keepOrder);
        }
        if (kind == JoinKind.INNER || kind == JoinKind.SEMI) {
            return join(kind, outer, item, item.node(), tests, keepOrder);
        }
        return filter(join(kind, outer, item, item.node(), item.member().on(), keepOrder), tests, group.sources);
    }

    /** A plain nested loop is the last resort, since a wrong estimate makes it quadratic. */
    private Node join(JoinKind kind, Partial partial, Item item, Node inner, List<Expr> tests, boolean keepOrder) {
        Node outer = partial.node();
        double rows = rows(kind, outer, inner, tests);
        if (!item.lateral().isEmpty()) {
            return Costs.nestedLoop(kind, outer, inner, tests, rows);
        }
        JoinKeys keys = keys(tests, partial.members(), item.member().sources());
        Node best;
        if (keepOrder || keys.equalities().isEmpty() || !planning.allows(Method.HASH_JOIN)) {
            best = Costs.nestedLoop(kind, outer, Costs.materialize(inner), tests, rows);
        } else {
            best = hashJoin(kind, outer, inner, keys, rows);
            if (!kind.stopsAtFirstMatch()) {
                JoinKind swapped = kind == JoinKind.LEFT ? JoinKind.RIGHT : kind;
                best = cheaper(best, hashJoin(swapped, inner, outer, keys.swapped(), rows));
            }
        }
        Node lookup =
                item.table() != null && inner == item.node() ? item.table().lookup(tests) : null;
        if (lookup == null || (best instanceof Node.HashJoin && !planning.allows(Method.NESTED_LOOP))) {
            return best;
        }
        Node looped = Costs.nestedLoop(kind, outer, lookup, List.of(), rows);
        return planning.allows(Method.SEQ_SCAN) && best instanceof Node.HashJoin ? cheaper(best, looped) : looped;
    }

    private JoinKeys keys(List<Expr> tests, BitSet leftMembers, Set<Integer> rightSources) {
        return JoinKeys.split(
                tests,
                side -> members(planning.sources(side)).intersects(leftMembers),
                side -> planning.reads(side, rightSources));
    }

    private Node hashJoin(JoinKind kind, Node probe, Node build, JoinKeys keys, double rows) {
        return Costs.hashJoin(
                kind, probe, build, keys, rows, planning.context.settings().workMemBytes());
    }

    private double rows(JoinKind kind, Node left, Node right, List<Expr> tests) {
        double leftRows = left.estimate().rows();
        double matches = right.estimate().rows() * planning.selectivity.of(tests, group.sources::contains);
        return switch (kind) {
            case INNER -> leftRows * matches;
            case LEFT -> leftRows * Math.max(1, matches);
            case RIGHT, FULL ->
                Math.max(leftRows * Math.max(1, matches), right.estimate().rows());
            case SEMI -> leftRows * Math.min(1, matches);
            case ANTI -> leftRows * Math.max(0.1, 1 - matches);
        };
    }

    private static Node cheaper(Node first, Node second) {
        return second.estimate().totalCost() < first.estimate().totalCost() ? second : first;
    }

    private static BitSet with(BitSet members, int number) {
        BitSet more = (BitSet) members.clone();
        more.set(number);
        return more;
    }

    private static boolean covers(BitSet members, BitSet wanted) {
        for (int number = wanted.nextSetBit(0); number >= 0; number = wanted.nextSetBit(number + 1)) {
            if (!members.get(number)) {
                return false;
            }
        }
        return true;
    }
}
