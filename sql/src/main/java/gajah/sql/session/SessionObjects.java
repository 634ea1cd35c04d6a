package gajah.sql.session;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.cursor.Cursors;
import gajah.sql.cursor.OpenCursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.heap.RowAddress;
import java.util.List;

/** The session's cursors and prepared statements, as SQL sees them. */
public final class SessionObjects {
    private SessionObjects() {}

    @SystemView(
            "pg_cursors(name text, statement text, is_holdable bool, is_binary bool, is_scrollable bool, creation_time timestamptz)")
    public static RowSource cursors(Context context) {
        Rows rows = new Rows();
        for (OpenCursor cursor : Cursors.of(context).all()) {
            OpenCursor.Declaration declared = cursor.declaration();
            rows.add(
                    declared.name(),
                    declared.statement(),
                    declared.hold(),
                    declared.binary(),
                    declared.scroll(),
                    declared.createdAt());
        }
        return rows;
    }

    @SystemView(
            "pg_prepared_statements(name text, statement text, prepare_time timestamptz, parameter_types regtype[], result_types regtype[], from_sql bool)")
    public static RowSource preparedStatements(Context context) {
        Rows rows = new Rows();
        ((SessionContext) context).statements().forEachNamed((name, statement) -> {
            List<ResultColumn> columns = statement.lastColumns();
            rows.add(
                    name,
                    statement.source,
                    statement.preparedAt,
                    oids(statement.parameterTypes()),
                    columns == null
                            ? null
                            : oids(columns.stream().map(ResultColumn::type).toList()),
                    statement.fromSql);
        });
        return rows;
    }

    private static ArrayValue oids(List<Type> types) {
        return ArrayValue.of(Types.REGTYPE, types.stream().map(Type::oid).toList());
    }

    /**
     * What WHERE CURRENT OF compares ctid with: the newest version of the cursor's row, or no address if it has been
     * deleted.
     */
    @Builtin(value = "pg_cursor_row(text, regclass) -> tid", volatility = Volatility.STABLE)
    public static long currentRow(Context context, byte[] cursor, long tableOid) {
        OpenCursor.Place place = place(context, cursor, tableOid);
        Table holder = context.catalog().table(place.tableOid());
        return holder == null
                ? RowAddress.NONE
                : context.instance().storage().heap(holder.fileId()).versionAfter(context.view(), place.address());
    }

    /** What it compares tableoid with. */
    @Builtin(value = "pg_cursor_table(text, regclass) -> oid", volatility = Volatility.STABLE)
    public static long currentTable(Context context, byte[] cursor, long tableOid) {
        return Integer.toUnsignedLong(place(context, cursor, tableOid).tableOid());
    }

    private static OpenCursor.Place place(Context context, byte[] cursor, long tableOid) {
        if (!(context.catalog().relation((int) tableOid) instanceof Table table)) {
            throw DatabaseException.unsupported("WHERE CURRENT OF on a view");
        }
        return Cursors.of(context).get(Utf8.decode(cursor)).placeIn(table);
    }
}
