package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The catalogs of publications. A publication has neither row filters nor column lists. */
public final class PublicationViews {
    private PublicationViews() {}

    @SystemView("pg_publication(oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool,"
            + " pubupdate bool, pubdelete bool, pubtruncate bool, pubviaroot bool, pubgencols char) #6104")
    public static RowSource publications(Context context) {
        Rows rows = new Rows();
        for (Publication each : context.catalog().all(Publication.class)) {
            rows.add(
                    each.oid(),
                    each.name(),
                    Role.SUPERUSER_OID,
                    each.allTables(),
                    each.inserts(),
                    each.updates(),
                    each.deletes(),
                    each.truncates(),
                    false,
                    'n');
        }
        return rows;
    }

    /** A membership has no OID of its own, so the rows are numbered. */
    @SystemView("pg_publication_rel(oid oid, prpubid oid, prrelid oid, prqual pg_node_tree, prattrs int2vector) #6106")
    public static RowSource tableMembers(Context context) {
        return members(context, "pg_publication_rel", Publication::tableOids);
    }

    @SystemView("pg_publication_namespace(oid oid, pnpubid oid, pnnspid oid) #6237")
    public static RowSource schemaMembers(Context context) {
        return members(context, "pg_publication_namespace", Publication::schemaOids);
    }

    private static RowSource members(Context context, String name, Function<Publication, List<Integer>> members) {
        return ViewRows.cached(context, name, rows -> {
            int oid = Catalog.FIRST_USER_OID;
            for (Publication publication : context.catalog().all(Publication.class)) {
                for (int member : members.apply(publication)) {
                    rows.add(oid++, publication.oid(), member);
                }
            }
        });
    }

    @SystemView("pg_publication_tables(pubname name, schemaname name, tablename name, attnames name[],"
            + " rowfilter text) #12068")
    public static RowSource tables(Context context) {
        Catalog catalog = context.catalog();
        return ViewRows.cached(context, "pg_publication_tables", rows -> {
            for (Publication publication : catalog.all(Publication.class)) {
                for (Table table : published(catalog, publication)) {
                    List<String> names = sentColumns(table).stream()
                            .map(position -> table.columns().get(position).name())
                            .toList();
                    rows.add(
                            publication.name(),
                            catalog.schemaName(table.schemaOid()),
                            table.name(),
                            ViewRows.array(Types.NAME, names));
                }
            }
        });
    }

    @Builtin(
            value =
                    "pg_get_publication_tables(variadic pubname text[]) -> table(pubid oid, relid oid, attrs int2vector, qual pg_node_tree) #6119",
            volatility = Volatility.STABLE)
    public static RowSource tablesOf(Context context, ArrayValue names) {
        Rows rows = new Rows();
        for (int i = 0; i < names.size(); i++) {
            String name = names.boxed(i) instanceof byte[] text ? Utf8.decode(text) : "";
            Publication publication = context.catalog().publication(name);
            if (publication == null) {
                throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "publication \"" + name + "\" does not exist");
            }
            for (Table table : published(context.catalog(), publication)) {
                rows.add(
                        publication.oid(),
                        table.oid(),
                        ViewRows.vector(Types.INT2, ViewRows.numbers(sentColumns(table))),
                        null);
            }
        }
        return rows;
    }

    @Builtin(value = "pg_relation_is_publishable(regclass) #6121", volatility = Volatility.STABLE)
    public static @Nullable Boolean isPublishable(Context context, int oid) {
        RelationEntry entry = RelationEntry.find(context, oid);
        return entry == null ? null : entry.relation() instanceof Table table && canPublish(context.catalog(), table);
    }

    @Builtin(value = "pg_get_replica_identity_index(regclass) -> regclass #6120", volatility = Volatility.STABLE)
    public static @Nullable Integer identityIndex(Context context, int oid) {
        Table table = context.catalog().table(oid);
        Index index = table == null ? null : table.identityIndex();
        return index == null ? null : index.oid();
    }

    private static boolean canPublish(Catalog catalog, Table table) {
        return table.logged() && !table.isMaterializedView() && !catalog.isTemporary(table.schemaOid());
    }

    private static List<Table> published(Catalog catalog, Publication publication) {
        return catalog.all(Table.class).stream()
                .filter(table -> canPublish(catalog, table) && publication.includes(catalog, table))
                .toList();
    }

    private static List<Integer> sentColumns(Table table) {
        List<Column> columns = table.columns();
        return IntStream.range(0, columns.size())
                .filter(n -> !columns.get(n).dropped() && !columns.get(n).isGenerated())
                .boxed()
                .toList();
    }
}
