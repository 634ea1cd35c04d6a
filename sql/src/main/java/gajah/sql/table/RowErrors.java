package gajah.sql.table;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import java.util.StringJoiner;

/** The errors of rows that break a constraint. Rows are given with a slot for each column (-1: NULL). */
public final class RowErrors {
    private static final int MAX_SHOWN_BYTES = 64;

    private RowErrors() {}

    static DatabaseException nullViolation(Context context, Table table, int column, Values row, int[] slots) {
        String name = table.columns().get(column).name();
        String message = "null value in column \"" + name + "\" of relation \"" + table.name()
                + "\" violates not-null constraint";
        return about(context, table, SqlState.NOT_NULL_VIOLATION, message)
                .with(Field.COLUMN, name)
                .detail(failingRow(context, table, row, slots));
    }

    static DatabaseException checkViolation(Context context, Table table, String check, Values row, int[] slots) {
        String message = "new row for relation \"" + table.name() + "\" violates check constraint \"" + check + "\"";
        return about(context, table, SqlState.CHECK_VIOLATION, message)
                .with(Field.CONSTRAINT, check)
                .detail(failingRow(context, table, row, slots));
    }

    static DatabaseException uniqueViolation(Context context, Table table, Index index, String lead, String detail) {
        return about(context, table, SqlState.UNIQUE_VIOLATION, lead + " \"" + index.name() + "\"")
                .with(Field.CONSTRAINT, index.name())
                .detail(detail);
    }

    static DatabaseException duplicateKey(Context context, Table table, Index index, String key) {
        return uniqueViolation(
                context, table, index, "duplicate key value violates unique constraint", key + " already exists.");
    }

    /** Fails with 40001 at the higher isolation levels, which cannot follow a concurrent update or delete. */
    public static void requireReadCommitted(ReadView view, String change) {
        if (view.transaction().isolation() != Isolation.READ_COMMITTED) {
            throw new DatabaseException(
                    SqlState.T_R_SERIALIZATION_FAILURE, "could not serialize access due to concurrent " + change);
        }
    }

    public static ByteSink text(Context context, Type type, Values row, int slot) {
        ByteSink text = new ByteSink();
        if (slot < 0 || row.nulls[slot]) {
            return text.putUtf8("null");
        }
        type.format(row, slot, context, text);
        return text;
    }

    /** The error then takes no detail, unless the session could read all of the table's values anyway. */
    public static DatabaseException showingRowOf(Context context, Table table, DatabaseException error) {
        return context.access().rights().seesAllValues(table, 0) ? error : error.withholdingDetail();
    }

    public static DatabaseException about(Context context, Table table, SqlState state, String message) {
        CatalogObject schema = context.catalog().object(table.schemaOid());
        DatabaseException error = new DatabaseException(state, message);
        return showingRowOf(context, table, error)
                .with(Field.SCHEMA, schema == null ? null : schema.name())
                .with(Field.TABLE, table.name());
    }

    public static String failingRow(Context context, Table table, Values row, int[] slots) {
        StringJoiner values = new StringJoiner(", ", "Failing row contains (", ").");
        for (int column = 0; column < table.columns().size(); column++) {
            Column definition = table.columns().get(column);
            if (!definition.dropped()) {
                values.add(
                        definition.isVirtual()
                                ? "virtual"
                                : clipped(text(context, definition.type(), row, slots[column])));
            }
        }
        return values.toString();
    }

    private static String clipped(ByteSink text) {
        if (text.length() <= MAX_SHOWN_BYTES) {
            return text.toString();
        }
        int end = MAX_SHOWN_BYTES;
        while ((text.array()[end] & 0xC0) == 0x80) {
            end--;
        }
        text.truncate(end);
        return text + "...";
    }
}
