package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The old values that a change logs for decoding: a row in which only the identity's columns are set, all inline. */
final class OldIdentity {
    private static final int KEPT_BYTES = 16 * 1024;

    private final BitSet columns = new BitSet();
    private final boolean full;
    private final int columnCount;
    private final LargeValues largeValues;
    private final ByteSink row = new ByteSink();
    private final RowBuilder builder;

    OldIdentity(Table table, Type[] types, LargeValues largeValues) {
        this.full = table.logged() && table.replicaIdentity() == Table.ReplicaIdentity.FULL;
        this.columnCount = types.length;
        this.largeValues = largeValues;
        this.builder = new RowBuilder(types, row);
        Index index = table.logged() ? table.identityIndex() : null;
        for (int column = 0; column < columnCount; column++) {
            columns.set(column, full ? !table.columns().get(column).dropped() : index != null && index.covers(column));
        }
    }

    @Nullable
    ByteSink ofDelete(RowFields old) {
        return full || !columns.isEmpty() ? build(old) : null;
    }

    /** Null if the new row shows the identity well enough. */
    @Nullable
    ByteSink ofUpdate(RowFields old, BitSet changedColumns) {
        boolean needed = full || columns.intersects(changedColumns);
        for (int column = columns.nextSetBit(0); column >= 0 && !needed; column = columns.nextSetBit(column + 1)) {
            needed = old.form(column) == RowFields.Form.EXTERNAL;
        }
        return needed ? build(old) : null;
    }

    private ByteSink build(RowFields old) {
        row.clearAndTrim(KEPT_BYTES);
        builder.begin();
        for (int column = 0; column < columnCount; column++) {
            if (!columns.get(column)) {
                builder.addNull();
            } else if (old.form(column) == RowFields.Form.EXTERNAL) {
                builder.add(RowFields.Form.PLAIN, largeValues.expand(old, column));
            } else {
                builder.copy(old);
            }
        }
        return row;
    }
}
