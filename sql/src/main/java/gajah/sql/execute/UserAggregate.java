package gajah.sql.execute;

import gajah.sql.analyze.AggregateSteps;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.routine.Accumulator;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the states of one call of a user's aggregate. A state is a frame: its value is slot 0, and a row follows. */
final class UserAggregate implements Invoker {
    private record Compiled(
            AggregateSteps steps,
            FrameLayout layout,
            Program transition,
            @Nullable Program inverse,
            Program finish,
            int resultSlot) {}

    private final UserRoutine aggregate;
    private final List<Type> argumentTypes;

    /** Shared by the sessions that share the plan. */
    private volatile @Nullable Compiled compiled;

    /** Whether rows may be taken back. */
    private final boolean moves;

    UserAggregate(UserRoutine aggregate, List<Type> argumentTypes, boolean moves) {
        this.moves = moves;
        this.aggregate = aggregate;
        this.argumentTypes = argumentTypes;
    }

    @Override
    public void invoke(Environment environment, Values values, int[] argumentSlots, int resultSlot) {
        Context context = (Context) environment;
        Compiled current = compiled;
        if (current == null || !current.steps().lookups().isCurrent(context)) {
            current = compile(AggregateSteps.of(context, aggregate, argumentTypes, moves));
            compiled = current;
        }
        values.setObject(resultSlot, new State(current, current.layout().newFrame(context)));
    }

    private Compiled compile(AggregateSteps steps) {
        FrameLayout layout = new FrameLayout();
        layout.allocate(1 + argumentTypes.size());
        Program transition = builder(layout).computeInto(steps.transition(), 0).build();
        ProgramBuilder finish = builder(layout);
        int resultSlot = finish.compute(steps.result());
        Program inverse = steps.inverse() == null
                ? null
                : builder(layout).computeInto(steps.inverse(), 0).build();
        return new Compiled(steps, layout, transition, inverse, finish.build(), resultSlot);
    }

    private static ProgramBuilder builder(FrameLayout layout) {
        return new ProgramBuilder(layout, node -> node instanceof Expr.Parameter parameter ? parameter.index() : -1);
    }

    private static final class State implements Accumulator {
        private static final int SIZE_BYTES = 512;

        private final Compiled compiled;
        private final Frame frame;

        /** With a strict transition and no initial value, the first row's value becomes the state. */
        private boolean awaitsFirstValue;

        private long rows;

        State(Compiled compiled, Frame frame) {
            this.compiled = compiled;
            this.frame = frame;
            reset();
        }

        private void reset() {
            frame.setBoxed(0, compiled.steps().initialState());
            awaitsFirstValue = compiled.steps().strict() && frame.nulls[0];
        }

        @Override
        public void add(Values row, int[] argumentSlots) {
            if (!take(row, argumentSlots)) {
                return;
            }
            rows++;
            if (awaitsFirstValue) {
                frame.copy(0, frame, 1);
                awaitsFirstValue = false;
                return;
            }
            compiled.transition().run(frame);
            if (compiled.inverse() != null && frame.nulls[0]) {
                throw new DatabaseException(
                        SqlState.NULL_VALUE_NOT_ALLOWED, "moving-aggregate transition function must not return null");
            }
        }

        /** Returns false for a row that is skipped. */
        private boolean take(Values row, int[] argumentSlots) {
            for (int i = 0; i < argumentSlots.length; i++) {
                if (compiled.steps().strict() && row.nulls[argumentSlots[i]]) {
                    return false;
                }
                frame.copy(1 + i, row, argumentSlots[i]);
            }
            return true;
        }

        /** An inverse that returns NULL cannot do it. */
        @Override
        public boolean remove(Values row, int[] argumentSlots) {
            Program inverse = compiled.inverse();
            if (inverse == null || !take(row, argumentSlots)) {
                return inverse != null;
            }
            if (--rows == 0) {
                reset();
                return true;
            }
            inverse.run(frame);
            return !frame.nulls[0];
        }

        @Override
        public void result(Values out, int slot) {
            compiled.finish().run(frame);
            out.copy(slot, frame, compiled.resultSlot());
        }

        @Override
        public int sizeBytes() {
            return SIZE_BYTES;
        }
    }
}
