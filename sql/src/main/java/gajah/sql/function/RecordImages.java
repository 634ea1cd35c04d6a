package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** Compares rows by how their fields are held: 1.0 differs from 1.00, and no field's type needs an order. */
public final class RecordImages {
    private RecordImages() {}

    @Builtin("record_image_cmp(record, record)")
    public static int compare(RecordValue left, RecordValue right) {
        return Integer.signum(RecordValue.compare(
                left, right, (type, field) -> compareField(type, left.fields(), right.fields(), field)));
    }

    private static int compareField(Type type, Values left, Values right, int field) {
        if (left.nulls[field] || right.nulls[field]) {
            return Boolean.compare(left.nulls[field], right.nulls[field]);
        }
        return type.byValue()
                ? Long.compareUnsigned(left.longs[field], right.longs[field])
                : Arrays.compareUnsigned(image(type, left, field), image(type, right, field));
    }

    private static byte[] image(Type type, Values fields, int field) {
        ByteSink image = new ByteSink();
        type.store(fields, field, image);
        return image.toByteArray();
    }

    @Builtin(value = "record_image_eq(record, record)", operator = "*=")
    public static boolean equal(RecordValue left, RecordValue right) {
        return compare(left, right) == 0;
    }

    @Builtin(value = "record_image_ne(record, record)", operator = "*<>")
    public static boolean notEqual(RecordValue left, RecordValue right) {
        return compare(left, right) != 0;
    }

    @Builtin(value = "record_image_lt(record, record)", operator = "*<")
    public static boolean less(RecordValue left, RecordValue right) {
        return compare(left, right) < 0;
    }

    @Builtin(value = "record_image_le(record, record)", operator = "*<=")
    public static boolean lessOrEqual(RecordValue left, RecordValue right) {
        return compare(left, right) <= 0;
    }

    @Builtin(value = "record_image_gt(record, record)", operator = "*>")
    public static boolean greater(RecordValue left, RecordValue right) {
        return compare(left, right) > 0;
    }

    @Builtin(value = "record_image_ge(record, record)", operator = "*>=")
    public static boolean greaterOrEqual(RecordValue left, RecordValue right) {
        return compare(left, right) >= 0;
    }
}
