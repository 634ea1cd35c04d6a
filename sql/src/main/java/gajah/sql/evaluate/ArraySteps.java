package gajah.sql.evaluate;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.Objects;

/** Steps that build arrays or go through their elements. */
final class ArraySteps {
    private ArraySteps() {}

    private static Type elementOf(Type arrayType) {
        return Objects.requireNonNull(arrayType.elementType());
    }

    /** A {@code nested} one has arrays for parts. */
    record Build(Type type, boolean nested, int[] parts, int result) implements Step {
        @Override
        public void run(Frame frame) {
            Values values = Values.gather(frame, parts);
            frame.setObject(
                    result,
                    nested ? ArrayValue.stack(elementOf(type), values) : ArrayValue.of(elementOf(type), values));
        }
    }

    /** A body that reads one element from a slot, and leaves its value in another. */
    record ForEach(int array, int element, Step body, int value) {
        void runOn(Frame frame, ArrayValue source, int index) {
            frame.copy(element, source.slots(), index, source.elementType().byValue());
            body.run(frame);
        }
    }

    record Convert(ForEach each, Type type, int result) implements Step {
        @Override
        public void run(Frame frame) {
            if (frame.nulls[each.array]) {
                frame.setNull(result);
                return;
            }
            ArrayValue source = (ArrayValue) frame.object(each.array);
            Values converted = new Values(source.size());
            for (int i = 0; i < source.size(); i++) {
                each.runOn(frame, source, i);
                converted.copy(i, frame, each.value);
            }
            frame.setObject(result, source.withElements(elementOf(type), converted));
        }
    }

    record Test(ForEach each, boolean all, int result) implements Step {
        @Override
        public void run(Frame frame) {
            if (frame.nulls[each.array]) {
                frame.setNull(result);
                return;
            }
            ArrayValue source = (ArrayValue) frame.object(each.array);
            long deciding = all ? 0 : 1;
            boolean unknown = false;
            for (int i = 0; i < source.size(); i++) {
                each.runOn(frame, source, i);
                if (frame.nulls[each.value]) {
                    unknown = true;
                } else if (frame.longs[each.value] == deciding) {
                    frame.setLong(result, deciding);
                    return;
                }
            }
            frame.longs[result] = 1 - deciding;
            frame.nulls[result] = unknown;
        }
    }
}
