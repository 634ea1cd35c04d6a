package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import java.util.Objects;

/** Returns all of its input or, without starting it, none. */
final class Gate extends Operator {
    private final Frame frame;
    private final Operator input;
    private final Program test;
    private boolean passed;

    private Gate(Frame frame, Operator input, Program test) {
        this.frame = frame;
        this.input = input;
        this.test = test;
    }

    static Blueprint compile(Compiler compiler, Node.Gate node, ColumnSet needed) {
        Blueprint input = compiler.compile(node.input(), needed);
        Program test = Objects.requireNonNull(compiler.test(node.conditions()));
        return run -> new Gate(run.frame, input.build(run), test);
    }

    @Override
    void open() {
        passed = test.run(frame);
        if (passed) {
            input.open();
        }
    }

    @Override
    boolean next() {
        return passed && input.next();
    }
}
