package gajah.sql.plan.explain;

import gajah.sql.analyze.Deparser;
import gajah.sql.catalog.Column;
import gajah.sql.context.Context;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.CommonPlan;
import gajah.sql.plan.DataFlow;
import gajah.sql.plan.Expressions;
import gajah.sql.plan.Node;
import gajah.sql.plan.Nodes;
import gajah.sql.plan.Output;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Subplan;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints a plan's expressions. A computed column is shown as the expression that computes it. */
final class ExplainNames {
    /** Prints no column without its relation's name. */
    static final int NO_SOURCE = -1;

    private record Relation(String alias, List<String> columns) {}

    private final Context context;
    private final Plan plan;
    private final Map<Integer, Relation> relations = new HashMap<>();
    private final Map<Long, Expr> definitions = new HashMap<>();
    private final IdentityHashMap<Subplan, String> subplans = new IdentityHashMap<>();
    private final List<CommonPlan> commonTables = new ArrayList<>();
    private final DataFlow flow;

    ExplainNames(Context context, Plan plan) {
        this.context = context;
        this.plan = plan;
        flow = new DataFlow(plan);
        plan.writers().forEach(this::learn);
        learn(plan.root());
        learn(plan.targets());
    }

    private void learn(CommonPlan table) {
        if (commonTables.stream().noneMatch(known -> known.id() == table.id())) {
            learn(table.root());
            commonTables.add(table);
        }
    }

    private void learn(Node node) {
        node.inputs().forEach(this::learn);
        define(Nodes.outputs(node));
        if (node instanceof Node.CommonScan scan) {
            learn(scan.table());
        }
        if (node instanceof Node.Scan scan) {
            relations.put(scan.source().id(), relation(scan));
        } else if (node instanceof Node.Write write) {
            Relation table = relation(write.table());
            Nodes.rowSources(write).forEach(source -> relations.put(source, table));
            if (write instanceof Node.Insert insert && insert.conflict() != null) {
                relations.put(insert.conflict().excluded(), new Relation("excluded", table.columns()));
            }
        }
        learn(Nodes.expressions(node));
    }

    private void define(List<Output> outputs) {
        for (Output output : outputs) {
            definitions.putIfAbsent(ColumnSet.key(output.column()), output.value());
        }
    }

    private void learn(List<Expr> expressions) {
        for (Subplan subplan : subplansOf(expressions)) {
            learn(subplan.root());
            if (subplan instanceof Subplan.Test test) {
                define(test.operands());
            }
            boolean once = subplan instanceof Subplan.Value
                    && flow.outerColumns(subplan.root()).isEmpty();
            subplans.putIfAbsent(subplan, (once ? "InitPlan " : "SubPlan ") + (subplans.size() + 1));
        }
    }

    List<Subplan> subplansOf(List<Expr> expressions) {
        List<Subplan> found = new ArrayList<>();
        for (Expr expr : expressions) {
            Expressions.forEachOutermostSubquery(expr, subquery -> {
                Subplan subplan = plan.subplan(subquery);
                if (subplan instanceof Subplan.Test test) {
                    found.addAll(subplansOf(Expressions.concat(Output.values(test.operands()), List.of(test.test()))));
                }
                found.add(subplan);
            });
        }
        return found;
    }

    private static Relation relation(Source.Stored source) {
        return new Relation(
                source.alias(),
                source.table().columns().stream().map(Column::name).toList());
    }

    private static Relation relation(Node.Scan scan) {
        return switch (scan) {
            case Node.SeqScan n -> relation(n.source());
            case Node.IndexScan n -> relation(n.source());
            case Node.PageScan n -> relation(n.source());
            case Node.BitmapScan n -> relation(n.source());
            case Node.CommonScan n -> new Relation(n.table().name(), n.table().columnNames());
            case Node.WorkTableScan n -> new Relation(n.name(), n.columnNames());
            case Node.ValuesScan n -> new Relation("*VALUES*", List.of());
            case Node.SuppliedScan n -> new Relation("*COPY*", List.of());
            case Node.FunctionScan n -> {
                if (!(n.source().call() instanceof Expr.Call call)) {
                    yield new Relation("function", List.of());
                }
                List<String> outputs = call.routine().outputs().stream()
                        .map(Routine.Output::name)
                        .toList();
                yield new Relation(
                        call.routine().name(),
                        outputs.isEmpty() ? List.of(call.routine().name()) : outputs);
            }
        };
    }

    List<CommonPlan> commonTables() {
        return commonTables;
    }

    String name(Subplan subplan) {
        return Objects.requireNonNull(subplans.get(subplan));
    }

    String alias(int source) {
        return Keywords.quoteIdentifier(
                Objects.requireNonNull(relations.get(source)).alias());
    }

    /** The columns of the source that is being scanned go without its name. */
    String print(Expr expr, int scannedSource) {
        return Deparser.displayInPlan(context, expr, node -> switch (node) {
            case Expr.ColumnRef column -> column(column, scannedSource);
            case Expr.Parameter parameter -> "$" + (parameter.index() + 1);
            case Expr.Subquery subquery -> value(subquery);
            case Expr.Quantified quantified -> test((Subplan.Test) plan.subplan(quantified), quantified, scannedSource);
            default -> null;
        });
    }

    private String value(Expr.Subquery subquery) {
        String name = name(plan.subplan(subquery));
        if (name.startsWith("Init")) {
            return "(" + name + ").col1";
        }
        return (subquery.kind() == Expr.Subquery.Kind.SCALAR
                        ? ""
                        : subquery.kind().name()) + "(" + name + ")";
    }

    private String test(Subplan.Test subplan, Expr.Quantified quantified, int scannedSource) {
        boolean hashed =
                subplan.keys() != null && flow.outerColumns(subplan.root()).isEmpty();
        String rows = "(" + (hashed ? "hashed " : "") + name(subplan) + ").col";
        String test = Deparser.displayInPlan(context, subplan.test(), node -> {
            if (node instanceof Expr.ColumnRef column) {
                return column.source() == quantified.rows().id()
                        ? rows + (column.column() + 1)
                        : column(column, scannedSource);
            }
            return Expressions.isSubquery(node) ? print(node, scannedSource) : null;
        });
        return "(" + (subplan.all() ? "ALL " : "ANY ") + test + ")";
    }

    private String column(Expr.ColumnRef column, int scannedSource) {
        Expr definition = definitions.get(ColumnSet.key(column));
        if (definition != null) {
            return print(definition, scannedSource);
        }
        List<String> names =
                Objects.requireNonNull(relations.get(column.source())).columns();
        int position = column.column();
        String name = position < 0
                ? SystemColumn.of(position).label()
                : position < names.size() ? Keywords.quoteIdentifier(names.get(position)) : "column" + (position + 1);
        return column.source() == scannedSource || relations.size() == 1 ? name : alias(column.source()) + "." + name;
    }
}
