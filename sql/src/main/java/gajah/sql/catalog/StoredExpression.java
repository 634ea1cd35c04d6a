package gajah.sql.catalog;

import java.util.List;

/**
 * A default, a check, or an expression of an index or a trigger.
 *
 * @param sql the expression with qualified names
 * @param columns the positions of the table's columns that it reads
 * @param references the OIDs of the routines, relations and types that it names
 */
public record StoredExpression(String sql, List<Integer> columns, List<Integer> references) {}
