/**
 * The built-in functions and relations that look at the session, the catalog or the engine.
 *
 * <p>A relation of {@code pg_catalog} is computed from the session's catalog when it is scanned, with PostgreSQL's
 * columns. Where a column's type does not exist yet, the nearest one stands in: text for regproc and pg_node_tree, and
 * arrays for aclitem[] and the vectors.
 */
package gajah.sql.system;
