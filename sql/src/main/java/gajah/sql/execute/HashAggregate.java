package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.routine.Accumulator;
import gajah.sql.spill.KeyTable;
import gajah.sql.spill.MemoryGrant;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.Arrays;

/** Keeps a state for each group in a hash table. Once that is full, the rows of new groups wait for a later pass. */
final class HashAggregate extends Operator {
    private static final int MIN_ROWS_BETWEEN_MEASURING = 4096;
    private static final int ROWS_PER_GROUP_BETWEEN_MEASURING = 8;
    private static final int FIRST_CAPACITY = 16;

    /** The keys are computed in slots of their own, and {@code keyOutputs} are the columns that they become. */
    private record Shape(Computed keys, Saved keyValues, Saved keyOutputs, AggregateCall.Group aggregates, Saved row) {}

    private final Frame frame;
    private final Waiter waiter;
    private final Operator input;
    private final Shape shape;
    private final AggregateCall[] calls;
    private final KeyTable groups = new KeyTable();
    private final MemoryGrant grant;
    private final Overflow overflow;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    /** Each group's states, one after another. */
    private Accumulator[] states = new Accumulator[FIRST_CAPACITY];

    private long stateBytes;
    private long rowsUntilMeasuring;
    private boolean full;
    private int nextGroup;

    private HashAggregate(Run run, Operator input, Shape shape) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        waiter = run.waiter;
        calls = shape.aggregates().calls;
        grant = new MemoryGrant(run.hashWorkspace());
        overflow = new Overflow(run);
        run.onEnd(this::clearGroups);
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node) {
        Blueprint input = compiler.input(node, ColumnSet.EMPTY);
        Computed keys = compiler.compute(Output.values(node.keys()));
        AggregateCall.Group aggregates = new AggregateCall.Group(compiler, node.aggregates());
        Shape shape = new Shape(
                keys,
                new Saved(keys.slots, keys.types()),
                compiler.saved(Output.columns(node.keys())),
                aggregates,
                aggregates.evaluated(keys));
        return run -> new HashAggregate(run, input.build(run), shape);
    }

    @Override
    void open() {
        clearGroups();
        overflow.clear();
        input.open();
        while (input.next()) {
            shape.keys().groupKey(frame, key);
            shape.aggregates().evaluate(frame);
            addRow();
        }
    }

    private void addRow() {
        int hash = KeyTable.hash(key);
        int group = groups.find(key, hash);
        if (group == KeyTable.ABSENT) {
            if (full) {
                overflow.add(key, shape.row().pack(frame, payload));
                return;
            }
            group = addGroup(hash);
        }
        for (int i = 0, state = group * calls.length; i < calls.length; i++, state++) {
            AggregateCall call = calls[i];
            if (call.takes(frame)) {
                states[state].add(frame, call.argumentSlots);
            }
        }
        if (--rowsUntilMeasuring < 0) {
            measureStates();
        }
    }

    private int addGroup(int hash) {
        int group = groups.add(key, hash, shape.keyValues().pack(frame, payload));
        int end = (group + 1) * calls.length;
        if (end > states.length) {
            states = Arrays.copyOf(states, 2 * end);
        }
        for (int i = 0, state = group * calls.length; i < calls.length; i++, state++) {
            states[state] = calls[i].newAccumulator(frame);
            stateBytes += states[state].sizeBytes() + Long.BYTES;
        }
        full = !grant.allows(groups.sizeBytes() + stateBytes);
        return group;
    }

    /** Some states grow with their rows. */
    private void measureStates() {
        stateBytes = 0;
        for (int state = 0; state < groups.count() * calls.length; state++) {
            stateBytes += states[state].sizeBytes() + Long.BYTES;
        }
        full |= !grant.allows(groups.sizeBytes() + stateBytes);
        rowsUntilMeasuring = MIN_ROWS_BETWEEN_MEASURING + (long) ROWS_PER_GROUP_BETWEEN_MEASURING * groups.count();
    }

    @Override
    boolean next() {
        waiter.checkInterrupt();
        while (nextGroup == groups.count()) {
            clearGroups();
            if (!overflow.nextPart()) {
                return false;
            }
            while (overflow.replay(shape.row(), frame, key)) {
                addRow();
            }
        }
        shape.keyOutputs().restore(groups.read(nextGroup), frame);
        for (int i = 0; i < calls.length; i++) {
            states[nextGroup * calls.length + i].result(frame, calls[i].resultSlot);
        }
        nextGroup++;
        return true;
    }

    private void clearGroups() {
        if (groups.count() > 0) {
            groups.clear();
            states = new Accumulator[FIRST_CAPACITY];
        }
        grant.release();
        stateBytes = 0;
        rowsUntilMeasuring = 0;
        full = false;
        nextGroup = 0;
    }
}
