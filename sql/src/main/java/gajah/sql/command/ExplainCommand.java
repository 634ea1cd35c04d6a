package gajah.sql.command;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.execute.Execution;
import gajah.sql.plan.Node;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Planner;
import gajah.sql.plan.explain.ExplainFormat;
import gajah.sql.plan.explain.ExplainOptions;
import gajah.sql.plan.explain.Explainer;
import gajah.sql.plan.explain.Measurement;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.ReadView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** EXPLAIN. */
final class ExplainCommand {

    private static final int KILOBYTE = 1024;

    private final Context context;
    private final ExplainRequest request;
    private final Values parameters;
    private final IdentityHashMap<Node, Measurement> measurements = new IdentityHashMap<>();

    /** What follows the plan: as lines of text, and as properties. */
    private final List<String> notes = new ArrayList<>();

    private final Map<String, Object> facts = new LinkedHashMap<>();

    private ExplainCommand(Context context, ExplainRequest request, Values parameters) {
        this.context = context;
        this.request = request;
        this.parameters = parameters;
    }

    static Cursor run(Context context, Utility.Explain explain, String source, Variables variables, Values parameters) {
        ExplainRequest request = ExplainRequest.of(explain.options());
        ExplainCommand command = new ExplainCommand(context, request, parameters);
        Statement statement = explain.statement();
        return switch (statement) {
            case SessionCommand.DeclareCursor declare -> command.explain(declare.query(), variables);
            case Definition.CreateTableAs create -> command.explainCreation(explain, create.query(), source, variables);
            case Definition.CreateMaterializedView create ->
                command.explainCreation(explain, create.query(), source, variables);
            case Utility.RefreshView refresh -> command.result(List.of("Utility statements have no plan structure"));
            default -> command.explain(statement, variables);
        };
    }

    /** The query runs only as part of the command, so its nodes are not measured. */
    private Cursor explainCreation(Utility.Explain explain, Statement query, String source, Variables variables) {
        List<Option> options = new ArrayList<>(explain.options());
        options.removeIf(
                option -> List.of("analyze", "timing", "wal", "serialize").contains(option.name()));
        if (request.isOn("analyze")) {
            try (Cursor creation =
                    context.prepare(explain.statement(), source, variables).open(parameters, false)) {
                creation.drain();
            }
        }
        return context.prepare(new Utility.Explain(options, query), source, variables)
                .open(parameters, false);
    }

    private Cursor explain(Statement statement, Variables variables) {
        long start = System.nanoTime();
        boolean generic = request.isOn("generic_plan");
        AnalyzedStatement analyzed;
        do {
            analyzed = generic && variables.numbered(1) == null
                    ? Analyzer.statement(context, statement, List.of(), false)
                    : Analyzer.statement(context, statement, variables);
            for (AnalyzedStatement.TableLock lock : analyzed.locks()) {
                context.transaction().lock(LockSpace.RELATION, lock.tableOid(), lock.mode());
            }
        } while (!analyzed.isCurrent(context));
        analyzed.lookups().authorize(context);
        List<String> lines = new ArrayList<>();
        List<Map<String, Object>> documents = new ArrayList<>();
        for (QueryTree step : analyzed.rewritten() == null
                ? List.of(analyzed.query())
                : analyzed.rewritten().steps()) {
            Explainer explainer = explain(analyzed, Planner.plan(context, step, generic ? null : parameters), start);
            lines.addAll(lines.isEmpty() ? List.of() : List.of(""));
            lines.addAll(explainer.lines());
            lines.addAll(notes);
            documents.add(new LinkedHashMap<>(Map.of("Plan", explainer.properties())));
            documents.getLast().putAll(facts);
            notes.clear();
            start = System.nanoTime();
        }
        return result(
                request.format() != ExplainFormat.TEXT
                        ? List.of(request.format().document(documents))
                        : lines.isEmpty() ? List.of("Query rewrites to nothing") : lines);
    }

    private Explainer explain(AnalyzedStatement analyzed, Plan plan, long start) {
        noteSettings();
        noteTime("Planning", start);
        if (request.isOn("analyze")) {
            if (analyzed.writeCommand() != null && analyzed.changesSharedTables()) {
                context.requireWritable(analyzed.writeCommand());
            }
            measure(plan);
        }
        return new Explainer(
                context,
                plan,
                new ExplainOptions(
                        request.isOnUnlessOff("costs"),
                        request.isOnUnlessOff("timing"),
                        request.isOn("verbose"),
                        request.isOn("analyze") ? measurements : null));
    }

    private Cursor result(List<String> rows) {
        return Result.rows(
                "EXPLAIN", request.columns(), rows.stream().map(List::of).toList());
    }

    /** Pages and log bytes are counted for the whole engine, so other sessions' work shows in them too. */
    private void measure(Plan plan) {
        Storage storage = context.instance().storage();
        Counts before = request.isOn("buffers") ? context.tally().total() : null;
        long logged = storage.insertLsn();
        long start = System.nanoTime();
        long outputBytes = 0;
        try (ReadView view = context.transaction().openView();
                Execution execution = Execution.measured(plan, context, measurements)) {
            execution.start(view, parameters);
            while (execution.next()) {
                context.checkInterrupt();
                outputBytes += request.isOn("serialize") ? serialize(plan.targets(), execution) : 0;
            }
        }
        if (before != null) {
            Counts after = context.tally().total();
            long hits = after.get(Counter.PAGE_HITS) - before.get(Counter.PAGE_HITS);
            long reads = after.get(Counter.PAGE_READS) - before.get(Counter.PAGE_READS);
            facts.put("Shared Hit Blocks", hits);
            facts.put("Shared Read Blocks", reads);
            notes.add("Buffers: shared hit=" + hits + " read=" + reads);
        }
        if (request.isOn("wal")) {
            long bytes = storage.insertLsn() - logged;
            facts.put("WAL Bytes", bytes);
            notes.add("WAL: bytes=" + bytes);
        }
        if (request.isOn("serialize")) {
            long kilobytes = Math.ceilDiv(outputBytes, KILOBYTE);
            notes.add("Serialization: output=" + kilobytes + "kB  format=" + request.serialize());
            facts.put(
                    "Serialization", new TreeMap<>(Map.of("Output Volume", kilobytes, "Format", request.serialize())));
        }
        noteTime("Execution", start);
    }

    private int serialize(List<Expr> targets, Execution row) {
        ByteSink out = new ByteSink();
        for (int i = 0; i < targets.size(); i++) {
            int slot = row.slots()[i];
            if (row.values().nulls[slot]) {
                continue;
            }
            if (request.serialize().equals("binary")) {
                targets.get(i).type().send(row.values(), slot, out);
            } else {
                targets.get(i).type().format(row.values(), slot, context, out);
            }
        }
        return out.length();
    }

    private void noteSettings() {
        if (request.isOn("settings")) {
            Map<String, Object> disabled = Explainer.disabledMethods(context);
            facts.put("Settings", disabled);
            if (!disabled.isEmpty()) {
                notes.add(disabled.keySet().stream()
                        .map(name -> name + " = 'off'")
                        .collect(Collectors.joining(", ", "Settings: ", "")));
            }
        }
    }

    private void noteTime(String phase, long startNanos) {
        if (request.showsSummary()) {
            BigDecimal millis = ExplainFormat.rounded((System.nanoTime() - startNanos) / 1e6, 3);
            notes.add(phase + " Time: " + millis + " ms");
            facts.put(phase + " Time", millis);
        }
    }
}
