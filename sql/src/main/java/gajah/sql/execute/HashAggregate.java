package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Estimate;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.DivisibleAccumulator;
import gajah.sql.spill.KeyBatch;
import gajah.sql.spill.KeyTable;
import gajah.sql.spill.MemoryGrant;
import gajah.sql.spill.RecordView;
import gajah.sql.type.ValueVector;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Keeps a state for each group in a hash table. Once that is full, the rows of new groups wait for a later pass. */
final class HashAggregate extends Operator implements SharedInput.Part {
    /** With fewer rows to a group, combining the members' groups costs what sharing the rows has won. */
    private static final int MIN_SHARED_ROWS_PER_GROUP = 16;

    /** Or else the rows must cost so much to find, for each group. */
    private static final double MIN_SHARED_COST_PER_GROUP = 0.25;

    private static final int MIN_ROWS_BETWEEN_MEASURING = 4096;
    private static final int ROWS_PER_GROUP_BETWEEN_MEASURING = 8;
    private static final int FIRST_CAPACITY = 16;

    /** The keys are computed in slots of their own, and {@code keyOutputs} are the columns that they become. */
    private record Shape(
            AggregateInput input,
            boolean repaysSharing,
            Computed keys,
            Saved keyValues,
            Saved keyOutputs,
            AggregateCall.Group aggregates,
            Saved row) {}

    private final Run run;
    /** Set in a member of a crew. */
    private final @Nullable Stretches stretches;
    /** In a member, the stretch in which each group appeared. */
    private int[] firstStretches = new int[0];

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

    private HashAggregate(Run run, Operator input, Shape shape, @Nullable Stretches stretches) {
        this.run = run;
        this.stretches = stretches;
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        waiter = run.waiter;
        calls = shape.aggregates().calls;
        grant = new MemoryGrant(run.hashWorkspace());
        overflow = new Overflow(run);
        run.onEnd(this::clearGroups);
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node, ColumnSet needed) {
        AggregateInput input = AggregateInput.compile(compiler, node);
        Computed keys = compiler.compute(Output.values(node.keys()));
        AggregateCall.Group aggregates = new AggregateCall.Group(compiler, node.aggregates());
        // A group keeps the values of its keys only up to the last that is read.
        int kept = node.keys().size();
        while (kept > 0 && !needed.contains(node.keys().get(kept - 1).column())) {
            kept--;
        }
        Shape shape = new Shape(
                input,
                repaysSharing(node),
                keys,
                new Saved(Arrays.copyOf(keys.slots, kept), keys.types().subList(0, kept)),
                compiler.saved(Output.columns(node.keys().subList(0, kept))),
                aggregates,
                aggregates.evaluated(keys));
        return run -> new HashAggregate(run, input.rows().blueprint.build(run), shape, null);
    }

    private static boolean repaysSharing(Node.Aggregate node) {
        Estimate input = node.input().estimate();
        double groups = node.estimate().rows();
        return groups * MIN_SHARED_ROWS_PER_GROUP <= input.rows()
                || groups * MIN_SHARED_COST_PER_GROUP <= input.totalCost() - input.startupCost();
    }

    @Override
    void open() {
        clearGroups();
        overflow.clear();
        input.open();
        boolean shared = shape.repaysSharing()
                && shape.input().rows().isWorthSharing(run, input)
                && shape.aggregates().isDivisible(frame)
                && shape.input()
                        .rows()
                        .tryRead(
                                run,
                                input,
                                (fork, rows, own) -> new HashAggregate(fork, rows, shape, own),
                                this::combine);
        if (!shared) {
            consume();
        }
    }

    /** Takes the members' groups in the order in which one thread would have met them. */
    private void combine(List<HashAggregate> parts) {
        PriorityQueue<HashAggregate> earliest =
                new PriorityQueue<>(Comparator.comparingInt(part -> part.firstStretches[part.nextGroup]));
        for (HashAggregate part : parts) {
            if (part.groups.count() > 0) {
                earliest.add(part);
            }
        }
        for (HashAggregate part = earliest.poll(); part != null; part = earliest.poll()) {
            absorb(part, part.nextGroup++);
            if (part.nextGroup < part.groups.count()) {
                earliest.add(part);
            }
        }
        for (HashAggregate part : parts) {
            part.clearGroups();
        }
        for (HashAggregate part : parts) {
            while (part.overflow.nextPart()) {
                while (part.overflow.replay(shape.row(), frame, key)) {
                    addRow();
                }
            }
        }
    }

    private void absorb(HashAggregate part, int theirs) {
        waiter.checkInterrupt();
        RecordView record = part.groups.read(theirs);
        record.copyKey(key);
        int hash = KeyTable.hash(key);
        int group = groups.find(key, hash);
        if (group == KeyTable.ABSENT) {
            payload.clear();
            group = addGroup(hash, payload.put(record.bytes(), record.payloadOffset(), record.payloadLength()));
        }
        for (int i = 0; i < calls.length; i++) {
            ((DivisibleAccumulator) states[group * calls.length + i]).absorb(part.states[theirs * calls.length + i]);
        }
    }

    @Override
    public void consume() {
        BatchColumns columns = shape.input().columns();
        Batches batches = columns == null ? null : columns.over(frame, input);
        if (columns != null && batches != null) {
            BatchFeed feed = new BatchFeed(columns);
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                feed.add(batch);
            }
            return;
        }
        while (input.next()) {
            shape.keys().groupKey(frame, key);
            shape.aggregates().evaluate(frame);
            addRow();
        }
    }

    private final class BatchFeed {
        private final int[] slots;
        private final ValueVector[] vectors;
        private final BatchKeys encoder;
        private final BatchAggregates aggregates = new BatchAggregates(shape.aggregates(), shape.input());
        private final int[] found = new int[Batch.CAPACITY];
        private final Batch admitted = new Batch();
        private final @Nullable GroupMemo memo;

        BatchFeed(BatchColumns columns) {
            slots = columns.slots;
            vectors = new ValueVector[slots.length];
            encoder = BatchKeys.forGroups(columns, shape.input().keyCount());
            int originSlot = shape.input().keyOriginSlot();
            memo = originSlot < 0 ? null : new GroupMemo(originSlot, this::findGroups);
        }

        void add(Batch batch) {
            if (memo != null) {
                memo.find(batch, found);
            } else {
                findGroups(batch, found);
            }
            int count = toStates(batch.count());
            if (count > 0) {
                aggregates.add(admitted.select(batch, count), states, found);
                countRows(count);
            }
        }

        /** Makes the groups that are missing, and sets the rows aside for which there is no room. */
        private void findGroups(Batch batch, int[] into) {
            KeyBatch keys = encoder.of(batch);
            if (groups.findAll(keys, into)) {
                return;
            }
            batch.vectors(slots, vectors);
            int known = groups.count();
            for (int row = 0; row < batch.count(); row++) {
                if (into[row] == KeyTable.ABSENT) {
                    keys.copy(row, key);
                    int group = groups.count() == known ? KeyTable.ABSENT : groups.find(key, keys.hash(row));
                    into[row] = group != KeyTable.ABSENT ? group : admit(row, keys.hash(row));
                }
            }
        }

        private int admit(int row, int hash) {
            if (full) {
                overflow.add(key, shape.row().pack(vectors, row, payload));
                return KeyTable.ABSENT;
            }
            return addGroup(hash, shape.keyValues().pack(vectors, row, payload));
        }

        /** Keeps the rows that have a group, replaces that by its first state, and returns their number. */
        private int toStates(int end) {
            int statesPerGroup = calls.length;
            int count = 0;
            for (int row = 0; row < end; row++) {
                int group = found[row];
                admitted.sourceRows[count] = row;
                found[count] = group * statesPerGroup;
                count += ~group >>> 31;
            }
            return count;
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
            group = addGroup(hash, shape.keyValues().pack(frame, payload));
        }
        shape.aggregates().addTo(states, group * calls.length, frame);
        countRows(1);
    }

    private void countRows(int count) {
        rowsUntilMeasuring -= count;
        if (rowsUntilMeasuring < 0) {
            measureStates();
        }
    }

    private int addGroup(int hash, ByteSink keyValues) {
        int group = groups.add(key, hash, keyValues);
        if (stretches != null) {
            if (group == firstStretches.length) {
                firstStretches = Arrays.copyOf(firstStretches, 2 * group + 1);
            }
            firstStretches[group] = stretches.number();
        }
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
