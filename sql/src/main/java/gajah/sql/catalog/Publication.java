package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which changes logical replication sends: those of all tables, or of its {@link PublicationMember}s.
 *
 * @param viaRoot whether a partition's changes go out as those of the highest published table above it
 * @param generatedColumns whether stored generated columns are sent where no column list decides
 */
public record Publication(
        int oid,
        String name,
        boolean allTables,
        boolean inserts,
        boolean updates,
        boolean deletes,
        boolean truncates,
        boolean viaRoot,
        boolean generatedColumns)
        implements CatalogObject {

    /** Whether decoding sees its changes. The tables that hold large objects are the system's own. */
    public static boolean isDecoded(Table table) {
        return table.logged() && table.schemaOid() != Schema.PG_CATALOG_OID;
    }

    public static boolean canPublish(Table table) {
        return isDecoded(table) && !table.isMaterializedView();
    }

    /** Null unless the table is a partition. */
    public static @Nullable Table partitionParent(Catalog catalog, Table table) {
        return table.partitionBound() == null
                ? null
                : catalog.table(table.lineage().parentOids().getFirst());
    }

    /** The table in whose name and shape this one's changes go out; null if they do not. */
    public @Nullable Table publishedAs(Catalog catalog, Table table) {
        Table highest = null;
        for (Table level = table; level != null; level = partitionParent(catalog, level)) {
            if (includesWhole(catalog, level) || catalog.publicationMember(oid, level.oid()) != null) {
                highest = level;
            }
        }
        if (highest == null || !canPublish(table)) {
            return null;
        }
        return viaRoot ? highest : table.partitionKey() == null ? table : null;
    }

    private boolean includesWhole(Catalog catalog, Table table) {
        return allTables || catalog.publicationMember(oid, table.schemaOid()) != null;
    }

    /** For a table that is published as itself. Null if all its rows are sent. */
    public @Nullable PublicationMember filtering(Catalog catalog, Table table) {
        PublicationMember member = catalog.publicationMember(oid, table.oid());
        return member == null || member.filter() == null || includesWhole(catalog, table) ? null : member;
    }

    public boolean hasColumnList(Catalog catalog, Table table) {
        return catalog.publicationMember(oid, table.oid()) instanceof PublicationMember member
                && !member.columns().isEmpty();
    }

    /** The positions of the columns that are sent, for a table that is published as itself. */
    public List<Integer> columns(Catalog catalog, Table table) {
        if (catalog.publicationMember(oid, table.oid()) instanceof PublicationMember member
                && !member.columns().isEmpty()) {
            return member.columns();
        }
        List<Integer> positions = new ArrayList<>();
        for (int position = 0; position < table.columns().size(); position++) {
            Column column = table.columns().get(position);
            if (!column.dropped() && sendsUnlisted(column)) {
                positions.add(position);
            }
        }
        return positions;
    }

    private boolean sendsUnlisted(Column column) {
        return !column.isGenerated() || (generatedColumns && column.generation() == Column.Generation.STORED);
    }

    public List<PublicationMember> members(Catalog catalog) {
        List<PublicationMember> members = new ArrayList<>();
        for (CatalogObject dependent : catalog.dependents(oid)) {
            if (dependent instanceof PublicationMember member) {
                members.add(member);
            }
        }
        return members;
    }

    public Publication withName(String newName) {
        return new Publication(
                oid, newName, allTables, inserts, updates, deletes, truncates, viaRoot, generatedColumns);
    }
}
