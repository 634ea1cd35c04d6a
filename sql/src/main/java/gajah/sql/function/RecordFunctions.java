package gajah.sql.function;

import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Comparisons;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.List;

/** Builds and compares anonymous rows. */
public final class RecordFunctions {
    private RecordFunctions() {}

    @Builtin("make_row(variadic any) -> record")
    public static RecordValue row(Arguments arguments) {
        Type[] types = new Type[arguments.count()];
        Values fields = new Values(types.length);
        for (int i = 0; i < types.length; i++) {
            types[i] = arguments.type(i);
            fields.setBoxed(i, arguments.boxed(i));
        }
        return new RecordValue(List.of(types), fields);
    }

    @Comparisons("record_(record, record)")
    public static int compare(RecordValue left, RecordValue right) {
        return RecordValue.compare(left, right);
    }
}
