package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or a schema in a publication.
 *
 * @param columns the ascending positions of a column list; empty if there is none
 * @param filter a row filter, over the table as {@link #anonymous} gives it, so that no rename can break it
 */
public record PublicationMember(
        int oid,
        int publicationOid,
        int subjectOid,
        List<Integer> columns,
        @Nullable StoredExpression filter) implements CatalogObject {

    /** The memberships of a table. */
    public static List<PublicationMember> of(Catalog catalog, Table table) {
        List<PublicationMember> members = new ArrayList<>();
        for (Publication publication : catalog.publications()) {
            if (catalog.publicationMember(publication.oid(), table.oid()) instanceof PublicationMember member) {
                members.add(member);
            }
        }
        return members;
    }

    /** The table with its columns named by position. */
    public static Table anonymous(Table table) {
        List<Column> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            columns.add(column.withName("c" + columns.size()));
        }
        return table.withColumns(columns).withName(table.schemaOid(), "published");
    }

    @Override
    public String name() {
        return Integer.toString(publicationOid);
    }

    @Override
    public List<Integer> references() {
        return List.of(publicationOid, subjectOid);
    }

    public boolean usesColumn(int position) {
        return columns.contains(position) || (filter != null && filter.columns().contains(position));
    }
}
