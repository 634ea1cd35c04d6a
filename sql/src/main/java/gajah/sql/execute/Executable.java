package gajah.sql.execute;

import gajah.sql.evaluate.FrameLayout;
import gajah.sql.plan.CommonPlan;
import gajah.sql.plan.Node;
import gajah.sql.plan.Plan;
import gajah.sql.plan.explain.Measurement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan compiled to slots and programs, shared by all sessions. */
final class Executable {
    final Blueprint root;
    final Computed targets;
    /** False for a write with no RETURNING. */
    final boolean returnsRows;

    final boolean countsChanges;
    final List<CommonRows.Shape> writers = new ArrayList<>();
    final List<Compiler.Subquery> subqueries;
    final FrameLayout layout;
    final int runSlot;
    final int[] parameterIndexes;
    final int[] parameterSlots;

    Executable(Plan plan, @Nullable IdentityHashMap<Node, Measurement> measurements) {
        Compiler compiler = new Compiler(plan, measurements);
        root = compiler.compile(plan.root(), compiler.flow.reads(plan.targets()));
        targets = compiler.compute(plan.targets());
        countsChanges = !plan.writes().isEmpty();
        returnsRows = !countsChanges || !plan.targets().isEmpty();
        for (CommonPlan writer : plan.writers()) {
            writers.add(compiler.commonTable(writer));
        }
        subqueries = List.copyOf(compiler.subqueries.values());
        runSlot = compiler.invariants.runSlot;
        layout = compiler.layout;
        parameterIndexes = new int[compiler.parameters.size()];
        parameterSlots = new int[parameterIndexes.length];
        int next = 0;
        for (Map.Entry<Integer, Integer> parameter : compiler.parameters.entrySet()) {
            parameterIndexes[next] = parameter.getKey();
            parameterSlots[next++] = parameter.getValue();
        }
    }
}
