package gajah.sql.command;

import gajah.sql.analyze.RowFilters;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.relation.Family;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Changes which tables and schemas one publication has. The caller has locked it. */
final class PublicationMembers {
    private final Context context;
    private final Names names;
    private final Publication publication;

    /** The tables that the statement names, with their heirs, by OID. */
    private final Map<Integer, Definition.PublishedTable> tables = new LinkedHashMap<>();

    private final Set<Integer> schemas = new LinkedHashSet<>();

    PublicationMembers(
            Context context,
            Publication publication,
            List<Definition.PublishedTable> written,
            List<String> schemaNames) {
        this.context = context;
        this.names = new Names(context);
        this.publication = publication;
        schemaNames.forEach(name -> schemas.add(lockSchema(name).oid()));
        written.forEach(this::lockTables);
    }

    private Schema lockSchema(String written) {
        String name = written.equals(Definition.CURRENT_SCHEMA) ? currentSchema() : written;
        Schema schema = names.findAndLockSchema(name, LockMode.ACCESS_SHARE);
        if (schema == null) {
            throw Errors.missingSchema(name);
        }
        return schema;
    }

    private String currentSchema() {
        for (String name : context.settings().writtenSearchPath()) {
            if (context.catalog().schema(name) != null) {
                return name;
            }
        }
        throw new DatabaseException(SqlState.INVALID_SCHEMA_NAME, "no schema has been selected for CURRENT_SCHEMA");
    }

    private void lockTables(Definition.PublishedTable written) {
        QualifiedName name = written.table().name();
        if (names.systemView(name) != null) {
            throw DataErrors.invalidParameter("cannot add relation " + Errors.quote(name.name()) + " to publication")
                    .detail("System catalogs cannot be published.");
        }
        names.requireUsage(name);
        Relation relation = names.lockRelation(name, LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (relation instanceof TableIndex) {
            throw Errors.isNot(relation.name(), "a table");
        }
        note(relation.oid(), written);
        if (relation instanceof Table table && !written.table().only() && table.partitionKey() == null) {
            Family.lockDescendants(context, table, LockMode.SHARE_UPDATE_EXCLUSIVE)
                    .forEach(oid -> note(oid, written));
        }
    }

    private void note(int oid, Definition.PublishedTable written) {
        Definition.PublishedTable earlier = tables.putIfAbsent(oid, written);
        if (earlier != null && (narrows(earlier) || narrows(written))) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT,
                    "conflicting or redundant "
                            + (earlier.where() != null || written.where() != null ? "WHERE clauses" : "column lists")
                            + " for table " + Errors.quote(object(oid).name()));
        }
    }

    private static boolean narrows(Definition.PublishedTable written) {
        return written.where() != null || !written.columns().isEmpty();
    }

    private CatalogObject object(int oid) {
        return Objects.requireNonNull(context.catalog().object(oid));
    }

    void add() {
        add(List.of());
    }

    /** A table that was a member as it is now needs no rights on it. */
    private void add(List<PublicationMember> former) {
        if (!schemas.isEmpty()) {
            context.access().requireSuperuser("publish the tables of a schema");
        }
        tables.forEach((oid, written) -> {
            PublicationMember member = tableMember(oid, written);
            if (former.stream()
                    .noneMatch(old -> old.subjectOid() == oid
                            && old.columns().equals(member.columns())
                            && Objects.equals(old.filter(), member.filter()))) {
                context.access().requireOwner(object(oid));
            }
            put(member);
        });
        for (int oid : schemas) {
            Schema schema = (Schema) object(oid);
            if (oid == Schema.PG_CATALOG_OID || schema.isTemporary()) {
                throw DataErrors.invalidParameter(
                                "cannot add schema " + Errors.quote(schema.name()) + " to publication")
                        .detail("System and temporary schemas cannot be published.");
            }
            put(new PublicationMember(names.newOid(), publication.oid(), oid, List.of(), null));
        }
        check(context, publication);
    }

    private void put(PublicationMember member) {
        if (context.catalog().publicationMember(publication.oid(), member.subjectOid()) != null) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT,
                    subject(member.subjectOid()) + " is already member of publication "
                            + Errors.quote(publication.name()));
        }
        // Unlike the objects that are put, it has no owner of its own.
        context.sessionCatalog().change(new Difference.Put(context.databaseOid(), member));
    }

    private String subject(int oid) {
        return (object(oid) instanceof Schema ? "schema " : "relation ")
                + Errors.quote(object(oid).name());
    }

    private PublicationMember tableMember(int oid, Definition.PublishedTable written) {
        if (!(object(oid) instanceof Table table) || !Publication.canPublish(table)) {
            throw DataErrors.invalidParameter("cannot add " + subject(oid) + " to publication")
                    .detail("Only tables that are logged can be published.");
        }
        return new PublicationMember(
                names.newOid(),
                publication.oid(),
                oid,
                positions(table, written.columns()),
                written.where() == null
                        ? null
                        : RowFilters.store(context, written.where().expression(), table));
    }

    private static List<Integer> positions(Table table, List<Identifier> columns) {
        Set<Integer> positions = new TreeSet<>();
        for (Identifier column : columns) {
            String name = column.name();
            int position = table.columnPosition(name);
            boolean system = ColumnRules.isSystemColumn(name);
            if (position < 0 && !system) {
                throw Errors.missingColumn(table, name);
            }
            if (system || table.columns().get(position).generation() == Column.Generation.VIRTUAL) {
                throw new DatabaseException(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "cannot use " + (system ? "system" : "virtual generated") + " column " + Errors.quote(name)
                                + " in publication column list");
            }
            if (!positions.add(position)) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_OBJECT,
                        "duplicate column " + Errors.quote(name) + " in publication column list");
            }
        }
        return List.copyOf(positions);
    }

    void set() {
        List<PublicationMember> former = publication.members(context.catalog());
        former.forEach(this::remove);
        add(former);
    }

    void drop() {
        if (tables.values().stream().anyMatch(PublicationMembers::narrows)) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    "cannot use a WHERE clause or a column list when removing a table from a publication");
        }
        for (int oid : Stream.concat(tables.keySet().stream(), schemas.stream()).toList()) {
            PublicationMember member = context.catalog().publicationMember(publication.oid(), oid);
            if (member == null) {
                throw new DatabaseException(
                        SqlState.UNDEFINED_OBJECT, subject(oid) + " is not part of the publication");
            }
            remove(member);
        }
    }

    private void remove(PublicationMember member) {
        if (names.lock(member.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            context.sessionCatalog().remove(member.oid());
        }
    }

    /** Fails if a row filter or a column list would be ignored. */
    static void check(Context context, Publication publication) {
        Catalog catalog = context.catalog();
        List<PublicationMember> members = publication.members(catalog);
        boolean hasSchemas = hasSchemas(catalog, publication);
        for (PublicationMember member : members) {
            boolean listed = !member.columns().isEmpty();
            if ((listed || member.filter() != null) && catalog.table(member.subjectOid()) instanceof Table table) {
                DatabaseException refusal = DataErrors.invalidParameter(
                        "cannot use " + (listed ? "column list" : "WHERE clause") + " for relation "
                                + Errors.quote(table.name()) + " in publication " + Errors.quote(publication.name()));
                if (table.partitionKey() != null && !publication.viaRoot()) {
                    throw refusal.detail(
                            "A partitioned table can have one only while publish_via_partition_root is on.");
                }
                if (listed && hasSchemas) {
                    throw refusal.detail("A publication cannot have both column lists and TABLES IN SCHEMA.");
                }
            }
        }
    }

    static boolean hasSchemas(Catalog catalog, Publication publication) {
        return publication.members(catalog).stream()
                .anyMatch(member -> catalog.object(member.subjectOid()) instanceof Schema);
    }
}
