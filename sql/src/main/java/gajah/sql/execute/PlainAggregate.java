package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.DivisibleAccumulator;
import java.util.List;

/** Aggregates all rows into one. */
final class PlainAggregate extends Operator {
    /** One thread's states, and the rows that it adds to them. */
    private final class Part implements SharedInput.Part {
        private final Frame frame;
        private final Operator rows;
        private final Accumulator[] states;

        Part(Frame frame, Operator rows) {
            this.frame = frame;
            this.rows = rows;
            states = group.newStates(frame);
        }

        @Override
        public void consume() {
            Batches batches = source.columns() == null ? null : source.columns().over(frame, rows);
            if (batches == null) {
                while (rows.next()) {
                    group.evaluate(frame);
                    group.addTo(states, 0, frame);
                }
                return;
            }
            BatchAggregates aggregates = new BatchAggregates(group, source);
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                aggregates.add(batch, states, null);
            }
        }

        void absorb(List<Part> parts) {
            for (Part part : parts) {
                for (int i = 0; i < states.length; i++) {
                    ((DivisibleAccumulator) states[i]).absorb(part.states[i]);
                }
            }
        }
    }

    private final Run run;
    private final AggregateInput source;
    private final AggregateCall.Group group;
    private final Operator input;
    private boolean done;

    private PlainAggregate(Run run, AggregateInput source, AggregateCall.Group group) {
        this.run = run;
        this.source = source;
        this.group = group;
        input = source.rows().blueprint.build(run);
    }

    static boolean suits(Node.Aggregate node) {
        for (Output output : node.aggregates()) {
            Expr.Aggregate call = (Expr.Aggregate) output.value();
            if (call.distinct() || !call.orderBy().isEmpty()) {
                return false;
            }
        }
        return node.keys().isEmpty();
    }

    static Blueprint compile(Compiler compiler, Node.Aggregate node) {
        AggregateInput source = AggregateInput.compile(compiler, node);
        AggregateCall.Group group = new AggregateCall.Group(compiler, node.aggregates());
        return run -> new PlainAggregate(run, source, group);
    }

    @Override
    void open() {
        done = false;
    }

    @Override
    boolean next() {
        if (done) {
            return false;
        }
        done = true;
        Part whole = new Part(run.frame, input);
        input.open();
        boolean shared = source.rows().isWorthSharing(run, input)
                && group.isDivisible(run.frame)
                && source.rows()
                        .tryRead(run, input, (fork, rows, stretches) -> new Part(fork.frame, rows), whole::absorb);
        if (!shared) {
            whole.consume();
        }
        for (int i = 0; i < whole.states.length; i++) {
            whole.states[i].result(run.frame, group.calls[i].resultSlot);
        }
        return true;
    }
}
