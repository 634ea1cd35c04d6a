package gajah.sql.plpgsql;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.CompositeType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes a trigger's rows and circumstances to its function as arguments, and takes back the row that it returns. */
final class TriggerFunction {
    /** Of a variable that no plain name leads to. */
    static final String OLD_ADDRESS = "old.ctid";

    /** The variables that follow NEW and OLD. */
    static final List<String> NAMES = List.of(
            "tg_name",
            "tg_when",
            "tg_level",
            "tg_op",
            "tg_relid",
            "tg_relname",
            "tg_table_name",
            "tg_table_schema",
            "tg_nargs",
            OLD_ADDRESS,
            "tg_argv");

    static final List<Type> TYPES = List.of(
            Types.NAME,
            Types.TEXT,
            Types.TEXT,
            Types.TEXT,
            Types.OID,
            Types.NAME,
            Types.NAME,
            Types.NAME,
            Types.INT4,
            Types.TID,
            Types.arrayOf(Types.TEXT));

    private static final int NEW = 0;
    private static final int OLD = 1;
    private static final int RESULT = 2 + NAMES.size();
    private static final int[] ARGUMENTS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

    private TriggerFunction() {}

    static CompositeType rowType(TriggerCall trigger) {
        return ((Tabular) trigger.relation()).rowType();
    }

    static @Nullable Values call(Context context, Interpreter function, TriggerCall trigger) {
        Values values = new Values(RESULT + 1);
        values.setObject(NEW, pack(trigger, trigger.newRow()));
        values.setObject(OLD, pack(trigger, trigger.oldRow()));
        List<String> arguments = trigger.arguments();
        List<Object> circumstances = List.of(
                trigger.name(),
                trigger.when(),
                trigger.forEachRow() ? "ROW" : "STATEMENT",
                trigger.operation(),
                trigger.relation().oid(),
                trigger.relation().name(),
                trigger.relation().name(),
                context.catalog().schemaName(trigger.relation().schemaOid()),
                arguments.size());
        for (int i = 0; i < circumstances.size(); i++) {
            values.setJava(OLD + 1 + i, circumstances.get(i));
        }
        if (trigger.oldAddress() >= 0) {
            values.setLong(RESULT - 2, trigger.oldAddress());
        }
        if (!arguments.isEmpty()) {
            Values elements = ArrayValue.of(Types.TEXT, arguments).elements();
            values.setObject(
                    RESULT - 1, new ArrayValue(Types.TEXT, elements, new int[] {arguments.size()}, new int[] {0}));
        }
        function.invoke(values, ARGUMENTS, RESULT, trigger, false);
        return values.nulls[RESULT] || !trigger.forEachRow()
                ? null
                : unpack(trigger, (RecordValue) values.object(RESULT));
    }

    private static @Nullable RecordValue pack(TriggerCall trigger, @Nullable Values row) {
        if (row == null) {
            return null;
        }
        CompositeType type = rowType(trigger);
        Values fields = new Values(type.fields().size());
        List<Column> columns = trigger.columns();
        for (int column = 0, field = 0; column < columns.size(); column++) {
            if (!columns.get(column).dropped()) {
                fields.copy(field++, row, column);
            }
        }
        return type.row(fields);
    }

    private static Values unpack(TriggerCall trigger, RecordValue returned) {
        RowValues.requireStructure(
                returned.types(),
                rowType(trigger).fieldTypes(),
                "returned row structure does not match the structure of the triggering table");
        List<Column> columns = trigger.columns();
        Values row = new Values(columns.size());
        for (int column = 0, field = 0; column < columns.size(); column++) {
            if (!columns.get(column).dropped()) {
                row.copy(column, returned.fields(), field++);
            }
        }
        return row;
    }
}
