package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Makes nodes with their estimates. The constants assume that pages are cached; a unit is under a microsecond. */
final class Costs {
    static final double PAGE = 1;
    static final double ROW = 0.01;
    static final double OPERATOR = 0.0025;
    static final double INDEX_DESCENT = 0.4;
    static final double ORDERED_FETCH = 0.08;
    static final double KEY_FETCH = 0.03;
    static final double RANDOM_FETCH = 0.25;

    private static final double HASH_INSERT = 0.07;
    private static final double HASH_PROBE = 0.03;
    /** For a row that a hash join's sieve stops, as a share of what it costs to scan one. */
    private static final double SIFTED_SHARE = 0.4;

    private static final int FEWEST_SIFTED_ROWS = 1000;
    private static final double COMPARISON = 0.005;
    private static final double SPILLED_ROW = 0.1;
    private static final int HASH_ENTRY_BYTES = 40;
    private static final int CACHED_ROWS = 20_000;
    private static final int STATE_BYTES = 64;
    private static final int VARIABLE_WIDTH_BYTES = 32;
    private static final int SUBQUERY_OPERATORS = 1000;
    private static final int USER_ROUTINE_OPERATORS = 100;

    private Costs() {}

    static int width(Type type) {
        return type.storedLength() > 0 ? type.storedLength() : VARIABLE_WIDTH_BYTES;
    }

    static int width(List<Type> types) {
        int width = 0;
        for (Type type : types) {
            width += width(type);
        }
        return width;
    }

    static Estimate scan(double rows, List<Type> types) {
        return new Estimate(0, rows * ROW, rows, width(types));
    }

    /** For each of a join's lookups, which miss the processor's cache more often in a larger table. */
    static double repeatedDescent(double tableRows) {
        return INDEX_DESCENT * Math.max(1, 1 + 1.5 * Math.log10(tableRows / CACHED_ROWS));
    }

    /** For reading addresses from an index, and putting them in order. */
    static Estimate addresses(double descents, double rows) {
        double cost = descents * INDEX_DESCENT + rows * HASH_PROBE;
        return new Estimate(cost, cost, rows, 0);
    }

    static Node oneRow() {
        return new Node.OneRow(scan(1, List.of()));
    }

    /** Costly conditions go last; the rest keep the order in which they were written. */
    static Node filter(Node input, List<Expr> conditions, double selectivity) {
        if (conditions.isEmpty()) {
            return input;
        }
        List<Expr> ordered = new ArrayList<>(conditions);
        if (ordered.size() > 1) {
            ordered.sort(Comparator.comparingInt(Barriers::rank).thenComparingInt(Costs::operators));
        }
        Estimate in = input.estimate();
        double perRow = perRow(conditions);
        for (Expr condition : conditions) {
            perRow += runsSubquery(condition) ? SUBQUERY_OPERATORS * OPERATOR : 0;
        }
        return new Node.Filter(input, ordered, in.streamed(perRow, in.rows() * selectivity));
    }

    /** Whether it has a subquery that runs again for each row. */
    static boolean runsSubquery(Expr condition) {
        return Expressions.hasSubquery(condition)
                && Exprs.contains(
                        condition,
                        node -> node instanceof Expr.Quantified quantified
                                ? !Exprs.outerReferences(quantified.rows()).isEmpty()
                                : isCorrelated(node));
    }

    private static boolean isCorrelated(Expr node) {
        return Expressions.isSubquery(node) && !Exprs.outerReferences(node).isEmpty();
    }

    private static int operators(Expr condition) {
        if (Expressions.hasSubquery(condition)) {
            return Exprs.contains(condition, Costs::isCorrelated) ? SUBQUERY_OPERATORS : 1;
        }
        return Exprs.contains(condition, Costs::isUserCall) ? USER_ROUTINE_OPERATORS : 1;
    }

    static boolean isUserCall(Expr expr) {
        return expr instanceof Expr.Call call && !(call.routine() instanceof BuiltinRoutine);
    }

    private static double perRow(List<?> expressions) {
        int operators = 0;
        for (Object expression : expressions) {
            operators += expression instanceof Expr.Or or ? or.operands().size() : 1;
        }
        return operators * OPERATOR;
    }

    static Node project(Node input, List<Output> outputs) {
        Estimate in = input.estimate();
        return outputs.isEmpty() ? input : new Node.Project(input, outputs, in.streamed(perRow(outputs), in.rows()));
    }

    static Node materialize(Node input) {
        Estimate in = input.estimate();
        return new Node.Materialize(input, in.gathered(ROW, in.rows()));
    }

    /** Only the first {@code wantedRows} will be read. */
    static Node sort(Node input, List<SortKey> keys, double wantedRows) {
        if (keys.isEmpty()) {
            return input;
        }
        Estimate in = input.estimate();
        double keptShare = Math.min(1, 4 * wantedRows / in.rows());
        double perRow = 2 * ROW + keptShare * (HASH_INSERT + COMPARISON * Math.log(in.rows()) / Math.log(2));
        return new Node.Sort(input, keys, 0, in.gathered(perRow, in.rows()));
    }

    /** The input is in order by the first so many keys, which make that many groups. */
    static Node incrementalSort(Node input, List<SortKey> keys, int presorted, double groups) {
        Estimate in = input.estimate().streamed(HASH_INSERT, input.estimate().rows());
        double startup = in.costOf(in.rows() / groups);
        return new Node.Sort(input, keys, presorted, new Estimate(startup, in.totalCost(), in.rows(), in.widthBytes()));
    }

    static Node distinct(Node input, boolean hashed, List<Expr> keys, double groups) {
        Estimate in = input.estimate();
        return new Node.Distinct(input, hashed, keys, in.streamed(hashed ? HASH_INSERT : ROW, groups));
    }

    static Node aggregate(
            Node input, boolean hashed, List<Output> keys, List<Output> aggregates, double groups, long memoryBytes) {
        double perRow = perRow(aggregates)
                + (hashed ? HASH_PROBE + HASH_INSERT * groups / input.estimate().rows() : perRow(keys));
        Estimate in = input.estimate();
        if (hashed) {
            double bytes = groups * (HASH_ENTRY_BYTES + aggregates.size() * STATE_BYTES);
            perRow += SPILLED_ROW * Math.max(0, 1 - memoryBytes / bytes);
        }
        Estimate estimate = hashed || keys.isEmpty() ? in.gathered(perRow, groups) : in.streamed(perRow, groups);
        return new Node.Aggregate(input, hashed, keys, aggregates, estimate);
    }

    static Node nestedLoop(JoinKind kind, Node outer, Node inner, List<Expr> conditions, double rows) {
        Estimate left = outer.estimate();
        Estimate right = inner.estimate();
        double once = inner instanceof Node.Materialize ? right.startupCost() : 0;
        // A lookup that only tells whether there is a row ends at the first.
        double reading =
                kind.stopsAtFirstMatch() && conditions.isEmpty() && once == 0 ? right.costOf(1) : right.totalCost();
        double pass = reading - once + right.rows() * perRow(conditions);
        Estimate estimate = new Estimate(
                left.startupCost() + right.startupCost(),
                left.totalCost() + once + left.rows() * pass + rows * ROW,
                rows,
                left.widthBytes() + right.widthBytes());
        return new Node.NestedLoop(kind, outer, inner, conditions, estimate);
    }

    static boolean fitsHashTable(Estimate rows, long memoryBytes) {
        return rows.rows() * (rows.widthBytes() + HASH_ENTRY_BYTES) <= memoryBytes;
    }

    static Node hashJoin(JoinKind kind, Node probe, Node build, JoinKeys keys, double rows, long memoryBytes) {
        Estimate left = probe.estimate();
        Estimate right = build.estimate();
        double spill = fitsHashTable(right, memoryBytes) ? 0 : SPILLED_ROW;
        double building = right.totalCost() + right.rows() * (HASH_INSERT + spill);
        double passing = isSifted(kind, probe, keys) ? Math.min(1, rows / left.rows()) : 1;
        double probing = left.totalCost() * (passing + (1 - passing) * SIFTED_SHARE)
                + left.rows() * passing * (HASH_PROBE + spill);
        Estimate estimate = new Estimate(
                building + left.startupCost(),
                building + probing + rows * ROW,
                rows,
                left.widthBytes() + right.widthBytes());
        return new Node.HashJoin(kind, probe, build, keys, estimate);
    }

    /** Whether the scan of the probing side can drop the rows that have no match before it decodes them. */
    private static boolean isSifted(JoinKind kind, Node probe, JoinKeys keys) {
        Node scan = probe instanceof Node.Filter filter ? filter.input() : probe;
        return scan instanceof Node.SeqScan
                && probe.estimate().rows() >= FEWEST_SIFTED_ROWS
                && !kind.keepsUnmatchedLeft()
                && keys.left().stream()
                        .anyMatch(key -> key instanceof Expr.ColumnRef && Abbreviation.of(key.type()) != null);
    }

    static Node mergeJoin(JoinKind kind, Node outer, Node inner, JoinKeys keys, double rows) {
        Estimate left = outer.estimate();
        Estimate right = inner.estimate();
        double merging = (left.rows() + right.rows()) * HASH_PROBE + rows * ROW;
        Estimate estimate = new Estimate(
                left.startupCost() + right.startupCost(),
                left.totalCost() + right.totalCost() + merging,
                rows,
                left.widthBytes() + right.widthBytes());
        return new Node.MergeJoin(kind, outer, inner, keys, estimate);
    }

    static Node cheaper(Node first, Node second) {
        return second.estimate().totalCost() < first.estimate().totalCost() ? second : first;
    }

    /** For reading the inputs one after another. */
    static Estimate sequence(List<Node> inputs) {
        double cost = 0;
        double rows = 0;
        for (Node input : inputs) {
            cost += input.estimate().totalCost();
            rows += input.estimate().rows();
        }
        Estimate first = inputs.getFirst().estimate();
        return new Estimate(first.startupCost(), cost, rows, first.widthBytes());
    }
}
