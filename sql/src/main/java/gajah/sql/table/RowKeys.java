package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.StringJoiner;

/** Makes one index's keys, from values or from stored rows. For one thread. */
final class RowKeys {
    private final Index index;
    private final Index.Key[] keys;
    private final Type[] types;
    private final RowReader reader;

    /** The index's columns, ascending and each once. They also serve as the slots in {@link #values}. */
    private final int[] columns;

    private final Values values;

    /** Maps each column to the slot with the same number. */
    private final int[] ownSlots;

    RowKeys(Storage storage, Table table, Index index) {
        this.index = index;
        this.keys = index.keys().toArray(new Index.Key[0]);
        this.types = RowFormat.types(table);
        int[] covered = new int[keys.length];
        int count = 0;
        ownSlots = new int[types.length];
        for (int column = 0; column < types.length; column++) {
            ownSlots[column] = column;
            if (index.covers(column)) {
                covered[count++] = column;
            }
        }
        this.columns = Arrays.copyOf(covered, count);
        this.reader = RowReader.of(storage, table, columns);
        this.values = new Values(types.length);
    }

    /** Appends the key of a row that has a slot for each column (-1: NULL). Returns whether it must be unique. */
    boolean append(Values row, int[] slots, ByteSink out) {
        int start = out.length();
        boolean hasNull = false;
        for (Index.Key key : keys) {
            int slot = slots[key.column()];
            if (slot < 0 || row.nulls[slot]) {
                IndexKeys.appendNull(key.nullsFirst(), out);
                hasNull = true;
            } else {
                IndexKeys.append(key, types[key.column()], row, slot, out);
            }
        }
        if (out.length() - start > BTree.MAX_KEY_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "index row size " + (out.length() - start) + " exceeds maximum " + BTree.MAX_KEY_BYTES
                            + " for index \"" + index.name() + "\"");
        }
        return index.unique() && !hasNull;
    }

    boolean appendOfStored(byte[] row, int offset, ByteSink out) {
        reader.read(row, offset, values, columns);
        return append(values, ownSlots, out);
    }

    /** As in error details: Key (a, b)=(1, 2). */
    String describe(Context context, Table table, byte[] row, int offset) {
        reader.read(row, offset, values, columns);
        StringJoiner names = new StringJoiner(", ", "Key (", ")=");
        StringJoiner texts = new StringJoiner(", ", "(", ")");
        for (Index.Key key : keys) {
            names.add(Keywords.quoteIdentifier(table.columns().get(key.column()).name()));
            texts.add(RowErrors.text(context, types[key.column()], values, key.column())
                    .toString());
        }
        return names.toString() + texts;
    }
}
