package gajah.sql.evaluate;

import gajah.sql.query.Expr.Test.Outcome;
import gajah.sql.routine.BuiltinRoutine.DirectCall;
import gajah.sql.routine.Invoker;
import gajah.sql.type.Type;
import gajah.sql.type.ValueVector;
import gajah.sql.type.number.Numeric;
import org.jspecify.annotations.Nullable;

/** The few steps that the compiler translates. It calls all others as they are. */
sealed interface CoreStep extends Step {
    Step NOTHING = new Block(new Step[0]);

    record Block(Step[] steps) implements CoreStep {
        @Override
        public void run(Frame frame) {
            for (Step step : steps) {
                step.run(frame);
            }
        }
    }

    record Move(int from, int to, boolean byValue) implements CoreStep {
        @Override
        public void run(Frame frame) {
            if (byValue) {
                frame.longs[to] = frame.longs[from];
            } else {
                frame.objects[to] = frame.objects[from];
            }
            frame.nulls[to] = frame.nulls[from];
        }
    }

    /** Takes a value from the vector in one slot, at the row in another. */
    record Load(int vectorSlot, int rowSlot, Type type, int slot) implements CoreStep, Step.Folded {
        @Override
        public void run(Frame frame) {
            ((ValueVector) frame.object(vectorSlot)).load(type, (int) frame.longs[rowSlot], frame, slot);
        }
    }

    /** The reverse of {@link Load}. */
    record Store(int vectorSlot, int rowSlot, ValueVector.Form form, int slot) implements CoreStep {
        @Override
        public void run(Frame frame) {
            ValueVector vector = (ValueVector) frame.object(vectorSlot);
            int row = (int) frame.longs[rowSlot];
            if (frame.nulls[slot]) {
                vector.putNull(row);
            } else if (form == ValueVector.Form.LONG) {
                vector.put(row, frame.longs[slot]);
            } else if (form == ValueVector.Form.BYTES) {
                vector.put(row, (byte[]) frame.object(slot));
            } else {
                vector.put(row, (Numeric) frame.object(slot));
            }
        }
    }

    /** Runs {@code prepare}, then tests the slot. */
    record Condition(Step prepare, int slot, Outcome outcome, boolean negated) {
        boolean holds(Frame frame) {
            prepare.run(frame);
            boolean matches = frame.nulls[slot]
                    ? outcome == Outcome.NULL
                    : outcome != Outcome.NULL && (frame.longs[slot] != 0) == (outcome == Outcome.TRUE);
            return matches != negated;
        }
    }

    record Branch(Condition condition, Step action) {}

    /** The action of the first branch whose condition holds. Flat, so that a long OR costs no stack. */
    record FirstOf(Branch[] branches, Step otherwise) implements CoreStep {
        @Override
        public void run(Frame frame) {
            for (Branch branch : branches) {
                if (branch.condition.holds(frame)) {
                    branch.action.run(frame);
                    return;
                }
            }
            otherwise.run(frame);
        }
    }

    /** A built-in's call. It is compiled only if it is {@code direct}. */
    record Invoke(Invoker invoker, @Nullable DirectCall direct, boolean strict, int[] arguments, int result)
            implements CoreStep {
        @Override
        public void run(Frame frame) {
            if (strict && frame.anyNull(arguments)) {
                frame.setNull(result);
            } else {
                invoker.invoke(frame.context, frame, arguments, result);
            }
        }
    }
}
