package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.routine.Accumulator;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Sorter;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds back one group's arguments for an aggregate with DISTINCT or ORDER BY, and then feeds them in order. */
final class SortedArguments {
    /** With DISTINCT, the arguments follow the written keys, which are among them. */
    static final class Shape {
        private final Ordering ordering;
        private final Saved arguments;
        private final Saved replayed;
        private final boolean distinct;

        /** The only key, if it is an argument that sorts as a long and the others are constants. */
        private final @Nullable SortKey longKey;

        private final int longArgument;

        Shape(Compiler compiler, AggregateCall aggregate) {
            Expr.Aggregate call = aggregate.call;
            List<SortKey> keys = new ArrayList<>(call.orderBy());
            for (int i = 0; call.distinct() && i < call.arguments().size(); i++) {
                keys.add(new SortKey(call.arguments().get(i), false, false));
            }
            List<Type> types = Compiler.types(call.arguments());
            int[] positions = new int[types.size()];
            Arrays.setAll(positions, i -> i);
            // A key that is an argument is not computed a second time.
            ordering = new Ordering(compiler, keys, expr -> {
                int argument = call.arguments().indexOf(expr);
                return argument < 0 ? -1 : aggregate.argumentSlots[argument];
            });
            arguments = new Saved(aggregate.argumentSlots, types);
            replayed = new Saved(positions, types);
            distinct = call.distinct();
            Expr first = keys.getFirst().expr();
            longArgument = call.arguments().indexOf(first);
            boolean isLone = longArgument >= 0
                    && keys.stream().allMatch(key -> key.expr().equals(first))
                    && call.arguments().stream()
                            .filter(argument ->
                                    !(argument instanceof Expr.Constant || argument instanceof Expr.Parameter))
                            .toList()
                            .equals(List.of(first));
            longKey = isLone && SortedLongs.suits(first.type(), distinct) ? keys.getFirst() : null;
        }
    }

    private final Shape shape;
    private final Sorter sorter;
    private final @Nullable SortedLongs longs;
    private boolean isInLongs;
    private boolean isEmpty = true;
    private final Values row;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();

    SortedArguments(Run run, Shape shape) {
        this.shape = shape;
        sorter = new Sorter(run.workspace());
        row = new Values(shape.replayed.slots.length);
        longs = shape.longKey == null ? null : new SortedLongs(run, shape.longKey);
        run.onEnd(() -> {
            sorter.close();
            isEmpty = true;
            isInLongs = false;
            if (longs != null) {
                longs.release();
            }
        });
    }

    void add(Frame frame) {
        int[] slots = shape.arguments.slots;
        if (isEmpty && longs != null) {
            isEmpty = false;
            isInLongs = true;
            for (int i = 0; i < slots.length; i++) {
                row.copy(i, frame, slots[i]);
            }
        }
        if (isInLongs && longs != null) {
            int slot = slots[shape.longArgument];
            if (longs.add(frame, slot)) {
                return;
            }
            long refused = frame.longs[slot];
            longs.drain(shape.distinct, frame, slot, () -> addRecord(frame));
            frame.setLong(slot, refused);
            isInLongs = false;
        }
        addRecord(frame);
    }

    private void addRecord(Frame frame) {
        shape.ordering.makeKey(frame, sorter, key);
        sorter.add(key, shape.arguments.pack(frame, payload));
    }

    void drainInto(Accumulator state) {
        isEmpty = true;
        if (isInLongs && longs != null) {
            isInLongs = false;
            longs.drain(shape.distinct, row, shape.longArgument, () -> state.add(row, shape.replayed.slots));
            return;
        }
        sorter.sortForResult();
        key.clear();
        while (sorter.next()) {
            RecordView record = sorter.record();
            if (!shape.distinct || !record.hasKey(key)) {
                record.copyKey(key);
                shape.replayed.restore(record, row);
                state.add(row, shape.replayed.slots);
            }
        }
        sorter.close();
    }
}
