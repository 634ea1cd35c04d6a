package gajah.sql.evaluate;

import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;

/** Steps on single values that are the same whether or not their program is compiled. */
final class ValueSteps {
    private ValueSteps() {}

    /** Keeps the session's invoker in a slot; redefining the routine makes a new plan, and so a new frame. */
    record UserCall(Routine routine, CallTypes types, int invokerSlot, int[] arguments, int result) implements Step {
        @Override
        public void run(Frame frame) {
            if (routine.isStrict() && frame.anyNull(arguments)) {
                frame.setNull(result);
                return;
            }
            if (frame.nulls[invokerSlot]) {
                frame.setObject(invokerSlot, frame.context.invoker(routine, types));
            }
            ((Invoker) frame.object(invokerSlot)).invoke(frame.context, frame, arguments, result);
        }
    }

    record TextCast(Type source, int operand, Type target, int scratchSlot, int result) implements Step.Folded {
        private static final int KEPT_BYTES = 4096;

        @Override
        public void run(Frame frame) {
            if (frame.nulls[operand]) {
                frame.setNull(result);
                return;
            }
            if (frame.nulls[scratchSlot]) {
                frame.setObject(scratchSlot, new ByteSink());
            }
            ByteSink text = (ByteSink) frame.object(scratchSlot);
            text.clear();
            source.format(frame, operand, frame.context, text);
            target.parse(text.array(), 0, text.length(), Type.NO_TYPMOD, frame.context, frame, result);
            text.clearAndTrim(KEPT_BYTES);
        }
    }

    /** GREATEST and LEAST pass over NULLs. */
    record Extreme(Type type, int sign, int[] operands, int result) implements Step {
        @Override
        public void run(Frame frame) {
            int best = operands[0];
            for (int operand : operands) {
                if (!frame.nulls[operand]
                        && (frame.nulls[best]
                                || sign * Integer.signum(type.compare(frame, operand, frame, best)) > 0)) {
                    best = operand;
                }
            }
            frame.copy(result, frame, best);
        }
    }
}
