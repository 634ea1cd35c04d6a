package gajah.sql.table;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Table;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses an update or a delete whose row a subscriber could not find, or a row filter could not judge. */
public final class ReplicaIdentities {
    private ReplicaIdentities() {}

    /** For a table that holds rows. */
    public static void require(Catalog catalog, Table table, RowChange.Kind kind) {
        List<Publication> publications = catalog.publications();
        if (publications.isEmpty()) {
            return;
        }
        boolean updates = kind == RowChange.Kind.UPDATE;
        String cannot = (updates ? "cannot update" : "cannot delete from") + " table \"" + table.name() + "\"";
        boolean published = false;
        for (Publication publication : publications) {
            if ((updates ? publication.updates() : publication.deletes())
                    && publication.publishedAs(catalog, table) instanceof Table as) {
                published = true;
                String problem = problem(catalog, publication, table, as);
                if (problem != null) {
                    throw new DatabaseException(SqlState.INVALID_COLUMN_REFERENCE, cannot).detail(problem);
                }
            }
        }
        if (!published || isFull(table) || table.identityIndex() != null) {
            return;
        }
        throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        cannot + " because it does not have a replica identity and publishes "
                                + (updates ? "updates" : "deletes"))
                .hint("Give the table a primary key, or set its REPLICA IDENTITY with ALTER TABLE.");
    }

    private static @Nullable String problem(Catalog catalog, Publication publication, Table table, Table as) {
        if (catalog.publicationMember(publication.oid(), as.oid()) instanceof PublicationMember member
                && member.filter() != null) {
            for (int position : member.filter().columns()) {
                if (!identifies(table, as.columns().get(position))) {
                    return "The publication's row filter reads a column that is not in the replica identity.";
                }
            }
        }
        boolean listed = publication.hasColumnList(catalog, as);
        List<Integer> sent = publication.columns(catalog, as);
        for (int position = 0; position < as.columns().size(); position++) {
            Column column = as.columns().get(position);
            if (!column.dropped()
                    && identifies(table, column)
                    && (!sent.contains(position) || (listed && isFull(table)))) {
                return listed
                        ? "The publication's column list does not cover the replica identity."
                        : "The replica identity has a generated column that is not published.";
            }
        }
        return null;
    }

    private static boolean isFull(Table table) {
        return table.replicaIdentity() == Table.ReplicaIdentity.FULL;
    }

    /** The column may be an ancestor's, so it is found by name. */
    public static boolean identifies(Table table, Column column) {
        Index key = table.identityIndex();
        return isFull(table) || (key != null && key.covers(table.columnPosition(column.name())));
    }
}
