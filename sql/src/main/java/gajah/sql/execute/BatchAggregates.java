package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.VectorAccumulator;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.Values;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds batches to the states of a node's aggregates, one aggregate at a time. For one thread. */
final class BatchAggregates {
    private static final class Call {
        final int[] slots;
        final Type[] types;
        final int filterSlot;
        final ValueVector[] vectors;

        /** Holds one row's arguments, for a state that takes no vectors. */
        final Values arguments;

        final int[] argumentSlots;

        Call(BatchColumns columns, int first, int count, boolean filtered) {
            slots = Arrays.copyOfRange(columns.slots, first, first + count);
            types = columns.types.subList(first, first + count).toArray(new Type[0]);
            filterSlot = filtered ? columns.slots[first + count] : -1;
            vectors = new ValueVector[count];
            arguments = new Values(count);
            argumentSlots = new int[count];
            Arrays.setAll(argumentSlots, i -> i);
        }
    }

    private final Call[] calls;
    private final ValueVector noArgument = new ValueVector(0);
    private final Batch filtered = new Batch();
    private final int[] filteredStates = new int[Batch.CAPACITY];

    BatchAggregates(AggregateCall.Group group, AggregateInput input) {
        calls = new Call[group.calls.length];
        for (int i = 0, first = input.keyCount(); i < calls.length; i++) {
            boolean hasFilter = group.calls[i].call.filter() != null;
            int count = group.calls[i].argumentSlots.length;
            calls[i] = new Call(Objects.requireNonNull(input.columns()), first, count, hasFilter);
            first += count + (hasFilter ? 1 : 0);
        }
    }

    /** {@code firstStates} tells where the states of each row's group begin; with none, there is one group. */
    void add(Batch batch, Accumulator[] states, int @Nullable [] firstStates) {
        for (int i = 0; i < calls.length; i++) {
            if (calls[i].filterSlot < 0) {
                add(i, batch, states, firstStates);
            } else {
                Batch passed = filter(batch, batch.vector(calls[i].filterSlot), firstStates);
                add(i, passed, states, firstStates == null ? null : filteredStates);
            }
        }
    }

    private Batch filter(Batch batch, ValueVector passes, int @Nullable [] firstStates) {
        int count = 0;
        for (int row = 0; row < batch.count(); row++) {
            filtered.sourceRows[count] = row;
            filteredStates[count] = firstStates == null ? 0 : firstStates[row];
            count += passes.nulls[row] ? 0 : (int) passes.longs[row];
        }
        return filtered.select(batch, count);
    }

    private void add(int number, Batch batch, Accumulator[] states, int @Nullable [] firstStates) {
        Call call = calls[number];
        if (!(states[number] instanceof VectorAccumulator state)) {
            addEach(number, batch, states, firstStates);
            return;
        }
        ValueVector values = call.slots.length == 0 ? noArgument : batch.vector(call.slots[0]);
        if (firstStates == null) {
            state.addVector(values, batch.count());
        } else {
            state.addToGroups(values, batch.count(), states, firstStates, number);
        }
    }

    private void addEach(int number, Batch batch, Accumulator[] states, int @Nullable [] firstStates) {
        Call call = calls[number];
        ValueVector[] vectors = batch.vectors(call.slots, call.vectors);
        for (int row = 0; row < batch.count(); row++) {
            for (int i = 0; i < vectors.length; i++) {
                vectors[i].load(call.types[i], row, call.arguments, i);
            }
            states[(firstStates == null ? 0 : firstStates[row]) + number].add(call.arguments, call.argumentSlots);
        }
    }
}
