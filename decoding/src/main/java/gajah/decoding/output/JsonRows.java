package gajah.decoding.output;

import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.Bytes;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Format 2 of {@code wal2json}: an object for each change. */
final class JsonRows extends Wal2Json {
    private static final byte[] BEGIN = Utf8.encode("{\"action\":\"B\"");
    private static final byte[] COMMIT = Utf8.encode("{\"action\":\"C\"");
    private static final byte[] COLUMNS = Utf8.encode(",\"columns\":[");
    private static final byte[] IDENTITY = Utf8.encode(",\"identity\":[");

    // A layout's pieces are these two for each column, then the table's name and its key.
    private static final int BEFORE_VALUE = 0;
    private static final int AFTER_VALUE = 1;

    /** What all of the current transaction's objects say of it. */
    private byte[] stamp = Bytes.EMPTY;

    JsonRows(Wal2JsonOptions options, Context context, Messages messages) {
        super(options, context, messages);
    }

    @Override
    public void begin(SourceTransaction transaction) {
        if (options.xids || options.timestamps || options.origins) {
            stamp = Utf8.encode((options.xids ? ",\"xid\":" + (transaction.xid & 0xFFFF_FFFFL) : "")
                    + (options.timestamps ? ",\"timestamp\":" + time(transaction) : "")
                    + (options.origins ? ",\"origin\":" + transaction.origin.id() : ""));
        }
        boundary(BEGIN, transaction, transaction.firstLsn);
    }

    @Override
    public void commit(SourceTransaction transaction) {
        boundary(COMMIT, transaction, transaction.endLsn);
    }

    private void boundary(byte[] action, SourceTransaction transaction, long lsn) {
        if (options.transactions) {
            out.put(action).put(stamp);
            lsn(transaction.commitLsn);
            if (options.lsns) {
                out.putUtf8(",\"nextlsn\":" + position(transaction.endLsn));
            }
            end(lsn, transaction.xid);
        }
    }

    private void lsn(long lsn) {
        if (options.lsns) {
            out.putUtf8(",\"lsn\":" + position(lsn));
        }
    }

    private void end(long lsn, long xid) {
        out.put('}');
        messages.end(lsn, xid);
    }

    @Override
    String opening(Operation operation, SourceTable table) {
        return "{\"action\":\"" + operation.name().charAt(0) + '"';
    }

    @Override
    String unidentified(Operation operation, SourceTable table) {
        return "no tuple identifier for " + operation + " in table \"" + table.schema + "\".\"" + table.table.name()
                + '"';
    }

    private String name(SourceTable table) {
        return (options.schemas ? ",\"schema\":" + quote(table.schema) : "") + ",\"table\":"
                + quote(table.table.name());
    }

    @Override
    void write(
            SourceTransaction transaction,
            long lsn,
            byte[] opening,
            SourceTable table,
            Layout layout,
            @Nullable Row identifying,
            @Nullable Row newRow) {
        int last = layout.pieces.length - 1;
        if (layout.pieces[last] == null) {
            makePieces(table, layout);
        }
        out.put(opening).put(stamp);
        lsn(lsn);
        piece(layout, last - 1);
        if (newRow != null) {
            out.put(COLUMNS);
            row(layout, table.columns, newRow, true);
        }
        if (identifying != null) {
            out.put(IDENTITY);
            row(layout, layout.identity, identifying, false);
        }
        piece(layout, last);
        end(lsn, transaction.xid);
    }

    private void piece(Layout layout, int key) {
        out.put(Objects.requireNonNull(layout.pieces[key]));
    }

    private void row(Layout layout, int[] columns, Row row, boolean described) {
        int start = out.length();
        for (int column : columns) {
            if (shows(row, column, false)) {
                if (out.length() > start) {
                    out.put(',');
                }
                piece(layout, 2 * column + BEFORE_VALUE);
                value(layout, row, column);
                if (described) {
                    piece(layout, 2 * column + AFTER_VALUE);
                } else {
                    out.put('}');
                }
            }
        }
        out.put(']');
    }

    private void makePieces(SourceTable table, Layout layout) {
        for (int position : table.columns) {
            Column column = table.table.columns().get(position);
            layout.pieces[2 * position + BEFORE_VALUE] = Utf8.encode(heading(table, position) + ",\"value\":");
            layout.pieces[2 * position + AFTER_VALUE] = Utf8.encode(
                    (options.notNulls ? ",\"optional\":" + !column.notNull() : "")
                            + (options.positions ? ",\"position\":" + (position + 1) : "")
                            + (options.defaults ? ",\"default\":" + defaultText(column) : "")
                            + "}");
        }
        StringJoiner key = new StringJoiner(",", ",\"pk\":[", "]");
        for (int position : layout.primaryKey) {
            key.add(heading(table, position) + "}");
        }
        layout.pieces[layout.pieces.length - 2] = Utf8.encode(name(table));
        layout.pieces[layout.pieces.length - 1] = Utf8.encode(options.primaryKeys ? key.toString() : "");
    }

    private String heading(SourceTable table, int position) {
        Column column = table.table.columns().get(position);
        return "{\"name\":" + quote(column.name())
                + (options.types ? ",\"type\":" + typeName(table, position, true) : "")
                + (options.typeOids ? ",\"typeoid\":" + column.type().oid() : "");
    }

    @Override
    public void truncate(
            SourceTransaction transaction, long levelXid, long lsn, List<SourceTable> tables, Difference.Truncate how) {
        for (SourceTable table : tables) {
            if (options.wantsAction("truncate") && options.wantsTable(table)) {
                out.putUtf8("{\"action\":\"T\"").put(stamp);
                lsn(lsn);
                out.putUtf8(name(table));
                end(lsn, transaction.xid);
            }
        }
    }

    @Override
    public void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {
        if (!options.wantsPrefix(message.prefix())) {
            return;
        }
        out.putUtf8("{\"action\":\"M\"");
        if (transaction != null) {
            out.put(stamp);
        } else {
            out.putUtf8((options.xids ? ",\"xid\":null" : "")
                    + (options.timestamps ? ",\"timestamp\":null" : "")
                    + (options.origins ? ",\"origin\":null" : ""));
        }
        lsn(message.lsn());
        out.putUtf8(",\"transactional\":" + message.transactional() + ",\"prefix\":" + quote(message.prefix())
                + ",\"content\":");
        content(message.content());
        end(message.lsn(), transaction == null ? 0 : transaction.xid);
    }
}
