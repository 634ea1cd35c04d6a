package gajah.sql.catalog;

import java.util.List;

/**
 * The text of COMMENT ON.
 *
 * @param holderOid the catalog object that the subject is, or is a part of, and that the comment is dropped with
 * @param subjectOid that object, or its index, constraint or trigger
 * @param column for a comment on a column, its number from 1; else 0
 */
public record Comment(int oid, int holderOid, int subjectOid, int column, String text) implements CatalogObject {
    @Override
    public String name() {
        return Integer.toString(column);
    }

    @Override
    public List<Integer> references() {
        return List.of(holderOid);
    }
}
