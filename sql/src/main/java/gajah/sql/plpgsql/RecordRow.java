package gajah.sql.plpgsql;

import gajah.sql.query.ResultColumn;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.StringJoiner;

/** The value of a record variable. Never changed, so variables may share one. */
record RecordRow(List<ResultColumn> columns, Values fields) {
    /** The record's value; one with fixed columns that is NULL reads as a row of NULLs. */
    static RecordRow of(Variable record, Values frame) {
        if (!frame.nulls[record.slot()]) {
            return (RecordRow) frame.object(record.slot());
        }
        List<ResultColumn> rowType = record.rowType();
        if (rowType == null) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "record \"" + record.name() + "\" is not assigned yet")
                    .detail("A record has no columns until a row is assigned to it.");
        }
        return new RecordRow(rowType, new Values(rowType.size()));
    }

    int indexOf(Variable record, String field) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(field)) {
                return i;
            }
        }
        throw new DatabaseException(
                SqlState.UNDEFINED_COLUMN, "record \"" + record.name() + "\" has no field \"" + field + '"');
    }

    int[] slots() {
        int[] slots = new int[columns.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = i;
        }
        return slots;
    }

    /** The text form of a composite value. */
    String format(Environment environment) {
        StringJoiner text = new StringJoiner(",", "(", ")");
        for (int i = 0; i < columns.size(); i++) {
            Type type = columns.get(i).type();
            Object value = fields.boxed(i, type);
            text.add(value == null ? "" : quote(type.formatBoxed(value, environment)));
        }
        return text.toString();
    }

    private static String quote(String field) {
        boolean plain = !field.isEmpty();
        for (int i = 0; plain && i < field.length(); i++) {
            plain = "\"\\(), \t\n\r\f\013".indexOf(field.charAt(i)) < 0;
        }
        return plain ? field : '"' + field.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
    }
}
