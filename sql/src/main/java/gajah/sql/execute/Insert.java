package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import java.util.List;

/** Inserts each input row. Rows go to the table in batches, the last when the input ends. */
final class Insert extends Operator {
    private final Operator input;
    private final Target target;
    private final ChangeShape shape;
    private final boolean rowByRow;

    private Insert(Operator input, Target target, ChangeShape shape, boolean rowByRow) {
        this.input = input;
        this.target = target;
        this.shape = shape;
        this.rowByRow = rowByRow;
    }

    static Blueprint compile(Compiler compiler, Node.Insert node, ColumnSet needed) {
        Node.Insert.Conflict conflict = node.conflict();
        if (conflict != null) {
            return Upsert.compile(compiler, node, conflict, needed);
        }
        ChangeShape.Draft draft = new ChangeShape.Draft(compiler, node.change(), needed);
        Blueprint input = compiler.compile(node.input(), draft.reads());
        ChangeShape shape = draft.finish(true);
        int countStep = compiler.countStep(node);
        return run -> new Insert(
                input.build(run), Target.of(run, node.table(), List.of(shape), countStep), shape, node.rowByRow());
    }

    @Override
    void open() {
        target.run.view().intendWrite();
        target.begin();
        input.open();
    }

    @Override
    boolean next() {
        while (input.next()) {
            if (target.insert(shape, rowByRow)) {
                return true;
            }
        }
        return target.end();
    }
}
