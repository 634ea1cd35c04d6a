package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aggregates one group at a time, from input in which equal keys are adjacent; with no keys, all of it. */
final class SortedAggregate extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Computed keys;
    private final int[] keyOutputs;
    private final AggregateCall.Group aggregates;
    private final Accumulator[] states;
    private final @Nullable SortedArguments[] sorted;
    private final ByteSink key = new ByteSink();
    private final ByteSink groupKey = new ByteSink();
    /** Whether the frame holds a row that no group has taken yet. */
    private boolean hasRow;

    private boolean owesOnlyGroup;

    private SortedAggregate(
            Run run,
            Operator input,
            Computed keys,
            int[] keyOutputs,
            AggregateCall.Group aggregates,
            Map<Integer, SortedArguments.Shape> orderings) {
        this.input = input;
        this.keys = keys;
        this.keyOutputs = keyOutputs;
        this.aggregates = aggregates;
        frame = run.frame;
        states = new Accumulator[aggregates.calls.length];
        sorted = new SortedArguments[states.length];
        for (Map.Entry<Integer, SortedArguments.Shape> ordering : orderings.entrySet()) {
            sorted[ordering.getKey()] = new SortedArguments(run, ordering.getValue());
        }
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node) {
        Blueprint input = compiler.input(node, ColumnSet.EMPTY);
        Computed keys = compiler.compute(Output.values(node.keys()));
        int[] keyOutputs = compiler.slots(Output.columns(node.keys()));
        AggregateCall.Group aggregates = new AggregateCall.Group(compiler, node.aggregates());
        Map<Integer, SortedArguments.Shape> orderings = new HashMap<>();
        for (int i = 0; i < aggregates.calls.length; i++) {
            Expr.Aggregate call = aggregates.calls[i].call;
            if (call.distinct() || !call.orderBy().isEmpty()) {
                orderings.put(i, new SortedArguments.Shape(compiler, aggregates.calls[i]));
            }
        }
        return run -> new SortedAggregate(run, input.build(run), keys, keyOutputs, aggregates, orderings);
    }

    @Override
    void open() {
        input.open();
        owesOnlyGroup = keyOutputs.length == 0;
        advance();
    }

    private void advance() {
        hasRow = input.next();
        if (hasRow) {
            keys.groupKey(frame, key);
        }
    }

    @Override
    boolean next() {
        if (!hasRow && !owesOnlyGroup) {
            return false;
        }
        owesOnlyGroup = false;
        AggregateCall[] calls = aggregates.calls;
        for (int i = 0; i < calls.length; i++) {
            states[i] = calls[i].newAccumulator(frame);
        }
        for (int i = 0; i < keyOutputs.length; i++) {
            frame.copy(keyOutputs[i], frame, keys.slots[i]);
        }
        Computed.copyKey(key, groupKey);
        while (hasRow && Computed.sameKey(key, groupKey)) {
            addRow(calls);
            advance();
        }
        for (int i = 0; i < calls.length; i++) {
            SortedArguments held = sorted[i];
            if (held != null) {
                held.drainInto(states[i]);
            }
            states[i].result(frame, calls[i].resultSlot);
        }
        Arrays.fill(states, null);
        return true;
    }

    private void addRow(AggregateCall[] calls) {
        aggregates.evaluate(frame);
        for (int i = 0; i < calls.length; i++) {
            if (calls[i].takes(frame)) {
                SortedArguments held = sorted[i];
                if (held == null) {
                    states[i].add(frame, calls[i].argumentSlots);
                } else {
                    held.add(frame);
                }
            }
        }
    }
}
