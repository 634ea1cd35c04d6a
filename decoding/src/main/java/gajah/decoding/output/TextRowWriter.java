package gajah.decoding.output;

import gajah.decoding.output.OutputPlugin.Operation;
import gajah.sql.catalog.Column;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The lines of {@code test_decoding} for one table's rows. */
final class TextRowWriter implements RowWriter {
    private static final byte[] NULL = Utf8.encode("null");

    private final Environment environment;
    private final Messages messages;
    private final ByteSink out;
    private final int[] columns;
    private final Type[] types;
    private final byte[][] openings = new byte[Operation.values().length][];
    private final byte[][] labels;
    private final boolean[] quoted;

    /** A virtual column is shown as NULL, as it is in PostgreSQL's log. */
    private final boolean[] virtual;

    TextRowWriter(SourceTable table, Context context, Messages messages) {
        this.environment = context;
        this.messages = messages;
        this.out = messages.data();
        columns = table.columns;
        types = table.types;
        labels = new byte[types.length][];
        quoted = new boolean[types.length];
        virtual = new boolean[types.length];
        for (Operation operation : Operation.values()) {
            openings[operation.ordinal()] = Utf8.encode("table " + name(table) + ": " + operation + ":");
        }
        for (int column : columns) {
            Type type = types[column];
            String name =
                    Keywords.quoteIdentifier(table.table.columns().get(column).name());
            labels[column] = Utf8.encode(" " + name + "[" + table.qualifier(type, context) + type.displayName() + "]:");
            virtual[column] = table.table.columns().get(column).generation() == Column.Generation.VIRTUAL;
            quoted[column] = !SourceTable.printsAsNumber(type);
        }
    }

    static String name(SourceTable table) {
        return Keywords.quoteIdentifier(table.schema) + "." + Keywords.quoteIdentifier(table.table.name());
    }

    @Override
    public void write(Operation operation, @Nullable Row oldRow, @Nullable Row newRow, long lsn, long xid) {
        out.put(openings[operation.ordinal()]);
        if (newRow == null && oldRow == null) {
            out.putUtf8(" (no-tuple-data)");
        } else if (newRow != null && oldRow != null) {
            out.putUtf8(" old-key:");
            row(oldRow, true);
            out.putUtf8(" new-tuple:");
            row(newRow, false);
        } else {
            row(newRow != null ? newRow : Objects.requireNonNull(oldRow), newRow == null);
        }
        messages.end(lsn, xid);
    }

    private void row(Row row, boolean skipNulls) {
        for (int column : columns) {
            boolean isNull = row.isNull(column) || virtual[column];
            if (isNull && skipNulls) {
                continue;
            }
            out.put(labels[column]);
            if (isNull) {
                out.put(NULL);
            } else if (!row.hasValue(column)) {
                out.putUtf8("unchanged-toast-datum");
            } else if (quoted[column]) {
                literal(row, column);
            } else {
                row.format(column, types[column], environment, out);
            }
        }
    }

    private void literal(Row row, int column) {
        Type type = types[column];
        if (type.category() == 'V' && type.baseType() == type) {
            out.put('B');
        }
        int start = out.put('\'').length();
        row.format(column, type, environment, out);
        if (type == Types.BOOL) {
            boolean truth = out.array()[start] == 't';
            out.truncate(start - 1);
            out.putUtf8(truth ? "true" : "false");
        } else {
            doubleQuotesFrom(start);
            out.put('\'');
        }
    }

    private void doubleQuotesFrom(int start) {
        int end = out.length();
        int quotes = 0;
        byte[] text = out.array();
        for (int at = start; at < end; at++) {
            quotes += text[at] == '\'' ? 1 : 0;
        }
        out.reserve(quotes);
        text = out.array();
        for (int at = end - 1; quotes > 0; at--) {
            text[at + quotes] = text[at];
            if (text[at] == '\'') {
                text[at + --quotes] = '\'';
            }
        }
    }
}
