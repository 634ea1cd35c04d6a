package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.table.TableWriter;

/** Inserts each input row. Rows go to the table in batches, the last when the input ends. */
final class Insert extends Operator {
    private record Shape(Computed row, Checks checks, TableSlots newVersion, boolean rowByRow, int countStep) {}

    private final Run run;
    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final TableWriter writer;

    private Insert(Run run, Operator input, Shape shape) {
        this.run = run;
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        writer = TableWriter.of(run.context, shape.newVersion().table);
    }

    static Blueprint compile(Compiler compiler, Node.Insert node, ColumnSet needed) {
        Table table = node.table().table();
        Blueprint input = compiler.input(node, ColumnSet.EMPTY);
        Computed row = compiler.compute(Output.values(node.row()));
        for (int column = 0; column < row.slots.length; column++) {
            compiler.alias(node.row().get(column).column(), row.slots[column]);
        }
        TableSlots newVersion =
                TableSlots.ofNewVersion(compiler, table, node.table().id(), needed);
        Shape shape = new Shape(
                row,
                new Checks(compiler, node.checks()),
                newVersion,
                node.rowByRow() || newVersion.needsVersion,
                compiler.countStep(node));
        return run -> new Insert(run, input.build(run), shape);
    }

    @Override
    void open() {
        writer.begin(run.view());
        input.open();
    }

    @Override
    boolean next() {
        if (!input.next()) {
            writer.flush();
            return false;
        }
        Computed row = shape.row();
        row.run(frame);
        String failed = shape.checks().firstFailed(frame);
        if (failed != null) {
            throw writer.checkViolation(failed, frame, row.slots);
        }
        writer.insert(frame, row.slots);
        if (shape.rowByRow()) {
            writer.flush();
            if (shape.newVersion().needsVersion) {
                shape.newVersion().loadVersion(run, writer.lastAddress());
            }
        }
        run.changedRows += shape.countStep();
        return true;
    }
}
