package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import java.util.Arrays;

/** Returns the rows of its inputs, one input after another. */
final class Append extends Operator {
    private final Operator[] inputs;
    private int current;

    private Append(Operator[] inputs) {
        this.inputs = inputs;
    }

    static Blueprint compile(Compiler compiler, Node.Append node, ColumnSet needed) {
        Blueprint[] blueprints = new Blueprint[node.inputs().size()];
        Arrays.setAll(blueprints, i -> compiler.compile(node.inputs().get(i), needed));
        return run -> {
            Operator[] inputs = new Operator[blueprints.length];
            Arrays.setAll(inputs, i -> blueprints[i].build(run));
            return new Append(inputs);
        };
    }

    @Override
    void open() {
        current = 0;
        inputs[0].open();
    }

    @Override
    boolean next() {
        while (!inputs[current].next()) {
            if (++current == inputs.length) {
                return false;
            }
            inputs[current].open();
        }
        return true;
    }
}
