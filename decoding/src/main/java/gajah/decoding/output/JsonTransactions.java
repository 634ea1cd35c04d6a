package gajah.decoding.output;

import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.codec.Utf8;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Format 1 of {@code wal2json}: an object for each transaction, in which a row is a few parallel arrays. */
final class JsonTransactions extends Wal2Json {
    // A layout's pieces: the arrays that describe a whole row, a whole identity, and the primary key.
    private static final int ROW = 0;
    private static final int IDENTITY = 1;
    private static final int KEY = 2;

    private final String newline;
    private final String space;
    private final byte[] comma;
    private final byte[] changesStart;
    private final byte[] changesEnd;
    private final byte[] firstItem;
    private final byte[] laterItem;
    private final byte[] lineEnd;
    private final byte[] lastLineEnd;
    private final byte[] identityEnd;
    private final byte[] changeEnd;
    private final byte[] objectStart;

    private boolean hasChanges;

    JsonTransactions(Wal2JsonOptions options, Context context, Messages messages) {
        super(options, context, messages);
        newline = options.pretty ? "\n" : "";
        space = options.pretty ? " " : "";
        String apart = options.inChunks ? "" : newline;
        comma = Utf8.encode("," + space);
        objectStart = Utf8.encode("{" + newline);
        changesStart = Utf8.encode(key(1, "change") + "[");
        changesEnd = Utf8.encode(apart + indent(1) + "]" + newline + "}");
        firstItem = Utf8.encode(apart + indent(2) + "{" + newline);
        laterItem = Utf8.encode(apart + indent(2) + ",{" + newline);
        lineEnd = Utf8.encode("," + newline);
        lastLineEnd = Utf8.encode(newline);
        identityEnd = Utf8.encode(newline + indent(3) + "}");
        changeEnd = Utf8.encode(indent(2) + "}");
    }

    private String indent(int depth) {
        return options.pretty ? "\t".repeat(depth) : "";
    }

    private String key(int depth, String name) {
        return indent(depth) + '"' + name + "\":" + space;
    }

    private String line(int depth, String name, Object value) {
        return key(depth, name) + value + "," + newline;
    }

    @Override
    public void begin(SourceTransaction transaction) {
        hasChanges = false;
        out.put(objectStart);
        if (options.xids || options.lsns || options.timestamps || options.origins) {
            out.putUtf8((options.xids ? line(1, "xid", transaction.xid & 0xFFFF_FFFFL) : "")
                    + (options.lsns ? line(1, "nextlsn", position(transaction.endLsn)) : "")
                    + (options.timestamps ? line(1, "timestamp", time(transaction)) : "")
                    + (options.origins ? line(1, "origin", transaction.origin.id()) : ""));
        }
        out.put(changesStart);
        endChunk(transaction.firstLsn, transaction);
    }

    private void endChunk(long lsn, SourceTransaction transaction) {
        if (options.inChunks) {
            messages.end(lsn, transaction.xid);
        }
    }

    @Override
    public void commit(SourceTransaction transaction) {
        out.put(changesEnd);
        messages.end(transaction.endLsn, transaction.xid);
    }

    @Override
    String opening(Operation operation, SourceTable table) {
        return line(3, "kind", quote(word(operation)))
                + (options.schemas ? line(3, "schema", quote(table.schema)) : "")
                + line(3, "table", quote(table.table.name()));
    }

    @Override
    String unidentified(Operation operation, SourceTable table) {
        return "table \"" + table.table.name() + "\" without primary key or replica identity is nothing";
    }

    private void startItem() {
        out.put(hasChanges ? laterItem : firstItem);
        hasChanges = true;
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
        startItem();
        out.put(opening);
        boolean showsKey = options.primaryKeys && layout.primaryKey.length > 0;
        if (newRow != null) {
            row(table, layout, ROW, table.columns, newRow);
            out.put(showsKey || identifying != null ? lineEnd : lastLineEnd);
        }
        if (showsKey) {
            out.put(piece(table, layout, KEY, layout.primaryKey)).put(identifying != null ? lineEnd : lastLineEnd);
        }
        if (identifying != null) {
            row(table, layout, IDENTITY, layout.identity, identifying);
            out.put(identityEnd).put(lastLineEnd);
        }
        out.put(changeEnd);
        endChunk(lsn, transaction);
    }

    private void row(SourceTable table, Layout layout, int part, int[] columns, Row row) {
        int[] shown = columns;
        for (int column : columns) {
            if (!shows(row, column, part == IDENTITY)) {
                shown = Arrays.stream(columns)
                        .filter(each -> shows(row, each, part == IDENTITY))
                        .toArray();
                break;
            }
        }
        out.put(shown == columns ? piece(table, layout, part, columns) : Utf8.encode(describe(table, part, shown)));
        for (int n = 0; n < shown.length; n++) {
            if (n > 0) {
                out.put(comma);
            }
            value(layout, row, shown[n]);
        }
        out.put(']');
    }

    private byte[] piece(SourceTable table, Layout layout, int part, int[] columns) {
        byte[] piece = layout.pieces[part];
        if (piece == null) {
            piece = Utf8.encode(describe(table, part, columns));
            layout.pieces[part] = piece;
        }
        return piece;
    }

    /** For a row or an identity, all up to its first value. */
    private String describe(SourceTable source, int part, int[] columns) {
        Table table = source.table;
        IntFunction<Column> column = table.columns()::get;
        String names = array(columns, n -> quote(column.apply(n).name()));
        String types = array(columns, n -> typeName(source, n, options.typmods));
        if (part == KEY) {
            return key(3, "pk") + "{" + newline + line(4, "pknames", names) + key(4, "pktypes")
                    + (options.types ? types : "[]") + newline + indent(3) + "}";
        }
        int depth = part == ROW ? 3 : 4;
        String prefix = part == ROW ? "column" : "key";
        StringBuilder text = new StringBuilder(part == ROW ? "" : key(3, "oldkeys") + "{" + newline);
        text.append(line(depth, prefix + "names", names));
        if (options.types) {
            text.append(line(depth, prefix + "types", types));
        }
        if (options.typeOids) {
            text.append(line(
                    depth,
                    prefix + "typeoids",
                    array(columns, n -> column.apply(n).type().oid())));
        }
        if (part == ROW && options.positions) {
            text.append(line(depth, "columnpositions", array(columns, n -> n + 1)));
        }
        if (part == ROW && options.notNulls) {
            text.append(line(
                    depth,
                    "columnoptionals",
                    array(columns, n -> !column.apply(n).notNull())));
        }
        if (part == ROW && options.defaults) {
            text.append(line(depth, "columndefaults", array(columns, n -> defaultText(column.apply(n)))));
        }
        return text.append(key(depth, prefix + "values")).append('[').toString();
    }

    private String array(int[] columns, IntFunction<Object> item) {
        StringJoiner items = new StringJoiner("," + space, "[", "]");
        for (int column : columns) {
            items.add(item.apply(column).toString());
        }
        return items.toString();
    }

    @Override
    public void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {
        if (!options.wantsPrefix(message.prefix())) {
            return;
        }
        if (transaction == null) {
            out.put(objectStart).put(changesStart).putUtf8(newline + indent(2) + "{" + newline);
        } else {
            startItem();
        }
        out.putUtf8(line(3, "kind", "\"message\"")
                + line(3, "transactional", message.transactional())
                + line(3, "prefix", quote(message.prefix()))
                + key(3, "content"));
        content(message.content());
        out.put(lastLineEnd).put(changeEnd);
        if (transaction == null) {
            out.putUtf8(newline + indent(1) + "]" + newline + "}");
            messages.end(message.lsn(), 0);
        } else {
            endChunk(message.lsn(), transaction);
        }
    }
}
