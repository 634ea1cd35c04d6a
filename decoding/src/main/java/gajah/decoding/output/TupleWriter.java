package gajah.decoding.output;

import gajah.decoding.output.OutputPlugin.Operation;
import gajah.sql.catalog.Table;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The Insert, Update and Delete messages of {@code pgoutput} for one table. */
final class TupleWriter implements RowWriter {
    private static final int VALUE_HEADER_BYTES = 5;
    private static final byte[] MESSAGE_TYPES = {'I', 'U', 'D'};

    private final Environment environment;
    private final Messages messages;
    private final ByteSink out;
    private final int targetOid;
    private final char oldRowKind;
    private final int[] columns;
    private final Type[] types;
    private final boolean binary;

    TupleWriter(Table target, int[] columns, Type[] types, boolean binary, Environment environment, Messages messages) {
        this.environment = environment;
        this.messages = messages;
        this.out = messages.data();
        this.targetOid = target.oid();
        this.oldRowKind = target.replicaIdentity() == Table.ReplicaIdentity.FULL ? 'O' : 'K';
        this.columns = columns;
        this.types = types;
        this.binary = binary;
    }

    static char messageType(Operation operation) {
        return (char) MESSAGE_TYPES[operation.ordinal()];
    }

    @Override
    public void write(Operation operation, @Nullable Row oldRow, @Nullable Row newRow, long lsn, long xid) {
        out.put(messageType(operation));
        writeBody(oldRow, newRow, null, lsn, xid);
    }

    /** The large values that the new row lacks are taken from {@code forUnchanged}, if there is one. */
    void writeBody(@Nullable Row oldRow, @Nullable Row newRow, @Nullable Row forUnchanged, long lsn, long xid) {
        out.putIntBigEndian(targetOid);
        if (oldRow != null) {
            row(oldRowKind, oldRow, null);
        }
        if (newRow != null) {
            row('N', newRow, forUnchanged);
        }
        messages.end(lsn, xid);
    }

    private void row(char kind, Row row, @Nullable Row forUnchanged) {
        out.put(kind).putShortBigEndian(columns.length);
        for (int column : columns) {
            Row holder = row.orIfUnchanged(column, forUnchanged);
            if (!holder.hasValue(column)) {
                out.put(row.isNull(column) ? 'n' : 'u');
                continue;
            }
            int header = out.reserve(VALUE_HEADER_BYTES);
            if (binary) {
                holder.send(column, types[column], out);
            } else {
                holder.format(column, types[column], environment, out);
            }
            byte[] bytes = out.array();
            bytes[header] = (byte) (binary ? 'b' : 't');
            Bytes.putIntBigEndian(bytes, header + 1, out.length() - header - VALUE_HEADER_BYTES);
        }
    }
}
