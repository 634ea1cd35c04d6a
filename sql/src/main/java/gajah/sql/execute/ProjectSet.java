package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.plan.Output;
import gajah.sql.query.Expr;
import gajah.sql.routine.RowSource;
import gajah.storage.lock.Waiter;
import org.jspecify.annotations.Nullable;

/** For each input row, reads the sets that some calls return side by side. One that ends early gives NULLs. */
final class ProjectSet extends Operator {
    private final Frame frame;
    private final Waiter waiter;
    private final Operator input;
    private final Program[] calls;
    private final int[] sourceSlots;
    private final int[] slots;
    private final @Nullable RowSource[] sources;

    private ProjectSet(Run run, Operator input, Program[] calls, int[] sourceSlots, int[] slots) {
        this.input = input;
        this.calls = calls;
        this.sourceSlots = sourceSlots;
        this.slots = slots;
        frame = run.frame;
        waiter = run.waiter;
        sources = new RowSource[slots.length];
        run.onEnd(this::closeSources);
    }

    static Blueprint compile(Compiler compiler, Node.ProjectSet node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        int[] slots = compiler.slots(Output.columns(node.calls()));
        int[] sourceSlots = new int[slots.length];
        Program[] calls = new Program[slots.length];
        for (int i = 0; i < slots.length; i++) {
            ProgramBuilder builder = compiler.builder();
            sourceSlots[i] = builder.open((Expr.Call) node.calls().get(i).value());
            calls[i] = builder.build();
        }
        return run -> new ProjectSet(run, input.build(run), calls, sourceSlots, slots);
    }

    @Override
    void open() {
        closeSources();
        input.open();
    }

    @Override
    boolean next() {
        waiter.checkInterrupt();
        while (!advance()) {
            if (!input.next()) {
                return false;
            }
            for (int i = 0; i < calls.length; i++) {
                calls[i].run(frame);
                sources[i] = frame.nulls[sourceSlots[i]] ? null : (RowSource) frame.object(sourceSlots[i]);
                frame.setObject(sourceSlots[i], null);
            }
        }
        return true;
    }

    private boolean advance() {
        boolean any = false;
        for (int i = 0; i < slots.length; i++) {
            RowSource source = sources[i];
            if (source != null && source.next(frame, slots[i])) {
                any = true;
            } else {
                closeSource(i);
                frame.setNull(slots[i]);
            }
        }
        return any;
    }

    private void closeSource(int number) {
        RowSource source = sources[number];
        sources[number] = null;
        if (source != null) {
            source.close();
        }
    }

    private void closeSources() {
        for (int i = 0; i < sources.length; i++) {
            closeSource(i);
        }
    }
}
