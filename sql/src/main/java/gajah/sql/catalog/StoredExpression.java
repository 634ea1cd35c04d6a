package gajah.sql.catalog;

import java.util.List;

/**
 * A default or a check.
 *
 * @param sql the expression with qualified names
 * @param columns the positions of the table's columns that it reads
 * @param references the OIDs of the routines and relations that it names
 */
public record StoredExpression(String sql, List<Integer> columns, List<Integer> references) {}
