package gajah.sql.evaluate;

import gajah.sql.function.ArraySubscripts;
import gajah.sql.function.RecordFunctions;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.List;

/**
 * Steps that stand in for the built-ins that read a part of a value or gather a row, which as calls would box each
 * part.
 */
final class PartSteps {
    private PartSteps() {}

    record Field(int row, int number, Type type, int result) implements Step.Folded {
        @Override
        public void run(Frame frame) {
            if (frame.nulls[row]) {
                frame.setNull(result);
                return;
            }
            RecordValue value = (RecordValue) frame.object(row);
            RecordFunctions.checkField(value, number, type);
            frame.copy(result, value.fields(), number, type.byValue());
        }
    }

    /** Of an array of one dimension; the second subscript's slot is negative. Or of two. */
    record Element(int array, int first, int second, boolean byValue, int result) implements Step.Folded {
        @Override
        public void run(Frame frame) {
            if (!frame.nulls[array]) {
                ArrayValue value = (ArrayValue) frame.object(array);
                int offset = value.dimensions() == (second < 0 ? 1 : 2) ? offset(value, 0, 0, frame, first) : -1;
                if (second >= 0 && offset >= 0) {
                    offset = offset(value, 1, offset, frame, second);
                }
                if (offset >= 0) {
                    frame.copy(result, value.slots(), offset, byValue);
                    return;
                }
            }
            frame.setNull(result);
        }

        private static int offset(ArrayValue array, int dimension, int outer, Frame frame, int slot) {
            return frame.nulls[slot] ? -1 : ArraySubscripts.offset(array, dimension, outer, frame.longs[slot]);
        }
    }

    record NamedRow(List<String> names, List<Type> types, int[] fields, int result) implements Step {
        @Override
        public void run(Frame frame) {
            frame.setObject(result, new RecordValue(names, types, Values.gather(frame, fields)));
        }
    }
}
