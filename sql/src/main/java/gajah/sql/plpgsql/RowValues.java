package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.CompositeType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of records and composite variables. */
final class RowValues {
    private RowValues() {}

    static RecordValue of(Variable variable, Values frame) {
        return of(
                variable.name(),
                variable.type().type(),
                frame.nulls[variable.slot()] ? null : frame.object(variable.slot()));
    }

    /** A NULL of a composite type reads as a row of NULLs. */
    static RecordValue of(String name, Type type, @Nullable Object value) {
        if (value instanceof RecordValue row) {
            return row;
        }
        if (type.baseType() instanceof CompositeType composite) {
            return composite.row(new Values(composite.fields().size()));
        }
        throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "record \"" + name + "\" is not assigned yet")
                .detail("A record has no fields until a row is assigned to it.");
    }

    static int indexOf(RecordValue row, String name, String field) {
        for (int i = 0; i < row.size(); i++) {
            if (row.name(i).equals(field)) {
                return i;
            }
        }
        throw new DatabaseException(SqlState.UNDEFINED_COLUMN, "record \"" + name + "\" has no field \"" + field + '"');
    }

    /** The type of a field of a row that is declared as the given type. */
    static SizedType fieldType(Type declared, RecordValue row, int field) {
        Type type = row.types().get(field);
        boolean known = declared.baseType() instanceof CompositeType composite
                && field < composite.fields().size()
                && composite.fields().get(field).type() == type;
        return known
                ? new SizedType(
                        type,
                        ((CompositeType) declared.baseType())
                                .fields()
                                .get(field)
                                .typmod())
                : new SizedType(type);
    }

    static List<Type> typesOf(List<ResultColumn> columns) {
        List<Type> types = new ArrayList<>();
        for (ResultColumn column : columns) {
            types.add(column.type());
        }
        return types;
    }

    /** Whether no column needs converting to be the type's field in its place. */
    static boolean fit(List<ResultColumn> columns, CompositeType type) {
        boolean fit = columns.size() == type.fields().size();
        for (int i = 0; fit && i < columns.size(); i++) {
            CompositeType.Attribute field = type.fields().get(i);
            fit = columns.get(i).type() == field.type()
                    && (field.typmod() == Type.NO_TYPMOD || columns.get(i).typmod() == field.typmod());
        }
        return fit;
    }

    /** How the given types differ from the expected ones; null if they do not. */
    private static @Nullable String mismatch(List<Type> given, List<Type> expected) {
        if (given.size() != expected.size()) {
            return "It has " + given.size() + " columns, not " + expected.size() + ".";
        }
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i).oid() != expected.get(i).oid()) {
                return "Column " + (i + 1) + " has the type " + given.get(i) + ", not " + expected.get(i) + ".";
            }
        }
        return null;
    }

    static void requireStructure(List<Type> given, List<Type> expected, String message) {
        String mismatch = mismatch(given, expected);
        if (mismatch != null) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, message).detail(mismatch);
        }
    }
}
