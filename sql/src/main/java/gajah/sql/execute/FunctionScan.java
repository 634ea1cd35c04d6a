package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Nodes;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.routine.RowSource;
import gajah.storage.lock.Waiter;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a function in FROM, or those that the caller supplies. */
final class FunctionScan extends Operator {
    private enum Form {
        SET,
        /** One row of output parameters, all NULL if the function was not called. */
        ROW,
        /** The program itself computes the only column. */
        VALUE,
        /** The caller closes the source. */
        SUPPLIED
    }

    /** A slot that does not apply is -1. */
    private record Shape(
            Form form,
            @Nullable Program call,
            int sourceSlot,
            int firstSlot,
            int width,
            int ordinalitySlot,
            int[] needed) {}

    private final Frame frame;
    private final Waiter waiter;
    private final Shape shape;
    private @Nullable RowSource source;
    private long ordinality;

    private FunctionScan(Run run, Shape shape) {
        this.shape = shape;
        frame = run.frame;
        waiter = run.waiter;
        run.onEnd(this::closeSource);
    }

    static Blueprint compile(Compiler compiler, Node.FunctionScan node, ColumnSet needed) {
        Source.FunctionRows function = node.source();
        int[] slots = compiler.consecutiveSlots(function.id(), function.types().size());
        int width = function.ordinality() ? slots.length - 1 : slots.length;
        ProgramBuilder builder = compiler.builder();
        Form form = Form.VALUE;
        int sourceSlot = -1;
        if (Nodes.yieldsRows(function.call()) && function.call() instanceof Expr.Call call) {
            form = call.routine().returnsSet() ? Form.SET : Form.ROW;
            sourceSlot = builder.open(call);
        } else {
            builder.computeInto(function.call(), slots[0]);
        }
        Shape shape = new Shape(
                form,
                builder.build(),
                sourceSlot,
                slots[0],
                width,
                function.ordinality() ? slots[width] : -1,
                needed.ofSource(function.id()).list().stream()
                        .mapToInt(Expr.ColumnRef::column)
                        .filter(column -> column < width)
                        .toArray());
        return run -> new FunctionScan(run, shape);
    }

    static Blueprint compile(Compiler compiler, Node.SuppliedScan node) {
        int[] slots = compiler.consecutiveSlots(
                node.source().id(), node.source().types().size());
        Shape shape = new Shape(
                Form.SUPPLIED,
                null,
                compiler.parameterSlot(0),
                slots.length == 0 ? 0 : slots[0],
                slots.length,
                -1,
                IntStream.range(0, slots.length).toArray());
        return run -> new FunctionScan(run, shape);
    }

    @Override
    void open() {
        closeSource();
        ordinality = 0;
        if (shape.call() != null) {
            shape.call().run(frame);
        }
        if (shape.form() != Form.VALUE && !frame.nulls[shape.sourceSlot()]) {
            source = (RowSource) frame.object(shape.sourceSlot());
            source.needOnly(shape.needed());
            frame.setObject(shape.sourceSlot(), null);
        }
    }

    @Override
    boolean next() {
        waiter.checkInterrupt();
        RowSource rows = source;
        if ((rows == null || !rows.next(frame, shape.firstSlot())) && !lastResort()) {
            return false;
        }
        ordinality++;
        if (shape.ordinalitySlot() >= 0) {
            frame.setLong(shape.ordinalitySlot(), ordinality);
        }
        return true;
    }

    /** With no row from a source, returns whether there is one all the same. */
    private boolean lastResort() {
        closeSource();
        if (ordinality == 0 && shape.form() == Form.ROW) {
            Arrays.fill(frame.nulls, shape.firstSlot(), shape.firstSlot() + shape.width(), true);
            return true;
        }
        return ordinality == 0 && shape.form() == Form.VALUE;
    }

    private void closeSource() {
        RowSource open = source;
        source = null;
        if (open != null && shape.form() != Form.SUPPLIED) {
            open.close();
        }
    }
}
