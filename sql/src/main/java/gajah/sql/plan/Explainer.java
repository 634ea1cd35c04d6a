package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.syntax.Keywords;
import gajah.sql.table.RowChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Writes a plan in the text format of EXPLAIN. As in PostgreSQL, filters and projections belong to the node below. */
final class Explainer {
    private static final String ARROW = "->  ";

    private final ExplainNames names;
    private final ExplainOptions options;
    private final List<String> lines = new ArrayList<>();

    private Explainer(ExplainNames names, ExplainOptions options) {
        this.names = names;
        this.options = options;
    }

    static List<String> explain(Context context, Plan plan, ExplainOptions options) {
        Explainer explainer = new Explainer(new ExplainNames(context, plan), options);
        Node root = plan.root();
        // The rows of RETURNING are buffered, which is no step of its own to a reader.
        explainer.node(root instanceof Node.Materialize buffer ? buffer.input() : root, 0, plan.targets());
        return explainer.lines;
    }

    /** {@code computed} is what the parent evaluates as if this node had. */
    private void node(Node top, int indent, List<Expr> computed) {
        Node node = top;
        List<Expr> filters = new ArrayList<>();
        List<Expr> expressions = new ArrayList<>(computed);
        while (node instanceof Node.Filter || node instanceof Node.Project) {
            if (node instanceof Node.Filter filter) {
                filters.addAll(0, filter.conditions());
            }
            expressions.addAll(Nodes.expressions(node));
            node = node.inputs().getFirst();
        }
        expressions.addAll(Nodes.expressions(node));
        int inner = heading(title(node), top, indent);
        int scanned = node instanceof Node.Scan scan ? scan.source().id() : ExplainNames.NO_SOURCE;
        details(node, inner);
        conditions("Filter", filters, scanned, inner);
        if (indent == 0) {
            for (CommonPlan table : names.commonTables()) {
                labelled("CTE " + table.name(), table.root(), inner);
            }
        }
        subplans(expressions, "Init", inner);
        inputs(node, inner);
        subplans(expressions, "Sub", inner);
    }

    /** Returns the indent of what belongs to it. */
    private int heading(String title, Node node, int indent) {
        Estimate estimate = node.estimate();
        String arrow = indent == 0 ? "" : ARROW;
        String figures = String.format(
                Locale.ROOT,
                "  (cost=%.2f..%.2f rows=%.0f width=%d)",
                estimate.startupCost(),
                estimate.totalCost(),
                estimate.rows(),
                estimate.widthBytes());
        line(indent, arrow + title + (options.costs() ? figures : "") + actual(node));
        return indent + arrow.length() + 2;
    }

    /** As averages for one loop. */
    private String actual(Node node) {
        if (options.measurements() == null) {
            return "";
        }
        Measurement actual = options.measurements().get(node);
        if (actual == null || actual.loops == 0) {
            return " (never executed)";
        }
        double loops = (double) actual.loops;
        String time = String.format(
                Locale.ROOT, "time=%.3f..%.3f ", actual.firstRowNanos / 1e6 / loops, actual.totalNanos / 1e6 / loops);
        return String.format(
                Locale.ROOT,
                " (actual %srows=%.2f loops=%d)",
                options.timing() ? time : "",
                actual.rows / loops,
                actual.loops);
    }

    private void line(int indent, String text) {
        lines.add(" ".repeat(indent) + text);
    }

    private void labelled(String label, Node node, int indent) {
        line(indent, label);
        node(node, indent + 2, List.of());
    }

    private void subplans(List<Expr> expressions, String kind, int indent) {
        for (Subplan subplan : names.subplansOf(expressions)) {
            if (names.name(subplan).startsWith(kind)) {
                labelled(names.name(subplan), subplan.root(), indent);
            }
        }
    }

    private void inputs(Node node, int indent) {
        if (node instanceof Node.HashJoin join) {
            node(join.probe(), indent, List.of());
            node(join.build(), heading("Hash", join.build(), indent), List.of());
        } else if (!(node instanceof Node.Gate gate && gate.input() instanceof Node.OneRow)) {
            for (Node input : node.inputs()) {
                node(input, indent, List.of());
            }
        }
    }

    private String title(Node node) {
        return switch (node) {
            case Node.OneRow n -> "Result";
            case Node.Gate n -> "Result";
            case Node.Filter n -> "Result";
            case Node.Project n -> "Result";
            case Node.SeqScan n -> (n.address() == null ? "Seq Scan" : "Tid Scan") + on(n.source());
            case Node.IndexScan n ->
                "Index Scan" + (n.backward() ? " Backward" : "") + " using "
                        + Keywords.quoteIdentifier(n.index().name()) + on(n.source());
            case Node.BitmapScan n -> "Bitmap Heap Scan" + on(n.source());
            case Node.PageScan n ->
                switch (n.kind()) {
                            case LIST -> "Tid Scan";
                            case RANGE -> "Tid Range Scan";
                            case SAMPLE -> "Sample Scan";
                        }
                        + on(n.source());
            case Node.FunctionScan n -> "Function Scan" + on(n);
            case Node.SuppliedScan n -> "Function Scan" + on(n);
            case Node.ValuesScan n -> "Values Scan" + on(n);
            case Node.CommonScan n -> "CTE Scan" + on(n);
            case Node.WorkTableScan n -> "WorkTable Scan" + on(n);
            case Node.ProjectSet n -> "ProjectSet";
            case Node.Materialize n -> "Materialize";
            case Node.NestedLoop n -> n.kind() == JoinKind.INNER ? "Nested Loop" : "Nested Loop" + join(n.kind());
            case Node.HashJoin n -> "Hash" + join(n.kind());
            case Node.MergeJoin n -> "Merge" + join(n.kind());
            case Node.Aggregate n -> n.hashed() ? "HashAggregate" : n.keys().isEmpty() ? "Aggregate" : "GroupAggregate";
            case Node.WindowAggregate n -> "WindowAgg";
            case Node.Sort n -> n.presorted() == 0 ? "Sort" : "Incremental Sort";
            case Node.Distinct n -> n.hashed() ? "HashAggregate" : "Unique";
            case Node.Limit n -> "Limit";
            case Node.Append n -> "Append";
            case Node.PartitionScan n -> n.order().isEmpty() ? "Append" : "Merge Append";
            case Node.SetOperation n -> "SetOp " + (n.intersect() ? "Intersect" : "Except") + (n.all() ? " All" : "");
            case Node.RecursiveUnion n -> "Recursive Union";
            case Node.LockRows n -> "LockRows";
            case Node.Insert n -> "Insert" + on(n.table());
            case Node.Update n -> (n.change().kind() == RowChange.Kind.DELETE ? "Delete" : "Update") + on(n.table());
            case Node.Merge n -> "Merge" + on(n.table());
        };
    }

    private static String join(JoinKind kind) {
        String name = kind.name();
        return (kind == JoinKind.INNER
                        ? ""
                        : " " + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT)) + " Join";
    }

    private String on(Node.Scan scan) {
        return " on " + names.alias(scan.source().id());
    }

    private static String on(Source.Stored source) {
        String name = source.table().name();
        return " on " + Keywords.quoteIdentifier(name)
                + (source.alias().equals(name) ? "" : " " + Keywords.quoteIdentifier(source.alias()));
    }

    private void details(Node node, int indent) {
        switch (node) {
            case Node.IndexScan n ->
                conditions("Index Cond", n.range().conditions(), n.source().id(), indent);
            case Node.PartitionScan n -> keys("Sort Key", n.order(), indent);
            case Node.Gate n -> conditions("One-Time Filter", n.conditions(), ExplainNames.NO_SOURCE, indent);
            case Node.NestedLoop n -> conditions("Join Filter", n.conditions(), ExplainNames.NO_SOURCE, indent);
            case Node.HashJoin n -> {
                conditions("Hash Cond", n.keys().equalities(), ExplainNames.NO_SOURCE, indent);
                conditions("Join Filter", n.keys().others(), ExplainNames.NO_SOURCE, indent);
            }
            case Node.Aggregate n -> keys("Group Key", KeyColumns.ascending(Output.values(n.keys())), indent);
            case Node.Distinct n when n.hashed() -> keys("Group Key", KeyColumns.ascending(n.keys()), indent);
            case Node.Insert n when n.conflict() != null -> conflict(Objects.requireNonNull(n.conflict()), indent);
            case Node.Sort n -> {
                keys("Sort Key", n.keys(), indent);
                keys(
                        "Presorted Key",
                        KeyColumns.ascending(Expressions.ofKeys(n.keys().subList(0, n.presorted()))),
                        indent);
            }
            default -> {}
        }
    }

    private void conflict(Node.Insert.Conflict conflict, int indent) {
        line(indent, "Conflict Resolution: " + (conflict.update() == null ? "NOTHING" : "UPDATE"));
        if (!conflict.arbiters().isEmpty()) {
            line(
                    indent,
                    "Conflict Arbiter Indexes: "
                            + String.join(
                                    ", ",
                                    conflict.arbiters().stream()
                                            .map(Index::name)
                                            .toList()));
        }
        conditions("Conflict Filter", conflict.conditions(), ExplainNames.NO_SOURCE, indent);
    }

    private void conditions(String label, List<Expr> conditions, int scannedSource, int indent) {
        Expr all = Expressions.and(null, conditions);
        if (all != null) {
            line(indent, label + ": " + names.print(all, scannedSource));
        }
    }

    private void keys(String label, List<SortKey> keys, int indent) {
        List<String> printed = new ArrayList<>();
        for (SortKey key : keys) {
            String nulls =
                    key.nullsFirst() == key.descending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            printed.add(names.print(key.expr(), ExplainNames.NO_SOURCE) + (key.descending() ? " DESC" : "") + nulls);
        }
        if (!printed.isEmpty()) {
            line(indent, label + ": " + String.join(", ", printed));
        }
    }
}
