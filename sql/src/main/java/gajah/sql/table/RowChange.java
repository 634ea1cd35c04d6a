package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.RowBatch;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.Transaction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One row that a {@link TableWriter} has just written. Reused, so valid only while the observer runs. */
public final class RowChange {
    public enum Kind {
        INSERT,
        UPDATE,
        DELETE
    }

    /** The row before or after the change, in stored form. */
    public final class Version {
        private final RowFields fields;
        private byte[] bytes = Bytes.EMPTY;
        private int offset;
        private int length;
        private boolean parsed;

        private Version(Table table) {
            fields = new RowFields(table);
        }

        public byte[] bytes() {
            return bytes;
        }

        public int offset() {
            return offset;
        }

        public boolean isNull(int column) {
            return fields().isNull(column);
        }

        /** Appends a stored row that has at least these columns, and stays readable when the version is gone. */
        public void appendImage(BitSet columns, ByteSink out) {
            if (!RowFormat.hasLarge(bytes, offset)) {
                out.put(bytes, offset, length);
                return;
            }
            RowBuilder builder = new RowBuilder(types, out);
            builder.begin();
            for (int column = 0; column < types.length; column++) {
                addInline(columns.get(column) ? column : -1, builder);
            }
        }

        /** The same as a row of another table, whose columns are at these positions here (-1: NULL). */
        public void appendImage(Table other, int[] positions, ByteSink out) {
            RowBuilder builder = new RowBuilder(RowFormat.types(other), out);
            builder.begin();
            for (int column : positions) {
                addInline(column, builder);
            }
        }

        private void addInline(int column, RowBuilder builder) {
            if (column < 0) {
                builder.addNull();
            } else if (fields().form(column) == RowFields.Form.EXTERNAL) {
                builder.add(RowFields.Form.PLAIN, largeValues.expand(fields, column));
            } else {
                builder.add(fields.form(column), fields.bytes(column), fields.offset(column), fields.length(column));
            }
        }

        private void point(byte[] rowBytes, int rowOffset, int rowLength) {
            bytes = rowBytes;
            offset = rowOffset;
            length = rowLength;
            parsed = false;
        }

        private RowFields fields() {
            if (!parsed) {
                fields.parse(bytes, offset);
                parsed = true;
            }
            return fields;
        }
    }

    private final Type[] types;
    private final LargeValues largeValues;
    private final IndexWriter[] indexes;
    private final Version before;
    private final Version after;
    private @Nullable RowBuffer oldRow;
    private long address;
    private Kind kind = Kind.INSERT;

    RowChange(Table table, LargeValues largeValues, IndexWriter[] indexes) {
        this.indexes = indexes;
        this.types = RowFormat.types(table);
        this.largeValues = largeValues;
        this.before = new Version(table);
        this.after = new Version(table);
    }

    public Kind kind() {
        return kind;
    }

    /** Not for an insert. */
    public Version before() {
        return before;
    }

    /** Not for a delete. */
    public Version after() {
        return after;
    }

    /** Where the new version is. */
    public long address() {
        return address;
    }

    public boolean replacesRowOf(Transaction transaction) {
        return oldRow != null && oldRow.isWrittenBy(transaction);
    }

    /** Whether the new version's key went into a deferrable unique index beside an equal one. */
    public boolean mayDuplicateKeyOf(Index index) {
        for (IndexWriter writer : indexes) {
            if (writer.oid() == index.oid()) {
                return writer.isSuspect(address);
            }
        }
        return false;
    }

    /** Whether an update left the stored bytes of these columns as they were. */
    public boolean keeps(int[] columns) {
        for (int column : columns) {
            if (!largeValues.areSame(before.fields(), after.fields(), column)) {
                return false;
            }
        }
        return true;
    }

    RowChange ofInsert(RowBatch batch, int row) {
        kind = Kind.INSERT;
        oldRow = null;
        after.point(batch.payloads().array(), batch.start(row), batch.length(row));
        address = batch.address(row);
        return this;
    }

    RowChange ofUpdate(RowBuffer old, ByteSink row, long newAddress) {
        after.point(row.array(), 0, row.length());
        address = newAddress;
        ofDelete(old);
        kind = Kind.UPDATE;
        return this;
    }

    RowChange ofDelete(RowBuffer old) {
        kind = Kind.DELETE;
        oldRow = old;
        before.point(old.payload.array(), 0, old.payload.length());
        return this;
    }
}
