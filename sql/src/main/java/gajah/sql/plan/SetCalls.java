package gajah.sql.plan;

import gajah.sql.query.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lifts calls that return sets out of expressions, into one node for each level of nesting. */
final class SetCalls {
    private final Planning planning;
    private final Map<Expr, Output> calls = new LinkedHashMap<>();

    private SetCalls(Planning planning) {
        this.planning = planning;
    }

    /** Rewrites the lists in place to read the new nodes' columns. */
    static Node lift(Planning planning, Node input, List<List<Expr>> lists) {
        SetCalls level = new SetCalls(planning);
        for (List<Expr> list : lists) {
            list.replaceAll(level::replaceInnermost);
        }
        if (level.calls.isEmpty()) {
            return input;
        }
        double each = 1;
        for (Expr call : level.calls.keySet()) {
            each = Math.max(each, SourcePlanner.setRows(planning, call));
        }
        Estimate in = input.estimate();
        Estimate estimate = in.streamed(each * Costs.ROW, in.rows() * each);
        return lift(planning, new Node.ProjectSet(input, List.copyOf(level.calls.values()), estimate), lists);
    }

    private Expr replaceInnermost(Expr expr) {
        Expr replaced = Expressions.mapLocalChildren(expr, this::replaceInnermost);
        if (replaced != expr
                || !(expr instanceof Expr.Call call)
                || !call.routine().returnsSet()
                || call.routine().outputs().size() > 1) {
            // The rows of a call with several columns are read by the call around it.
            return replaced;
        }
        return calls.computeIfAbsent(call, planning::output).column();
    }
}
