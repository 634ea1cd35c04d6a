package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;

/** Which changes logical replication sends: those of all tables, or of the listed tables and schemas. */
public record Publication(
        int oid,
        String name,
        boolean allTables,
        List<Integer> tableOids,
        List<Integer> schemaOids,
        boolean inserts,
        boolean updates,
        boolean deletes,
        boolean truncates)
        implements CatalogObject {
    /** A partition is published with any table above it. */
    public boolean includes(Catalog catalog, Table table) {
        return table.logged()
                && !table.isMaterializedView()
                && table.partitionKey() == null
                && (allTables || lists(catalog, table));
    }

    private boolean lists(Catalog catalog, Table table) {
        return tableOids.contains(table.oid())
                || schemaOids.contains(table.schemaOid())
                || (table.partitionBound() != null
                        && catalog.table(table.lineage().parentOids().getFirst()) instanceof Table parent
                        && lists(catalog, parent));
    }

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(tableOids);
        references.addAll(schemaOids);
        return references;
    }

    public Publication withName(String newName) {
        return new Publication(oid, newName, allTables, tableOids, schemaOids, inserts, updates, deletes, truncates);
    }

    public Publication withMembers(List<Integer> tables, List<Integer> schemas) {
        return new Publication(
                oid, name, allTables, List.copyOf(tables), List.copyOf(schemas), inserts, updates, deletes, truncates);
    }

    /** This publication without the table or schema. */
    public Publication without(int memberOid) {
        List<Integer> tables = new ArrayList<>(tableOids);
        List<Integer> schemas = new ArrayList<>(schemaOids);
        tables.remove(Integer.valueOf(memberOid));
        schemas.remove(Integer.valueOf(memberOid));
        return withMembers(tables, schemas);
    }
}
