package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable row that carries the names and types of its fields. */
public final class RecordValue {
    private final List<String> names;
    private final List<Type> types;
    private final Values fields;

    /** A row whose fields are called f1, f2 and so on. */
    public RecordValue(List<Type> types, Values fields) {
        this(List.of(), types, fields);
    }

    /** Keeps its arguments, which nobody may change afterwards. */
    public RecordValue(List<String> names, List<Type> types, Values fields) {
        this.names = names;
        this.types = types;
        this.fields = fields;
    }

    public int size() {
        return types.size();
    }

    public String name(int field) {
        return names.isEmpty() ? "f" + (field + 1) : names.get(field);
    }

    /** Empty if the fields are called f1, f2 and so on. */
    public List<String> names() {
        return names;
    }

    public List<Type> types() {
        return types;
    }

    /** Only for reading. */
    public Values fields() {
        return fields;
    }

    /** As {@link Values#boxed} gives it. */
    public @Nullable Object boxed(int field) {
        return fields.boxed(field, types.get(field));
    }

    public RecordValue with(int field, @Nullable Object boxed) {
        Values changed = fields.resized(size());
        changed.setBoxed(field, boxed);
        return new RecordValue(names, types, changed);
    }

    /** A row of the same shape. Keeps the values. */
    public RecordValue withFields(Values others) {
        return new RecordValue(names, types, others);
    }

    public int countNulls() {
        int count = 0;
        for (int i = 0; i < size(); i++) {
            count += fields.nulls[i] ? 1 : 0;
        }
        return count;
    }

    /** Field by field; NULLs equal each other and come last. Fails with 42804 if the rows are not of the same types. */
    public static int compare(RecordValue left, RecordValue right) {
        return compare(left, right, (type, field) -> {
            type.requireOrdered();
            return type.compareNullsLast(left.fields, field, right.fields, field);
        });
    }

    /** Compares the fields that two rows have at one position. */
    public interface FieldOrder {
        int compare(Type type, int field);
    }

    public static int compare(RecordValue left, RecordValue right, FieldOrder fieldOrder) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            Type type = left.types.get(i);
            if (type.baseType().oid() != right.types.get(i).baseType().oid()) {
                throw new DatabaseException(
                        SqlState.DATATYPE_MISMATCH,
                        "cannot compare dissimilar column types " + type + " and " + right.types.get(i)
                                + " at record column " + (i + 1));
            }
            int order = fieldOrder.compare(type, i);
            if (order != 0) {
                return order;
            }
        }
        if (left.size() != right.size()) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "cannot compare record types with different numbers of columns");
        }
        return 0;
    }

    /** Identity of content with a row of the same types, not SQL's equality: 1.0 differs from 1.00. */
    private boolean hasContentOf(RecordValue other) {
        for (int i = 0; i < size(); i++) {
            if (!Objects.deepEquals(boxed(i), other.boxed(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RecordValue that && types.equals(that.types) && hasContentOf(that);
    }

    @Override
    public int hashCode() {
        return types.hashCode();
    }
}
