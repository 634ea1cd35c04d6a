package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs a program on each row, to filter it or to add columns. */
final class Compute extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Program program;
    private final boolean keepsAllRows;

    private Compute(Frame frame, Operator input, Program program, boolean keepsAllRows) {
        this.frame = frame;
        this.input = input;
        this.program = program;
        this.keepsAllRows = keepsAllRows;
    }

    static Blueprint compile(Compiler compiler, Node.Filter node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Program program = Objects.requireNonNull(compiler.test(node.conditions()));
        return run -> new Compute(run.frame, input.build(run), program, false);
    }

    static Blueprint compile(Compiler compiler, Node.Project node, ColumnSet needed) {
        List<Output> outputs = new ArrayList<>(node.outputs());
        outputs.removeIf(output -> !needed.contains(output.column()) && !compiler.flow.isVolatile(output.value()));
        Blueprint input = compiler.compile(node.input(), needed.plus(compiler.flow.reads(Output.values(outputs))));
        if (outputs.isEmpty()) {
            return input;
        }
        Program program = compiler.assign(outputs);
        return run -> new Compute(run.frame, input.build(run), program, true);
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
        if (keepsAllRows) {
            input.limit(rows);
        }
    }
}
