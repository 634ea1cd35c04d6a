package gajah.sql.catalog;

import java.util.List;

/**
 * The query of a view.
 *
 * @param sql with qualified names, and with each star expanded
 * @param references the OIDs of the relations, routines and types that it names
 */
public record StoredQuery(String sql, List<Integer> references, List<ColumnUse> columns) {
    /** A column that the query reads, by its position from 0. */
    public record ColumnUse(int relationOid, int position) {}
}
