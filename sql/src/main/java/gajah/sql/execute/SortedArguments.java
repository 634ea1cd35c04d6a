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

/** Holds back one group's arguments for an aggregate with DISTINCT or ORDER BY, and then feeds them in order. */
final class SortedArguments {
    /** With DISTINCT, the arguments follow the written keys, which are among them. */
    static final class Shape {
        private final Ordering ordering;
        private final Saved arguments;
        private final Saved replayed;
        private final boolean distinct;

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
        }
    }

    private final Shape shape;
    private final Sorter sorter;
    private final Values row;
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();

    SortedArguments(Run run, Shape shape) {
        this.shape = shape;
        sorter = new Sorter(run.workspace());
        row = new Values(shape.replayed.slots.length);
        run.onEnd(sorter::close);
    }

    void add(Frame frame) {
        shape.ordering.makeKey(frame, sorter, key);
        sorter.add(key, shape.arguments.pack(frame, payload));
    }

    void drainInto(Accumulator state) {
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
