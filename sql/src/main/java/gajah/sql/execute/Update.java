package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.table.TableWriter;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import java.util.List;

/** Replaces the table's row behind each input row. A row that the join returns twice is changed once. */
final class Update extends Operator {
    private record Shape(
            int[] columns,
            Computed values,
            Checks checks,
            TableSlots newVersion,
            RowLockMode lockMode,
            Rechecker.Shape recheck,
            int countStep) {}

    private final Run run;
    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final TableWriter writer;
    private final Rechecker rechecker;

    private Update(Run run, Operator input, Shape shape) {
        this.run = run;
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        writer = TableWriter.of(run.context, shape.newVersion().table);
        rechecker = new Rechecker(run, shape.recheck());
    }

    static Blueprint compile(Compiler compiler, Node.Update node, ColumnSet needed) {
        Table table = node.table().table();
        Blueprint input = compiler.input(node, needed);
        Computed values = compiler.compute(Output.values(node.assignments()));
        int[] columns = new int[values.slots.length];
        for (int i = 0; i < columns.length; i++) {
            Expr.ColumnRef column = node.assignments().get(i).column();
            columns[i] = column.column();
            compiler.alias(column, values.slots[i]);
        }
        Shape shape = new Shape(
                columns,
                values,
                new Checks(compiler, node.checks()),
                TableSlots.ofNewVersion(compiler, table, node.newRow(), needed),
                lockMode(table, columns),
                new Rechecker.Shape(
                        compiler, List.of(node.table()), node.recheck(), needed.plus(compiler.flow.reads(node))),
                compiler.countStep(node));
        return run -> new Update(run, input.build(run), shape);
    }

    private static RowLockMode lockMode(Table table, int[] columns) {
        for (Index index : table.indexes()) {
            for (int column : columns) {
                if (index.unique() && index.covers(column)) {
                    return RowLockMode.UPDATE;
                }
            }
        }
        return RowLockMode.NO_KEY_UPDATE;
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
            if (update()) {
                if (shape.newVersion().needsVersion) {
                    shape.newVersion().loadVersion(run, writer.lastAddress());
                }
                run.changedRows += shape.countStep();
                return true;
            }
        }
        return false;
    }

    private boolean update() {
        WriteResult result;
        do {
            shape.values().run(frame);
            String failed = shape.checks().firstFailed(frame);
            if (failed != null) {
                throw writer.checkViolation(failed, rechecker.address(0), shape.columns(), frame, shape.values().slots);
            }
            result = writer.update(rechecker.address(0), shape.columns(), frame, shape.values().slots);
        } while (result != WriteResult.DONE && rechecker.retry(result, shape.lockMode(), "updated"));
        return result == WriteResult.DONE;
    }
}
