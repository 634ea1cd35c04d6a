package gajah.sql.execute;

import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.plan.Node;
import gajah.sql.plan.Plan;
import gajah.sql.plan.explain.Measurement;
import gajah.sql.type.Values;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** One session's operators and frame for a plan, reused from one run to the next. */
public final class Execution implements AutoCloseable {
    private enum State {
        CLOSED,
        STARTED,
        RUNNING,
        FINISHED
    }

    private final Executable executable;
    private final Frame frame;
    private final Run run;
    private final Operator root;
    private final CommonRows[] writers;
    private State state = State.CLOSED;
    private long returnedRows;

    /** The session must hold the locks of the plan's tables. */
    public Execution(Plan plan, Context context) {
        this(plan.executable(Executable.class, shared -> new Executable(shared, null)), context);
    }

    /** An execution that notes what each node does, for EXPLAIN ANALYZE. */
    public static Execution measured(Plan plan, Context context, IdentityHashMap<Node, Measurement> measurements) {
        return new Execution(new Executable(plan, measurements), context);
    }

    private Execution(Executable executable, Context context) {
        this.executable = executable;
        frame = executable.layout.newFrame(context);
        run = new Run(context, frame);
        root = executable.root.build(run);
        for (Compiler.Subquery subquery : executable.subqueries) {
            frame.setObject(subquery.slot(), subquery.maker().apply(run));
        }
        writers = new CommonRows[executable.writers.size()];
        Arrays.setAll(writers, i -> executable.writers.get(i).rows(run));
    }

    /** Copies the parameters that the plan uses. No work is done before the first {@link #next}. */
    public void start(ReadView view, Values parameters) {
        startPart(view, parameters, true);
    }

    /**
     * Starts one of several runs that count as one statement: foreign keys and AFTER triggers wait for the last. Do
     * not close between them.
     */
    public void startPart(ReadView view, Values parameters, boolean last) {
        if (state == State.FINISHED && run.continues) {
            run.end();
        } else {
            close();
        }
        run.continues = !last;
        int[] indexes = executable.parameterIndexes;
        int[] slots = executable.parameterSlots;
        for (int i = 0; i < indexes.length; i++) {
            frame.copy(slots[i], parameters, indexes[i]);
        }
        frame.longs[executable.runSlot]++;
        run.begin(view);
        returnedRows = 0;
        state = State.STARTED;
    }

    /** A statement that changes rows has changed them all when this first returns. */
    public boolean next() {
        boolean found = state == State.RUNNING ? root.next() : state == State.STARTED && first();
        if (!found) {
            state = state == State.CLOSED ? State.CLOSED : State.FINISHED;
            return false;
        }
        executable.targets.run(frame);
        returnedRows++;
        return true;
    }

    private boolean first() {
        state = State.RUNNING;
        root.open();
        boolean found = root.next();
        while (found && !executable.returnsRows) {
            found = root.next();
        }
        // As in PostgreSQL, what nobody has read runs last, and the last declared runs first.
        for (int i = writers.length - 1; i >= 0; i--) {
            writers[i].finish();
        }
        run.finishEvents();
        return found;
    }

    /** Holds the current row, in {@link #slots}. */
    public Values values() {
        return frame;
    }

    public int[] slots() {
        return executable.targets.slots;
    }

    /** The rows that a write changed, or that a select has returned so far. It stays after {@link #close}. */
    public long rowCount() {
        return executable.countsChanges ? run.changedRows : returnedRows;
    }

    /** Frees files and memory, also after an error. Closing twice is harmless. */
    @Override
    public void close() {
        if (state != State.CLOSED) {
            state = State.CLOSED;
            run.closeEvents();
            run.end();
        }
    }
}
