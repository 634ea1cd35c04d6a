package gajah.sql.function;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Environment;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as values. The analyzer calls most of these, and tells them their result type. Fields count from 0. */
public final class RecordFunctions {
    private RecordFunctions() {}

    /** If the result type is a composite one, the arguments have the types of its fields. */
    @Builtin("make_row(variadic any) -> record")
    public static RecordValue row(CallTypes types, Arguments arguments) {
        return types.result().baseType() instanceof CompositeType composite
                ? composite.row(arguments.copy())
                : new RecordValue(arguments.types(), arguments.copy());
    }

    @Builtin("make_named_row(names text[], variadic fields any) -> record")
    public static RecordValue namedRow(ArrayValue names, Arguments arguments) {
        if (names.size() != arguments.count() || names.hasNulls()) {
            throw DataErrors.invalidParameter("each field needs one name");
        }
        return new RecordValue(namesIn(names), arguments.types(), arguments.copy());
    }

    public static List<String> namesIn(ArrayValue names) {
        List<String> decoded = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            decoded.add(Utf8.decode((byte[]) names.elements().object(i)));
        }
        return List.copyOf(decoded);
    }

    @Builtin("record_field(record, int4) -> anyelement")
    public static @Nullable Object field(CallTypes types, RecordValue row, int number) {
        checkField(row, number, types.result());
        return row.boxed(number);
    }

    /** A NULL row of a composite type counts as one whose fields are all NULL. */
    @Builtin("record_assign(anyelement, int4, any) -> anyelement")
    public static @Nullable RecordValue assign(
            CallTypes types, @Nullable Object target, int number, @Nullable Object value) {
        RecordValue row = target instanceof RecordValue given ? given : null;
        if (row == null) {
            if (!(types.result().baseType() instanceof CompositeType composite)) {
                return null;
            }
            row = composite.row(new Values(composite.fields().size()));
        }
        checkField(row, number, types.argument(2));
        return row.with(number, value);
    }

    public static void checkField(RecordValue row, int number, Type expected) {
        Type type = number >= 0 && number < row.size() ? row.types().get(number) : null;
        if (type != expected
                && (type == null || type.baseType().oid() != expected.baseType().oid())) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "the row has no field " + (number + 1) + " of type " + expected);
        }
    }

    /** IS NULL of a row, which looks at its fields. */
    @Builtin("record_is_null(record)")
    public static boolean isNull(@Nullable RecordValue row) {
        return row == null || row.countNulls() == row.size();
    }

    @Builtin("record_is_not_null(record)")
    public static boolean isNotNull(@Nullable RecordValue row) {
        return row != null && row.countNulls() == 0;
    }

    @Comparisons("record_(record, record)")
    public static int compare(RecordValue left, RecordValue right) {
        return RecordValue.compare(left, right);
    }

    /** Gives the value back if it meets the constraints of each domain in the result type. */
    @Builtin("check_domains(anyelement) -> anyelement")
    public static @Nullable Object checkDomains(Environment environment, CallTypes types, @Nullable Object value) {
        types.result().checkDomains(Values.ofBoxed(value), 0, environment);
        return value;
    }

    /** The fields of a child table's row that the result type has too. */
    @Builtin("ancestor_row(record) -> record")
    public static RecordValue ancestorRow(CallTypes types, RecordValue row) {
        CompositeType child = (CompositeType) types.argument(0).baseType();
        CompositeType ancestor = (CompositeType) types.result();
        Values fields = new Values(ancestor.fields().size());
        for (int n = 0; n < fields.size(); n++) {
            fields.copy(
                    n, row.fields(), child.fieldNumber(ancestor.fields().get(n).name()));
        }
        return ancestor.row(fields);
    }

    /** Only marks how an argument was written, for printing. */
    @Builtin("noted_argument(anyelement, int4) -> anyelement")
    public static Object noted(Object value, int place) {
        return value;
    }
}
