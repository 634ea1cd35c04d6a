package gajah.sql.command;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.context.Context;
import gajah.sql.execute.Execution;
import gajah.sql.plan.ExplainOptions;
import gajah.sql.plan.Measurement;
import gajah.sql.plan.Node;
import gajah.sql.plan.Plan;
import gajah.sql.plan.Planner;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** EXPLAIN, in the text format.  */
final class ExplainCommand {
    static final List<ResultColumn> COLUMNS = List.of(new ResultColumn("QUERY PLAN", Types.TEXT));

    private ExplainCommand() {}

    static Result run(Context context, Utility.Explain explain, Variables variables, Values parameters) {
        Map<String, Boolean> switches = switches(explain.options());
        boolean analyze = switches.getOrDefault("analyze", false);
        Statement statement = explain.statement();
        Errors.refuseIf(
                !(statement instanceof Query || statement instanceof Modification), "EXPLAIN of this statement");
        long start = System.nanoTime();
        AnalyzedStatement analyzed;
        do {
            analyzed = Analyzer.statement(context, statement, variables);
            for (AnalyzedStatement.TableLock lock : analyzed.locks()) {
                context.transaction().lock(LockSpace.RELATION, lock.tableOid(), lock.mode());
            }
        } while (!analyzed.isCurrent(context));
        analyzed.lookups().authorize(context);
        Plan plan = Planner.plan(context, analyzed.query(), parameters);
        List<String> summary = new ArrayList<>(List.of(timeSince(start, "Planning")));
        IdentityHashMap<Node, Measurement> measurements = new IdentityHashMap<>();
        if (analyze) {
            if (analyzed.writeCommand() != null && analyzed.changesSharedTables()) {
                context.requireWritable(analyzed.writeCommand());
            }
            start = System.nanoTime();
            measure(context, Execution.measured(plan, context, measurements), parameters);
            summary.add(timeSince(start, "Execution"));
        }
        ExplainOptions options = new ExplainOptions(
                switches.getOrDefault("costs", true),
                switches.getOrDefault("timing", true),
                analyze ? measurements : null);
        List<String> lines = new ArrayList<>(plan.explain(context, options));
        if (switches.getOrDefault("summary", analyze)) {
            lines.addAll(summary);
        }
        return Result.rows("EXPLAIN", COLUMNS, lines.stream().map(List::of).toList());
    }

    private static void measure(Context context, Execution measured, Values parameters) {
        try (ReadView view = context.transaction().openView();
                Execution execution = measured) {
            execution.start(view, parameters);
            while (execution.next()) {
                context.checkInterrupt();
            }
        }
    }

    private static String timeSince(long startNanos, String phase) {
        return String.format(Locale.ROOT, "%s Time: %.3f ms", phase, (System.nanoTime() - startNanos) / 1e6);
    }

    private static Map<String, Boolean> switches(List<Option> options) {
        Map<String, Boolean> switches = new HashMap<>();
        for (Option option : options) {
            switch (option.name()) {
                case "analyze", "costs", "summary", "timing" -> switches.put(option.name(), option.asBoolean());
                case "format" ->
                    Errors.refuseIf(!option.asString().equals("text"), "EXPLAIN's format " + option.asString());
                case "verbose", "buffers", "wal", "settings", "memory", "generic_plan" ->
                    Errors.refuseIf(option.asBoolean(), "EXPLAIN's option " + Errors.quote(option.name()));
                case "serialize" -> throw DatabaseException.unsupported("EXPLAIN's option \"serialize\"");
                default ->
                    throw new DatabaseException(
                                    SqlState.SYNTAX_ERROR, "unrecognized EXPLAIN option " + Errors.quote(option.name()))
                            .at(option.position());
            }
        }
        return switches;
    }
}
