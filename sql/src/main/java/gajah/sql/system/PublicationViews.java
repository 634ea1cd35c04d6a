package gajah.sql.system;

import gajah.sql.analyze.RowFilters;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalogs of publications. */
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
                    context.catalog().ownerOid(each.oid()),
                    each.allTables(),
                    each.inserts(),
                    each.updates(),
                    each.deletes(),
                    each.truncates(),
                    each.viaRoot(),
                    each.generatedColumns() ? 's' : 'n');
        }
        return rows;
    }

    @SystemView("pg_publication_rel(oid oid, prpubid oid, prrelid oid, prqual pg_node_tree, prattrs int2vector) #6106")
    public static RowSource tableMembers(Context context) {
        return ViewRows.cached(context, "pg_publication_rel", rows -> {
            for (PublicationMember member : members(context.catalog(), Table.class)) {
                rows.add(
                        member.oid(),
                        member.publicationOid(),
                        member.subjectOid(),
                        filterTree(member),
                        member.columns().isEmpty() ? null : numbers(member.columns()));
            }
        });
    }

    @SystemView("pg_publication_namespace(oid oid, pnpubid oid, pnnspid oid) #6237")
    public static RowSource schemaMembers(Context context) {
        return ViewRows.cached(context, "pg_publication_namespace", rows -> {
            for (PublicationMember member : members(context.catalog(), Schema.class)) {
                rows.add(member.oid(), member.publicationOid(), member.subjectOid());
            }
        });
    }

    private static List<PublicationMember> members(Catalog catalog, Class<? extends CatalogObject> kind) {
        return catalog.all(PublicationMember.class).stream()
                .filter(member -> kind.isInstance(catalog.object(member.subjectOid())))
                .toList();
    }

    private static @Nullable String filterTree(@Nullable PublicationMember member) {
        return member == null || member.filter() == null ? null : NodeTrees.of(NodeTrees.Kind.ROW_FILTER, member.oid());
    }

    private static ArrayValue numbers(List<Integer> positions) {
        return ViewRows.vector(Types.INT2, ViewRows.numbers(positions));
    }

    @SystemView("pg_publication_tables(pubname name, schemaname name, tablename name, attnames name[],"
            + " rowfilter text) #12068")
    public static RowSource tables(Context context) {
        Catalog catalog = context.catalog();
        Rows rows = new Rows();
        for (Publication publication : catalog.all(Publication.class)) {
            for (Table table : published(catalog, publication)) {
                List<String> names = publication.columns(catalog, table).stream()
                        .map(position -> table.columns().get(position).name())
                        .toList();
                PublicationMember filtering = publication.filtering(catalog, table);
                rows.add(
                        publication.name(),
                        catalog.schemaName(table.schemaOid()),
                        table.name(),
                        ViewRows.array(Types.NAME, names),
                        filtering == null ? null : RowFilters.display(context, filtering, false));
            }
        }
        return rows;
    }

    /** A partition is left out if any of the publications sends its changes as those of a table above it. */
    @Builtin(
            value =
                    "pg_get_publication_tables(variadic pubname text[]) -> table(pubid oid, relid oid, attrs int2vector, qual pg_node_tree) #6119",
            volatility = Volatility.STABLE)
    public static RowSource tablesOf(Context context, ArrayValue names) {
        Catalog catalog = context.catalog();
        List<Publication> publications = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.boxed(i) instanceof byte[] text ? Utf8.decode(text) : "";
            Publication publication = catalog.publication(name);
            if (publication == null) {
                throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "publication \"" + name + "\" does not exist");
            }
            publications.add(publication);
        }
        Rows rows = new Rows();
        for (Publication publication : publications) {
            for (Table table : published(catalog, publication)) {
                if (publications.stream()
                        .noneMatch(other ->
                                other.publishedAs(catalog, table) instanceof Table as && as.oid() != table.oid())) {
                    List<Integer> columns = publication.columns(catalog, table);
                    rows.add(
                            publication.oid(),
                            table.oid(),
                            columns.isEmpty() ? null : numbers(columns),
                            filterTree(publication.filtering(catalog, table)));
                }
            }
        }
        return rows;
    }

    @Builtin(value = "pg_relation_is_publishable(regclass) #6121", volatility = Volatility.STABLE)
    public static @Nullable Boolean isPublishable(Context context, int oid) {
        RelationEntry entry = RelationEntry.find(context, oid);
        return entry == null
                ? null
                : context.catalog().table(oid) instanceof Table table && Publication.canPublish(table);
    }

    @Builtin(value = "pg_get_replica_identity_index(regclass) -> regclass #6120", volatility = Volatility.STABLE)
    public static @Nullable Integer identityIndex(Context context, int oid) {
        Table table = context.catalog().table(oid);
        Index index = table == null ? null : table.identityIndex();
        return index == null ? null : index.oid();
    }

    private static List<Table> published(Catalog catalog, Publication publication) {
        return catalog.all(Table.class).stream()
                .filter(table -> publication.publishedAs(catalog, table) instanceof Table as && as.oid() == table.oid())
                .toList();
    }
}
