package gajah.sql.type;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable row that carries the types of its fields. */
public final class RecordValue {
    private final List<Type> types;
    private final Values fields;

    /** Keeps its arguments, which nobody may change afterwards. */
    public RecordValue(List<Type> types, Values fields) {
        this.types = types;
        this.fields = fields;
    }

    List<Type> types() {
        return types;
    }

    Values fields() {
        return fields;
    }

    /** Field by field; NULLs equal each other and come last. */
    public static int compare(RecordValue left, RecordValue right) {
        for (int i = 0; i < Math.min(left.types.size(), right.types.size()); i++) {
            Type type = left.types.get(i);
            if (type != right.types.get(i)) {
                throw new DatabaseException(
                        SqlState.DATATYPE_MISMATCH,
                        "cannot compare dissimilar column types " + type + " and " + right.types.get(i)
                                + " at record column " + (i + 1));
            }
            int order = type.compareNullsLast(left.fields, i, right.fields, i);
            if (order != 0) {
                return order;
            }
        }
        if (left.types.size() != right.types.size()) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "cannot compare record types with different numbers of columns");
        }
        return 0;
    }

    /** Identity of content, not SQL's equality: 1.0 differs from 1.00. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof RecordValue that) || !types.equals(that.types)) {
            return false;
        }
        for (int i = 0; i < types.size(); i++) {
            if (!Objects.deepEquals(fields.boxed(i, types.get(i)), that.fields.boxed(i, types.get(i)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return types.hashCode();
    }
}
