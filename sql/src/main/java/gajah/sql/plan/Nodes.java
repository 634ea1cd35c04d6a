package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The one place that knows what each node evaluates and what it defines. */
public final class Nodes {
    private Nodes() {}

    public static Expr.ColumnRef tableOid(int source) {
        return new Expr.ColumnRef(source, SystemColumn.TABLEOID.number(), Types.OID, Type.NO_TYPMOD);
    }

    /** The columns by which a table's current row can be found again. */
    public static List<Expr.ColumnRef> location(Source.Stored table) {
        return !table.isSpread()
                ? List.of(SystemColumn.address(table.id()))
                : List.of(SystemColumn.address(table.id()), tableOid(table.id()));
    }

    static List<Expr.ColumnRef> systemColumns(int source) {
        return Arrays.stream(SystemColumn.values())
                .map(column -> column.in(source))
                .toList();
    }

    /** A column that changes with each round of a recursive query, so that nothing read from its rows is reused. */
    public static Expr.ColumnRef round(int commonTable) {
        return new Expr.ColumnRef(commonTable, 0, Types.INT8, Type.NO_TYPMOD);
    }

    /** Whether a function in FROM answers with a {@code RowSource}, and not with one value. */
    public static boolean yieldsRows(Expr expr) {
        return expr instanceof Expr.Call call
                && (call.routine().returnsSet() || call.routine().outputs().size() > 1);
    }

    /** What the node itself evaluates or reads. */
    public static List<Expr> expressions(Node node) {
        List<Expr> all = new ArrayList<>();
        switch (node) {
            case Node.OneRow n -> {}
            case Node.SeqScan n -> all.addAll(Expressions.optional(n.address()));
            case Node.SuppliedScan n -> {}
            case Node.CommonScan n -> {}
            case Node.Materialize n -> {}
            case Node.Append n -> {}
            case Node.IndexScan n -> all.addAll(n.range().values());
            case Node.BitmapScan n -> all.addAll(n.bitmap().values());
            case Node.PageScan n -> all.addAll(n.values());
            case Node.FunctionScan n -> all.add(n.source().call());
            case Node.ValuesScan n -> n.source().rows().forEach(all::addAll);
            case Node.WorkTableScan n -> all.add(round(n.source().commonTable()));
            case Node.PartitionScan n -> {
                n.prunings().forEach(pruning -> all.addAll(pruning.values()));
                all.addAll(Expressions.ofKeys(n.order()));
            }
            case Node.Filter n -> all.addAll(n.conditions());
            case Node.Gate n -> all.addAll(n.conditions());
            case Node.Project n -> all.addAll(Output.values(n.outputs()));
            case Node.ProjectSet n -> all.addAll(Output.values(n.calls()));
            case Node.NestedLoop n -> all.addAll(n.conditions());
            case Node.HashJoin n -> all.addAll(n.keys().expressions());
            case Node.MergeJoin n -> all.addAll(n.keys().expressions());
            case Node.Aggregate n -> {
                all.addAll(Output.values(n.keys()));
                all.addAll(Output.values(n.aggregates()));
            }
            case Node.WindowAggregate n -> all.addAll(Output.values(n.calls()));
            case Node.Sort n -> all.addAll(Expressions.ofKeys(n.keys()));
            case Node.Distinct n -> all.addAll(n.keys());
            case Node.Limit n -> {
                all.addAll(Expressions.optional(n.offset()));
                all.addAll(Expressions.optional(n.count()));
                all.addAll(Objects.requireNonNullElse(n.tieKeys(), List.of()));
            }
            case Node.SetOperation n -> all.addAll(n.columns());
            case Node.RecursiveUnion n -> all.addAll(n.columns());
            case Node.LockRows n -> {
                all.addAll(n.recheck().expressions());
                n.locks().forEach(lock -> all.addAll(location(lock.table())));
            }
            case Node.Insert n -> {
                all.addAll(n.change().expressions());
                Node.Insert.Conflict conflict = n.conflict();
                if (conflict != null && conflict.update() != null) {
                    all.addAll(conflict.conditions());
                    all.addAll(conflict.update().expressions());
                }
            }
            case Node.Update n -> {
                all.addAll(n.change().expressions());
                all.addAll(n.recheck().expressions());
            }
            case Node.Merge n -> {
                all.addAll(n.recheck().expressions());
                for (Node.Merge.Clause clause : n.clauses()) {
                    all.addAll(clause.conditions());
                    all.addAll(
                            clause.change() == null
                                    ? List.of()
                                    : clause.change().expressions());
                }
            }
        }
        return all;
    }

    /** Whether running the subtree again gives the same rows, and does nothing else. */
    static boolean isRepeatable(Node node) {
        return !(node instanceof Node.LockRows)
                && expressions(node).stream().noneMatch(expr -> Exprs.volatility(expr) == Volatility.VOLATILE)
                && node.inputs().stream().allMatch(Nodes::isRepeatable);
    }

    /** The columns that the node computes by expressions. */
    public static List<Output> outputs(Node node) {
        return switch (node) {
            case Node.Project n -> n.outputs();
            case Node.ProjectSet n -> n.calls();
            case Node.WindowAggregate n -> n.calls();
            case Node.Aggregate n -> Expressions.concat(n.keys(), n.aggregates());
            default -> List.of();
        };
    }

    /** The sources that a write sets to rows of its table. */
    public static List<Integer> rowSources(Node.Write node) {
        return switch (node) {
            case Node.Insert n ->
                n.conflict() == null
                        ? List.of(n.table().id())
                        : List.of(
                                n.table().id(),
                                n.conflict().existing(),
                                n.conflict().excluded());
            case Node.Update n -> List.of(n.change().newRow());
            case Node.Merge n -> List.of(n.newRow(), n.action());
        };
    }

    /** Adds the sources whose columns the node itself sets. */
    static void addSources(Node node, Set<Integer> sources) {
        for (Output output : outputs(node)) {
            sources.add(output.column().source());
        }
        switch (node) {
            case Node.Scan n -> sources.add(n.source().id());
            case Node.RecursiveUnion n -> sources.add(n.commonTable());
            case Node.Write n -> sources.addAll(rowSources(n));
            default -> {}
        }
    }
}
