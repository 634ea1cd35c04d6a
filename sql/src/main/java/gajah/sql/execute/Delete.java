package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.table.TableWriter;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.List;

/** Deletes the table's row behind each input row. */
final class Delete extends Operator {
    private final Run run;
    private final Operator input;
    private final TableWriter writer;
    private final Rechecker rechecker;
    private final int countStep;

    private Delete(Run run, Operator input, Table table, Rechecker.Shape recheck, int countStep) {
        this.run = run;
        this.input = input;
        this.countStep = countStep;
        writer = TableWriter.of(run.context, table);
        rechecker = new Rechecker(run, recheck);
    }

    static Blueprint compile(Compiler compiler, Node.Delete node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        Rechecker.Shape recheck = new Rechecker.Shape(
                compiler, List.of(node.table()), node.recheck(), needed.plus(compiler.flow.reads(node)));
        int countStep = compiler.countStep(node);
        return run -> new Delete(run, input.build(run), node.table().table(), recheck, countStep);
    }

    @Override
    void open() {
        writer.begin(run.view());
        rechecker.reset();
        input.open();
    }

    @Override
    boolean next() {
        for (rechecker.restore(); input.next(); rechecker.restore()) {
            WriteResult result;
            do {
                result = writer.delete(rechecker.address(0));
            } while (result != WriteResult.DONE && rechecker.retry(result, RowLockMode.UPDATE, "deleted"));
            if (result == WriteResult.DONE) {
                run.changedRows += countStep;
                return true;
            }
        }
        return false;
    }
}
