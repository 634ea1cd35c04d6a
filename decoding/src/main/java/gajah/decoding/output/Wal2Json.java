package gajah.decoding.output;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.table.ReplicaIdentities;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonText;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.Wal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the two formats of {@code wal2json} share: which changes are sent, and how names, types and values are written.
 */
abstract class Wal2Json implements OutputPlugin {
    static final String NAME = "wal2json";

    private static final byte[] NULL = Utf8.encode("null");
    private static final byte[] TRUE = Utf8.encode("true");
    private static final byte[] FALSE = Utf8.encode("false");

    /** The columns of a table by their roles, and the text that its changes share. */
    static final class Layout {
        final int[] identity;
        final int[] primaryKey;

        /** By operation; null for one that is not wanted. */
        final byte[] @Nullable [] openings = new byte[Operation.values().length][];

        /** Pieces of text that a format has made, under keys of its choice. */
        final byte[] @Nullable [] pieces;

        /** By column, the type that says how a value is written. */
        final Type[] written;

        final boolean[] numbers;

        Layout(SourceTable source, boolean asBaseTypes) {
            Table table = source.table;
            Index key = table.primaryKey();
            identity = Arrays.stream(source.columns)
                    .filter(column ->
                            ReplicaIdentities.identifies(table, table.columns().get(column)))
                    .toArray();
            primaryKey = Arrays.stream(source.columns)
                    .filter(column -> key != null && key.covers(column))
                    .toArray();
            pieces = new byte[2 * source.types.length + 3][];
            numbers = new boolean[source.types.length];
            written = new Type[source.types.length];
            for (int column : source.columns) {
                written[column] = asBaseTypes ? source.types[column].baseType() : source.types[column];
                numbers[column] = SourceTable.printsAsNumber(written[column]);
            }
        }
    }

    final Wal2JsonOptions options;
    final Context context;
    final Messages messages;
    final ByteSink out;

    private final ByteSink text = new ByteSink();

    Wal2Json(Wal2JsonOptions options, Context context, Messages messages) {
        this.options = options;
        this.context = context;
        this.messages = messages;
        this.out = messages.data();
    }

    static OutputPlugin open(List<Option> given, Context context, Messages messages) {
        Wal2JsonOptions options = new Wal2JsonOptions(given);
        return options.version == 1
                ? new JsonTransactions(options, context, messages)
                : new JsonRows(options, context, messages);
    }

    /** How each change of this kind to this table begins. */
    abstract String opening(Operation operation, SourceTable table);

    /** For a change that is wanted. An update or a delete has the row that identifies it. */
    abstract void write(
            SourceTransaction transaction,
            long lsn,
            byte[] opening,
            SourceTable table,
            Layout layout,
            @Nullable Row identifying,
            @Nullable Row newRow);

    @Override
    public final boolean wantsOrigin(int originId) {
        return options.wantsOrigin(originId);
    }

    @Override
    public final void change(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            Operation operation,
            SourceTable table,
            @Nullable Row oldRow,
            @Nullable Row newRow) {
        Layout layout = table.attachment instanceof Layout known ? known : layOut(table);
        byte[] opening = layout.openings[operation.ordinal()];
        if (opening == null) {
            return;
        }
        if (operation == Operation.INSERT) {
            write(transaction, lsn, opening, table, layout, null, newRow);
        } else if (layout.identity.length > 0 || table.table.replicaIdentity() == Table.ReplicaIdentity.FULL) {
            write(transaction, lsn, opening, table, layout, oldRow == null ? newRow : oldRow, newRow);
        } else {
            context.notice(
                    Context.Severity.WARNING, new DatabaseException(SqlState.WARNING, unidentified(operation, table)));
        }
    }

    /** The warning that stands for an update or a delete of a table with no replica identity. */
    abstract String unidentified(Operation operation, SourceTable table);

    private Layout layOut(SourceTable table) {
        Layout layout = new Layout(table, options.baseTypes && options.version == 1);
        for (Operation operation : Operation.values()) {
            if (options.wantsAction(word(operation)) && options.wantsTable(table)) {
                layout.openings[operation.ordinal()] = Utf8.encode(opening(operation, table));
            }
        }
        table.attachment = layout;
        return layout;
    }

    static String word(Operation operation) {
        return operation.name().toLowerCase(Locale.ROOT);
    }

    /** Unchanged large values are left out; and from an identity, NULLs too if {@code withoutNulls}. */
    static boolean shows(Row row, int column, boolean withoutNulls) {
        return row.hasValue(column) || (row.isNull(column) && !withoutNulls);
    }

    final void value(Layout layout, Row row, int column) {
        Type type = layout.written[column];
        if (row.isNull(column)) {
            out.put(NULL);
        } else if (layout.numbers[column] && !options.numbersAsStrings) {
            int start = out.length();
            row.format(column, type, context, out);
            // JSON has neither NaN nor Infinity.
            if (out.array()[out.length() - 1] > '9') {
                out.truncate(start);
                out.put(NULL);
            }
        } else {
            text.clear();
            row.format(column, type, context, text);
            if (type == Types.BOOL) {
                out.put(text.array()[0] == 't' ? TRUE : FALSE);
            } else {
                boolean prefixed =
                        type == Types.BYTEA && text.length() >= 2 && text.array()[1] == 'x' && text.array()[0] == '\\';
                JsonText.quote(text.array(), prefixed ? 2 : 0, text.length(), out);
            }
        }
    }

    /** A message's content, which ends at a zero byte. */
    final void content(byte[] bytes) {
        int end = 0;
        while (end < bytes.length && bytes[end] != 0) {
            end++;
        }
        text.clear();
        JsonText.quote(bytes, 0, end, text);
        messages.putForeign(text.toByteArray());
    }

    static String quote(String name) {
        ByteSink quoted = new ByteSink();
        JsonText.quote(Utf8.encode(name), quoted);
        return quoted.toString();
    }

    static String position(long lsn) {
        return '"' + Wal.format(lsn) + '"';
    }

    final String time(SourceTransaction transaction) {
        ByteSink time = new ByteSink();

        Types.TIMESTAMPTZ.format(Values.ofBoxed(transaction.commitTime), 0, context, time);
        return quote(time.toString());
    }

    final Type shownType(Column column) {
        return options.baseTypes ? column.type().baseType() : column.type();
    }

    final String typeName(SourceTable table, int position, boolean withTypmod) {
        Column column = table.table.columns().get(position);
        Type type = shownType(column);
        if (!withTypmod) {
            return quote(type.name());
        }
        int typmod = type == column.type() ? column.typmod() : column.type().baseTypmod(column.typmod());
        String name = table.qualifier(type, context) + type.displayName(typmod);
        return name.startsWith("\"") && name.endsWith("\"") && name.indexOf('"', 1) == name.length() - 1
                ? quote(name.substring(1, name.length() - 1))
                : quote(name);
    }

    static String defaultText(Column column) {
        return column.defaultValue() == null || column.generation() != Column.Generation.NONE
                ? "null"
                : quote(column.defaultValue().sql());
    }
}
