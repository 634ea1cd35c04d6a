package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.type.CompositeType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * Makes values of the rows of a function with several output columns. The first argument is the {@link RowSource} of
 * such a call, and the second a row of NULLs with the columns' names and types. Only the analyzer can write these
 * calls.
 */
public final class OutputRows {
    public static final String ONE = "pg_output_row";
    public static final String EACH = "pg_output_rows";

    private OutputRows() {}

    @Builtin("pg_output_row(internal, record) -> record")
    public static @Nullable RecordValue one(Object call, RecordValue shape) {
        try (RowSource rows = (RowSource) call) {
            return next(rows, shape);
        }
    }

    @Builtin("pg_output_rows(internal, record) -> setof record")
    public static RowSource each(Object call, RecordValue shape) {
        RowSource rows = (RowSource) call;
        return new RowSource() {
            @Override
            public boolean next(Values out, int firstSlot) {
                RecordValue row = OutputRows.next(rows, shape);
                out.setObject(firstSlot, row);
                return row != null;
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    /** Checks a row against a column definition list, which the call has as its type. */
    @Builtin("pg_defined_row(record) -> record")
    public static RecordValue defined(CallTypes types, RecordValue row) {
        if (types.result() instanceof CompositeType listed
                && !listed.fields().stream()
                        .map(CompositeType.Attribute::type)
                        .toList()
                        .equals(row.types())) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "function return row and query-specified return row do not match");
        }
        return row;
    }

    private static @Nullable RecordValue next(RowSource rows, RecordValue shape) {
        Values fields = new Values(shape.size());
        return rows.next(fields, 0) ? shape.withFields(fields) : null;
    }
}
