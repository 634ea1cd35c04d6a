/**
 * The built-in functions and relations that look at the session, the catalog or the engine.
 *
 * <ul>
 *   <li>A relation of {@code pg_catalog} or {@code information_schema} is computed from the session's catalog when it
 *       is scanned, with PostgreSQL's columns, types and OIDs. Reading one takes no lock.
 *   <li>Whatever looks at the catalog more than once pins it first, since another session may commit at any moment.
 *   <li>Rows that depend on the catalog alone are kept in the {@link gajah.sql.system.CatalogCache}. Text that depends
 *       on the search path or on other settings is reused only under the same ones.
 *   <li>A function that is given the OID of something that does not exist returns NULL, as PostgreSQL's do, because a
 *       query may call it on a row that another session has just dropped.
 * </ul>
 */
package gajah.sql.system;
