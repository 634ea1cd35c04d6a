package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalogs of relations and their columns. */
public final class RelationViews {
    private static final int HEAP_METHOD_OID = 2;
    private static final int BTREE_METHOD_OID = 403;

    /** What both catalogs need to know of a relation of any kind; a system view has no {@code relation}. */
    private record Entry(
            int oid,
            int schemaOid,
            String name,
            char kind,
            List<Column> columns,
            @Nullable Relation relation) {}

    private RelationViews() {}

    @SystemView("pg_class(oid oid, relname name, relnamespace oid, reltype oid, reloftype oid, relowner oid, relam oid,"
            + " relfilenode oid, reltablespace oid, relpages int4, reltuples float4, relallvisible int4,"
            + " relallfrozen int4, reltoastrelid oid, relhasindex bool, relisshared bool, relpersistence char,"
            + " relkind char, relnatts int2, relchecks int2, relhasrules bool, relhastriggers bool,"
            + " relhassubclass bool, relrowsecurity bool, relforcerowsecurity bool, relispopulated bool,"
            + " relreplident char, relispartition bool, relrewrite oid, relfrozenxid xid, relminmxid xid,"
            + " relacl text[], reloptions text[], relpartbound text) #1259")
    public static RowSource classes(Context context) {
        Rows rows = new Rows();
        for (Entry entry : entries(context)) {
            Table table = entry.relation() instanceof Table own ? own : null;
            Stored stored = Stored.of(context.instance().storage(), entry.relation());
            rows.add(
                    entry.oid(),
                    entry.name(),
                    entry.schemaOid(),
                    0,
                    0,
                    Role.SUPERUSER_OID,
                    stored.methodOid(),
                    stored.fileId(),
                    0,
                    stored.pages(),
                    (float) stored.rows(),
                    0,
                    0,
                    0,
                    table != null && !table.indexes().isEmpty(),
                    false,
                    stored.logged() ? 'p' : 'u',
                    entry.kind(),
                    entry.columns().size(),
                    table == null ? 0 : table.checks().size(),
                    false,
                    false,
                    false,
                    false,
                    false,
                    true,
                    table == null
                            ? 'n'
                            : Character.toLowerCase(
                                    table.replicaIdentity().name().charAt(0)),
                    false,
                    0,
                    0,
                    0,
                    null,
                    stored.options().isEmpty() ? null : ArrayValue.of(Types.TEXT, stored.options()),
                    null);
        }
        return rows;
    }

    /** A relation's file, as it is now. */
    private record Stored(int methodOid, long fileId, long pages, long rows, boolean logged, List<String> options) {
        static Stored of(Storage storage, @Nullable Relation relation) {
            return switch (relation) {
                case Table table -> of(storage, table, table, HEAP_METHOD_OID, table.fileId(), table.options());
                case TableIndex(Table table, Index index) ->
                    of(storage, new TableIndex(table, index), table, BTREE_METHOD_OID, index.fileId(), index.options());
                case Sequence sequence -> new Stored(0, 0, 0, 1, sequence.logged(), List.of());
                case View view -> new Stored(0, 0, 0, -1, true, view.options());
                case null -> new Stored(0, 0, 0, -1, true, List.of());
            };
        }

        private static Stored of(
                Storage storage, Relation relation, Table table, int methodOid, long fileId, List<String> options) {
            try {
                long rows = storage.heap(table.fileId()).estimatedRows();
                return new Stored(
                        methodOid, fileId, SizeFunctions.mainPages(storage, relation), rows, table.logged(), options);
            } catch (DatabaseException dropped) {
                // Reading the catalog takes no locks, so the file may have gone since.
                return new Stored(methodOid, fileId, 0, -1, table.logged(), options);
            }
        }
    }

    @SystemView("pg_attribute(attrelid oid, attname name, atttypid oid, attlen int2, attnum int2, atttypmod int4,"
            + " attndims int2, attbyval bool, attalign char, attstorage char, attcompression char, attnotnull bool,"
            + " atthasdef bool, atthasmissing bool, attidentity char, attgenerated char, attisdropped bool,"
            + " attislocal bool, attinhcount int2, attcollation oid, attstattarget int2, attacl text[],"
            + " attoptions text[], attfdwoptions text[], attmissingval text) #1249")
    public static RowSource attributes(Context context) {
        List<Column> systemColumns = List.of(
                required("ctid", Types.TID),
                required("xmin", Types.XID),
                required("cmin", Types.CID),
                required("xmax", Types.XID),
                required("cmax", Types.CID),
                required("tableoid", Types.OID));
        Rows rows = new Rows();
        for (Entry entry : entries(context)) {
            for (int n = 0; n < entry.columns().size(); n++) {
                addAttribute(rows, entry.oid(), n + 1, entry.columns().get(n), context);
            }
            for (int n = 0; entry.kind() == 'r' && n < systemColumns.size(); n++) {
                addAttribute(rows, entry.oid(), -1 - n, systemColumns.get(n), context);
            }
        }
        return rows;
    }

    private static void addAttribute(Rows rows, int relationOid, int number, Column column, Context context) {
        Type type = column.type();
        rows.add(
                relationOid,
                column.name(),
                column.dropped() ? 0 : type.oid(),
                type.declaredLength(),
                number,
                column.typmod(),
                type.elementType() == null ? 0 : 1,
                TypeViews.isPassedByValue(type),
                TypeViews.alignment(type),
                TypeViews.letter(column.storage()),
                '\0',
                column.notNull(),
                column.defaultValue() != null,
                column.missingValue() != null,
                '\0',
                '\0',
                column.dropped(),
                true,
                0,
                TypeViews.collationOid(type),
                null,
                null,
                null,
                null,
                missingValue(column, context));
    }

    /** As an array of one element prints. */
    private static @Nullable String missingValue(Column column, Context context) {
        byte[] stored = column.missingValue();
        Type arrayType = column.type().arrayType();
        if (stored == null || arrayType == null) {
            return null;
        }
        Values value = new Values(1);
        column.type().load(stored, 0, stored.length, value, 0);
        return arrayType.formatBoxed(ArrayValue.of(column.type(), value), context);
    }

    @SystemView("pg_am(oid oid, amname name, amhandler text, amtype char) #2601")
    public static RowSource accessMethods() {
        return new Rows()
                .add(HEAP_METHOD_OID, "heap", "heap_tableam_handler", 't')
                .add(BTREE_METHOD_OID, "btree", "bthandler", 'i');
    }

    @SystemView("pg_tables(schemaname name, tablename name, tableowner name, tablespace name, hasindexes bool,"
            + " hasrules bool, hastriggers bool, rowsecurity bool) #12033")
    public static RowSource tables(Context context) {
        Catalog catalog = context.catalog();
        Rows rows = new Rows();
        for (Table table : catalog.all(Table.class)) {
            rows.add(
                    catalog.schemaName(table.schemaOid()),
                    table.name(),
                    Role.SUPERUSER_NAME,
                    null,
                    !table.indexes().isEmpty(),
                    false,
                    false,
                    false);
        }
        return rows;
    }

    /** Empty, because no table can inherit yet. */
    @SystemView("pg_inherits(inhrelid oid, inhparent oid, inhseqno int4, inhdetachpending bool) #2611")
    public static RowSource inheritance() {
        return new Rows();
    }

    /** Empty, because no table can be partitioned yet. */
    @SystemView("pg_partitioned_table(partrelid oid, partstrat char, partnatts int2, partdefid oid, partattrs int2[],"
            + " partclass oid[], partcollation oid[], partexprs text) #3350")
    public static RowSource partitionedTables() {
        return new Rows();
    }

    private static List<Entry> entries(Context context) {
        List<Entry> entries = new ArrayList<>();
        for (Routine view : context.instance().service(Builtins.class).views()) {
            List<Column> columns = new ArrayList<>();
            view.outputs().forEach(output -> columns.add(Column.of(output.name(), output.type(), Type.NO_TYPMOD)));
            // PostgreSQL's catalogs that are tables have their OIDs below this.
            char kind = view.oid() < 10_000 ? 'r' : 'v';
            entries.add(new Entry(view.oid(), Schema.PG_CATALOG_OID, view.name(), kind, columns, null));
        }
        for (CatalogObject object : context.catalog().all(CatalogObject.class)) {
            if (object instanceof Sequence sequence) {
                entries.add(entry(
                        sequence,
                        'S',
                        List.of(
                                required("last_value", Types.INT8),
                                required("log_cnt", Types.INT8),
                                required("is_called", Types.BOOL))));
            } else if (object instanceof Table table) {
                entries.add(entry(table, 'r', table.columns()));
                table.indexes()
                        .forEach(index ->
                                entries.add(entry(new TableIndex(table, index), 'i', keyColumns(table, index))));
            }
        }
        return entries;
    }

    private static Entry entry(Relation relation, char kind, List<Column> columns) {
        return new Entry(relation.oid(), relation.schemaOid(), relation.name(), kind, columns, relation);
    }

    private static List<Column> keyColumns(Table table, Index index) {
        List<Column> columns = new ArrayList<>();
        for (Index.Key key : index.keys()) {
            Column column = table.columns().get(key.column());
            columns.add(Column.of(column.name(), column.type(), column.typmod()));
        }
        return columns;
    }

    private static Column required(String name, Type type) {
        return Column.of(name, type, Type.NO_TYPMOD).withNotNull(new Column.NotNull(0, name));
    }
}
