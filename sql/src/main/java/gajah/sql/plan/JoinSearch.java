package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Orders a group's joins by dynamic programming over sets of members. With many members it only adds one at a time, and
 * keeps only the most promising sets of each size, down to one, which is a greedy search.
 */
final class JoinSearch {
    /** About how many extensions a search may try. Nine members can be searched in full. */
    private static final int EFFORT = 12_000;

    /** Up to this many members, joins of two joins are tried too. */
    private static final int MAX_BUSHY_MEMBERS = 8;

    /** A cheaper plan is not worth the time to find it. */
    private static final double MIN_BUSHY_COST = 100;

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
            JoinSide side,
            @Nullable JoinSide deduplicated) {
        boolean canLead() {
            return member.kind() == JoinKind.INNER && lateral.isEmpty();
        }
    }

    private final Planning planning;
    private final JoinGroup group;
    private final JoinConditions conditions;
    private final JoinMethods methods;
    private final boolean isCorrelated;
    private final List<Item> items = new ArrayList<>();

    JoinSearch(Planning planning, JoinGroup group) {
        this(planning, group, List.of());
    }

    private JoinSearch(Planning planning, JoinGroup group, List<Expr> extra) {
        this.planning = planning;
        this.group = group;
        conditions = new JoinConditions(planning, group, extra);
        methods = new JoinMethods(planning, conditions);
        isCorrelated = planning.lookupDepth == 0 && readsOutside(planning, group, extra);
        for (JoinGroup.Member member : group.members) {
            items.add(item(member, items.size()));
        }
        conditions.estimate();
    }

    private static boolean readsOutside(Planning planning, JoinGroup group, List<Expr> extra) {
        Set<Integer> read = group.sourcesRead(new JoinGroup.Nested(group));
        extra.forEach(condition -> read.addAll(planning.sources(condition)));
        return !group.sources.containsAll(read);
    }

    private Item item(JoinGroup.Member member, int number) {
        BitSet self = new BitSet();
        self.set(number);
        BitSet lateral = conditions.members(group.sourcesRead(member.input()));
        lateral.clear(number);
        JoinSide side = side(member, self, conditions.filters(number));
        BitSet required = (BitSet) lateral.clone();
        for (Expr test : member.on()) {
            required.or(conditions.members(test));
            if (member.kind() == JoinKind.SEMI) {
                conditions.addOfSemiJoin(test, number);
            }
        }
        required.clear(number);
        JoinSide deduplicated = null;
        if (member.kind() == JoinKind.SEMI && lateral.isEmpty()) {
            JoinKeys keys = methods.keys(member.on(), required, self);
            if (keys.onlyEqualities()) {
                double groups = planning.selectivity.groups(keys.right(), side.node());
                deduplicated = new JoinSide(self, Costs.distinct(side.node(), true, keys.right(), groups), null);
            }
        }
        return new Item(member, lateral, required, side, deduplicated);
    }

    private JoinSide side(JoinGroup.Member member, BitSet self, List<Expr> memberFilters) {
        boolean single = member.input() instanceof JoinGroup.Nested(JoinGroup nested) && nested.members.size() == 1;
        JoinGroup wrapper = single ? ((JoinGroup.Nested) member.input()).group() : null;
        JoinGroup.Input input =
                wrapper == null ? member.input() : wrapper.members.getFirst().input();
        List<Expr> filters = wrapper == null ? memberFilters : Expressions.concat(wrapper.conditions, memberFilters);
        List<Expr> fixed = conditions.fixedColumns(member);
        List<Expr> known = Expressions.concat(filters, fixed);
        TableAccess access = access(input, filters);
        Node node = access == null
                ? plan(input, known, member.sources())
                : Objects.requireNonNull(fixed.isEmpty() ? access : access(input, known))
                        .cheapest();
        if (access == null
                && (input instanceof JoinGroup.Nested
                        || input instanceof JoinGroup.Leaf(Source.Derived derived)
                        || input instanceof JoinGroup.Leaf(Source.Combined combined))) {
            access = new SubqueryAccess(
                    planning,
                    node,
                    more -> plan(input, Expressions.concat(known, more), member.sources()),
                    (order, wantedRows) -> input instanceof JoinGroup.Leaf(Source.Leaf leaf)
                            ? SourcePlanner.ordered(planning, leaf, known, order, wantedRows)
                            : null);
        }
        if (!isCorrelated || !(input instanceof JoinGroup.Leaf(Source.Leaf leaf))) {
            return new JoinSide(self, node, access);
        }
        Correlations kept = new Correlations(planning, leaf, filters);
        Node hashed = kept.byOuterValues(node.estimate().rows());
        return new JoinSide(self, Objects.requireNonNullElse(hashed, node), access, kept);
    }

    private @Nullable TableAccess access(JoinGroup.Input input, List<Expr> filters) {
        if (input instanceof JoinGroup.Leaf(Source.Stored stored) && stored.instead() == null) {
            return TableAccess.of(planning, stored, filters);
        }
        return input instanceof JoinGroup.Leaf(Source.Leaf leaf) ? SystemAccess.of(planning, leaf, filters) : null;
    }

    private Node plan(JoinGroup.Input input, List<Expr> filters, Set<Integer> sources) {
        return switch (input) {
            case JoinGroup.Leaf(Source.Leaf source) -> SourcePlanner.plan(planning, source, filters);
            case JoinGroup.Nested(JoinGroup nested) -> cheapest(nested, filters);
            case JoinGroup.Full full ->
                Costs.filter(fullJoin(full, filters), filters, planning.selectivity.of(filters, sources::contains));
        };
    }

    private Node cheapest(JoinGroup nested, List<Expr> extra) {
        nested.reduceOuterJoins();
        return new JoinSearch(planning, nested, extra).cheapest();
    }

    private Node fullJoin(JoinGroup.Full full, List<Expr> filters) {
        Node left = cheapest(full.left(), rejectingNulls(filters, full.left()));
        Node right = cheapest(full.right(), rejectingNulls(filters, full.right()));
        JoinKeys keys = JoinKeys.split(
                full.on(),
                side -> planning.reads(side, full.left().sources),
                side -> planning.reads(side, full.right().sources));
        double share = planning.selectivity.of(full.on(), group.sources::contains);
        return methods.hashJoin(JoinKind.FULL, left, right, keys, JoinMethods.rows(JoinKind.FULL, left, right, share));
    }

    /** These may be tested below a full join too: the rows that this leaves unmatched fail them above it. */
    private List<Expr> rejectingNulls(List<Expr> filters, JoinGroup side) {
        return filters.stream()
                .filter(test -> side.sources.containsAll(planning.sources(test))
                        && Expressions.isMovable(test)
                        && Expressions.rejectsNulls(test, side.sources))
                .toList();
    }

    Node cheapest() {
        if (items.isEmpty()) {
            return gated(Costs.oneRow());
        }
        Node chained = search(starts(), false, false);
        boolean bushy = items.size() > 3
                && items.size() <= MAX_BUSHY_MEMBERS
                && chained.estimate().totalCost() > MIN_BUSHY_COST;
        return bushy ? search(starts(), false, true) : chained;
    }

    /** The best way to get only the first rows, for which building a hash table may not pay. */
    Node cheapest(double wantedRows) {
        Node whole = cheapest();
        if (items.isEmpty() || wantedRows >= whole.estimate().rows()) {
            return whole;
        }
        if (items.size() == 1) {
            TableAccess only = items.getFirst().side().access();
            return only != null && planning.correlatedDepth == 0 ? gated(only.cheapest(true)) : whole;
        }
        Node prompt = planning.allows(Method.NESTED_LOOP) ? search(starts(), true, false) : whole;
        return prompt.estimate().costOf(wantedRows) < whole.estimate().costOf(wantedRows) ? prompt : whole;
    }

    private List<JoinSide> starts() {
        List<JoinSide> starts = new ArrayList<>();
        for (Item item : items) {
            JoinSide start = item.canLead() ? item.side() : item.deduplicated();
            if (start != null) {
                starts.add(start);
            }
        }
        return starts;
    }

    /** The best way to get the first rows in this order without sorting; null if there is none. */
    @Nullable
    Node ordered(List<SortKey> order, double wantedRows) {
        for (Item item : items) {
            TableAccess access = item.side().access();
            Node start = access != null && item.canLead() ? access.ordered(order, wantedRows) : null;
            if (start != null) {
                return search(List.of(new JoinSide(item.side().members(), start, null)), true, false);
            }
        }
        return null;
    }

    private Node search(List<JoinSide> starts, boolean keepOrder, boolean bushy) {
        int width = Math.max(1, EFFORT / items.size() / items.size());
        List<List<JoinSide>> levels = new ArrayList<>(List.of(List.of(), starts));
        for (int size = 2; size <= items.size(); size++) {
            planning.context.checkInterrupt();
            Map<BitSet, JoinSide> next = new LinkedHashMap<>();
            for (JoinSide partial : levels.getLast()) {
                if (!extend(partial, true, keepOrder, next)) {
                    extend(partial, false, keepOrder, next);
                }
            }
            for (int smaller = 2; bushy && 2 * smaller <= size; smaller++) {
                combine(levels.get(size - smaller), levels.get(smaller), next);
            }
            List<JoinSide> level = new ArrayList<>(next.values());
            if (level.size() > width) {
                level.sort(Comparator.comparingDouble(JoinSide::promise));
                level = level.subList(0, width);
            }
            levels.add(level);
        }
        return gated(levels.getLast().getFirst().node());
    }

    private Node gated(Node node) {
        return conditions.gates.isEmpty() ? node : new Node.Gate(node, conditions.gates, node.estimate());
    }

    /** Tries each member that may come next, and returns whether there was one. */
    private boolean extend(JoinSide partial, boolean connectedOnly, boolean keepOrder, Map<BitSet, JoinSide> results) {
        BitSet joined = partial.members();
        boolean extended = false;
        for (int number = joined.nextClearBit(0); number < items.size(); number = joined.nextClearBit(number + 1)) {
            Item item = items.get(number);
            JoinConditions.Link link = conditions.between(joined, item.side().members());
            if (!connectedOnly || !link.tests().isEmpty() || item.required().intersects(joined)) {
                Node node = add(partial, item, link, keepOrder);
                if (node != null) {
                    extended = true;
                    offer(partial, item.side(), node, results);
                }
            }
        }
        return extended;
    }

    private void combine(List<JoinSide> larger, List<JoinSide> smaller, Map<BitSet, JoinSide> results) {
        for (JoinSide left : larger) {
            for (JoinSide right : smaller) {
                JoinConditions.Link link = left.members().intersects(right.members())
                        ? null
                        : conditions.between(left.members(), right.members());
                if (link != null && !link.tests().isEmpty()) {
                    offer(left, right, methods.join(JoinKind.INNER, left, right, link, false), results);
                }
            }
        }
    }

    private static void offer(JoinSide left, JoinSide right, Node node, Map<BitSet, JoinSide> results) {
        BitSet members = (BitSet) left.members().clone();
        members.or(right.members());
        JoinSide known = results.get(members);
        if (known == null || Costs.cheaper(known.node(), node) == node) {
            results.put(members, new JoinSide(members, node, null));
        }
    }

    private @Nullable Node add(JoinSide outer, Item item, JoinConditions.Link link, boolean keepOrder) {
        JoinKind kind = item.member().kind();
        if (!JoinConditions.covers(outer.members(), outer.members(), item.required())) {
            JoinSide deduplicated = item.deduplicated();
            return deduplicated == null ? null : methods.join(JoinKind.INNER, outer, deduplicated, link, keepOrder);
        }
        if (kind == JoinKind.INNER || kind == JoinKind.SEMI) {
            return join(outer, item, link, keepOrder);
        }
        return Costs.filter(
                join(outer, item, conditions.of(item.member().on()), keepOrder), link.tests(), link.share());
    }

    private Node join(JoinSide outer, Item item, JoinConditions.Link link, boolean keepOrder) {
        JoinKind kind = item.member().kind();
        Node inner = item.side().node();
        return item.lateral().isEmpty()
                ? methods.join(kind, outer, item.side(), link, keepOrder)
                : Costs.nestedLoop(
                        kind,
                        outer.node(),
                        inner,
                        link.tests(),
                        JoinMethods.rows(kind, outer.node(), inner, link.share()));
    }
}
