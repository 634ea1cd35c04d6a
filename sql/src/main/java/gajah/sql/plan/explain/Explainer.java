package gajah.sql.plan.explain;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.plan.Bitmap;
import gajah.sql.plan.CommonPlan;
import gajah.sql.plan.Expressions;
import gajah.sql.plan.JoinKind;
import gajah.sql.plan.KeyColumns;
import gajah.sql.plan.Method;
import gajah.sql.plan.Node;
import gajah.sql.plan.Nodes;
import gajah.sql.plan.Output;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Subplan;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.query.Source;
import gajah.sql.syntax.Keywords;
import gajah.sql.table.RowChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes a plan in the terms of PostgreSQL's EXPLAIN. As there, filters and projections belong to the node below.
 */
public final class Explainer {
    private final Context context;
    private final ExplainNames names;
    private final ExplainOptions options;
    private final PlanStep root;

    public Explainer(Context context, Plan plan, ExplainOptions options) {
        this.context = context;
        this.options = options;
        names = new ExplainNames(context, plan);
        // The rows of RETURNING are buffered, which is no step of its own to a reader.
        root = step(
                plan.root() instanceof Node.Materialize buffer ? buffer.input() : plan.root(), plan.targets(), true);
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        root.addLines(options, 0, lines);
        return lines;
    }

    public Map<String, Object> properties() {
        return root.properties(options);
    }

    /** The planner's settings that are off. */
    public static Map<String, Object> disabledMethods(Context context) {
        Map<String, Object> disabled = new LinkedHashMap<>();
        for (Method method : Method.values()) {
            if (!method.isEnabled(context)) {
                disabled.put(method.settingName(), "off");
            }
        }
        return disabled;
    }

    private PlanStep step(Node node) {
        return step(node, List.of(), false);
    }

    /** {@code computed} is what the parent evaluates as if this node had. */
    private PlanStep step(Node top, List<Expr> computed, boolean isRoot) {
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
        PlanStep step = new PlanStep(type(node), top.estimate(), measurement(top));
        if (options.verbose() && !computed.isEmpty()) {
            step.details.put(
                    "Output",
                    computed.stream()
                            .map(target -> names.print(target, ExplainNames.NO_SOURCE))
                            .toList());
        }
        describe(node, step);
        conditions(
                step,
                "Filter",
                filters,
                node instanceof Node.Scan scan ? scan.source().id() : ExplainNames.NO_SOURCE);
        for (CommonPlan table : isRoot ? names.commonTables() : List.<CommonPlan>of()) {
            addLabelled(step, "CTE " + table.name(), table.root(), "InitPlan");
        }
        addSubplans(step, expressions, "InitPlan");
        addInputs(step, node);
        addSubplans(step, expressions, "SubPlan");
        return step;
    }

    private @Nullable Measurement measurement(Node node) {
        return options.measurements() == null ? null : options.measurements().get(node);
    }

    private void addLabelled(PlanStep parent, String label, Node node, String relationship) {
        PlanStep child = step(node);
        child.label = label;
        parent.add(child, relationship);
    }

    private void addSubplans(PlanStep parent, List<Expr> expressions, String kind) {
        for (Subplan subplan : names.subplansOf(expressions)) {
            if (names.name(subplan).startsWith(kind)) {
                addLabelled(parent, names.name(subplan), subplan.root(), kind);
            }
        }
    }

    private void addInputs(PlanStep parent, Node node) {
        if (node instanceof Node.HashJoin join) {
            PlanStep hash = new PlanStep("Hash", join.build().estimate(), measurement(join.build()));
            hash.add(step(join.build()), "Outer");
            parent.add(step(join.probe()), "Outer");
            parent.add(hash, "Inner");
        } else if (node instanceof Node.BitmapScan scan) {
            parent.add(step(scan.bitmap(), scan), "Outer");
        } else if (!(node instanceof Node.Gate gate && gate.input() instanceof Node.OneRow)) {
            boolean members = node instanceof Node.Append || node instanceof Node.PartitionScan;
            for (int i = 0; i < node.inputs().size(); i++) {
                parent.add(step(node.inputs().get(i)), members ? "Member" : i == 0 ? "Outer" : "Inner");
            }
        }
    }

    /** A search of indexes is not measured apart from its scan. */
    private PlanStep step(Bitmap bitmap, Node.BitmapScan scan) {
        PlanStep step = new PlanStep(
                bitmap instanceof Bitmap.Union ? "BitmapOr" : "Bitmap Index Scan",
                bitmap.estimate(),
                measurement(scan));
        switch (bitmap) {
            case Bitmap.Union union -> union.parts().forEach(part -> step.add(step(part, scan), "Member"));
            case Bitmap.Range range ->
                index(step, " on ", range.index(), range.range().conditions(), scan);
            case Bitmap.Terms terms -> index(step, " on ", terms.index(), terms.conditions(), scan);
        }
        return step;
    }

    private void index(PlanStep step, String preposition, Index index, List<Expr> conditions, Node.Scan scan) {
        step.title += preposition + Keywords.quoteIdentifier(index.name());
        step.identity.put("Index Name", index.name());
        conditions(step, "Index Cond", conditions, scan.source().id());
    }

    private static String type(Node node) {
        return switch (node) {
            case Node.OneRow n -> "Result";
            case Node.Gate n -> "Result";
            case Node.Filter n -> "Result";
            case Node.Project n -> "Result";
            case Node.SeqScan n -> n.address() == null ? "Seq Scan" : "Tid Scan";
            case Node.IndexScan n -> "Index Scan";
            case Node.BitmapScan n -> "Bitmap Heap Scan";
            case Node.PageScan n ->
                switch (n.kind()) {
                    case LIST -> "Tid Scan";
                    case RANGE -> "Tid Range Scan";
                    case SAMPLE -> "Sample Scan";
                };
            case Node.FunctionScan n -> "Function Scan";
            case Node.SuppliedScan n -> "Function Scan";
            case Node.ValuesScan n -> "Values Scan";
            case Node.CommonScan n -> "CTE Scan";
            case Node.WorkTableScan n -> "WorkTable Scan";
            case Node.ProjectSet n -> "ProjectSet";
            case Node.Materialize n -> "Materialize";
            case Node.NestedLoop n -> "Nested Loop";
            case Node.HashJoin n -> "Hash Join";
            case Node.MergeJoin n -> "Merge Join";
            case Node.Aggregate n -> "Aggregate";
            case Node.WindowAggregate n -> "WindowAgg";
            case Node.Sort n -> n.presorted() == 0 ? "Sort" : "Incremental Sort";
            case Node.Distinct n -> n.hashed() ? "Aggregate" : "Unique";
            case Node.Limit n -> "Limit";
            case Node.Append n -> "Append";
            case Node.PartitionScan n -> n.order().isEmpty() ? "Append" : "Merge Append";
            case Node.SetOperation n -> "SetOp";
            case Node.RecursiveUnion n -> "Recursive Union";
            case Node.LockRows n -> "LockRows";
            case Node.Write n -> "ModifyTable";
        };
    }

    private void describe(Node node, PlanStep step) {
        switch (node) {
            case Node.IndexScan n -> {
                step.title += n.backward() ? " Backward" : "";
                step.identity.put("Scan Direction", n.backward() ? "Backward" : "Forward");
                index(step, " using ", n.index(), n.range().conditions(), n);
            }
            case Node.PartitionScan n -> keys(step, "Sort Key", n.order());
            case Node.Gate n -> conditions(step, "One-Time Filter", n.conditions(), ExplainNames.NO_SOURCE);
            case Node.NestedLoop n -> join(step, "Nested Loop", n.kind(), List.of(), n.conditions());
            case Node.HashJoin n ->
                join(step, "Hash", n.kind(), n.keys().equalities(), n.keys().others());
            case Node.MergeJoin n ->
                join(step, "Merge", n.kind(), n.keys().equalities(), n.keys().others());
            case Node.Aggregate n -> group(step, n.hashed(), Output.values(n.keys()));
            case Node.Distinct n when n.hashed() -> group(step, true, n.keys());
            case Node.SetOperation n -> {
                String command = (n.intersect() ? "Intersect" : "Except") + (n.all() ? " All" : "");
                step.title += " " + command;
                step.identity.put("Command", command);
            }
            case Node.Sort n -> {
                keys(step, "Sort Key", n.keys());
                keys(
                        step,
                        "Presorted Key",
                        KeyColumns.ascending(Expressions.ofKeys(n.keys().subList(0, n.presorted()))));
            }
            case Node.Write n -> write(step, n);
            default -> {}
        }
        if (node instanceof Node.Scan scan) {
            if (scan.source() instanceof Source.Stored table) {
                table(step, table);
            } else {
                step.title += " on " + names.alias(scan.source().id());
                step.identity.put("Alias", names.alias(scan.source().id()));
            }
        }
    }

    private void join(PlanStep step, String method, JoinKind kind, List<Expr> equalities, List<Expr> others) {
        String name = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
        step.title = kind == JoinKind.INNER ? step.title : method + " " + name + " Join";
        step.identity.put("Join Type", name);
        conditions(step, method + " Cond", equalities, ExplainNames.NO_SOURCE);
        conditions(step, "Join Filter", others, ExplainNames.NO_SOURCE);
    }

    private void group(PlanStep step, boolean hashed, List<Expr> keys) {
        step.title = (hashed ? "Hash" : keys.isEmpty() ? "" : "Group") + step.title;
        step.identity.put("Strategy", hashed ? "Hashed" : keys.isEmpty() ? "Plain" : "Sorted");
        keys(step, "Group Key", KeyColumns.ascending(keys));
    }

    private void write(PlanStep step, Node.Write write) {
        step.title = switch (write) {
            case Node.Insert n -> "Insert";
            case Node.Update n -> n.change().kind() == RowChange.Kind.DELETE ? "Delete" : "Update";
            case Node.Merge n -> "Merge";
        };
        step.identity.put("Operation", step.title);
        table(step, write.table());
        if (write instanceof Node.Insert insert && insert.conflict() instanceof Node.Insert.Conflict conflict) {
            step.details.put("Conflict Resolution", conflict.update() == null ? "NOTHING" : "UPDATE");
            if (!conflict.arbiters().isEmpty()) {
                step.details.put(
                        "Conflict Arbiter Indexes",
                        conflict.arbiters().stream().map(Index::name).toList());
            }
            conditions(step, "Conflict Filter", conflict.conditions(), ExplainNames.NO_SOURCE);
        }
    }

    private void table(PlanStep step, Source.Stored source) {
        String name = source.table().name();
        step.identity.put("Relation Name", name);
        step.title += " on ";
        if (options.verbose() && context.catalog().object(source.table().schemaOid()) instanceof Schema schema) {
            step.identity.put("Schema", schema.name());
            step.title += Keywords.quoteIdentifier(schema.name()) + ".";
        }
        step.identity.put("Alias", source.alias());
        step.title += Keywords.quoteIdentifier(name)
                + (source.alias().equals(name) ? "" : " " + Keywords.quoteIdentifier(source.alias()));
    }

    private void conditions(PlanStep step, String label, List<Expr> conditions, int scannedSource) {
        Expr all = Expressions.and(null, conditions);
        if (all != null) {
            step.details.put(label, names.print(all, scannedSource));
        }
    }

    private void keys(PlanStep step, String label, List<SortKey> keys) {
        List<String> printed = new ArrayList<>();
        for (SortKey key : keys) {
            String nulls =
                    key.nullsFirst() == key.descending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
            printed.add(names.print(key.expr(), ExplainNames.NO_SOURCE) + (key.descending() ? " DESC" : "") + nulls);
        }
        if (!printed.isEmpty()) {
            step.details.put(label, printed);
        }
    }
}
