package gajah.sql.execute;

import gajah.sql.evaluate.Batch;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.type.ValueVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a program on each row, to filter it or to add columns. */
final class Compute extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Program program;

    private final @Nullable BatchColumns batched;

    /** The slots of the new columns. */
    private final int[] targets;

    private Compute(Frame frame, Operator input, Program program, @Nullable BatchColumns batched, int[] targets) {
        this.batched = batched;
        this.targets = targets;
        this.frame = frame;
        this.input = input;
        this.program = program;
    }

    static Blueprint compile(Compiler compiler, Node.Filter node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Program program = Objects.requireNonNull(compiler.test(node.conditions()));
        BatchColumns batched = compiler.batching.isRequested(node)
                ? compiler.batching.compute(node.input(), node.conditions(), List.of())
                : null;
        return run -> new Compute(run.frame, input.build(run), program, batched, new int[0]);
    }

    static Blueprint compile(Compiler compiler, Node.Project node, ColumnSet needed) {
        List<Output> outputs = new ArrayList<>(node.outputs());
        outputs.removeIf(output -> !needed.contains(output.column()) && !compiler.flow.isVolatile(output.value()));
        Blueprint input = compiler.compile(node.input(), needed.plus(compiler.flow.reads(Output.values(outputs))));
        if (outputs.isEmpty()) {
            return input;
        }
        Program program = compiler.assign(outputs);
        BatchColumns batched = compiler.batching.isRequested(node)
                ? compiler.batching.compute(node.input(), List.of(), Output.values(outputs))
                : null;
        int[] targets = compiler.slots(Output.columns(outputs));
        return run -> new Compute(run.frame, input.build(run), program, batched, targets);
    }

    @Override
    void open() {
        input.open();
    }

    @Override
    int sharablePages() {
        return input.sharablePages();
    }

    @Override
    void follow(Operator opened, Stretches stretches) {
        input.follow(((Compute) opened).input, stretches);
    }

    @Override
    void offer(Sieve sieve) {
        input.offer(sieve);
    }

    @Override
    @Nullable
    Batches batches() {
        BatchColumns columns = batched;
        Batches computed = columns == null ? null : columns.over(frame, input);
        if (columns == null || computed == null || targets.length == 0) {
            return computed;
        }
        ValueVector[] vectors = new ValueVector[targets.length];
        Batch named = new Batch(targets, vectors);
        return () -> {
            Batch batch = computed.next();
            if (batch == null) {
                return null;
            }
            batch.vectors(columns.slots, vectors);
            return named.select(batch, batch.count());
        };
    }

    @Override
    boolean next() {
        while (input.next()) {
            if (program.run(frame)) {
                return true;
            }
        }
        return false;
    }

    @Override
    void limit(long rows) {
        // One that adds columns keeps all rows.
        if (targets.length > 0) {
            input.limit(rows);
        }
    }
}
