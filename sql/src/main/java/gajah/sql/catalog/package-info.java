/**
 * What exists in a data directory: databases and roles, and each database's schemas, tables, views, sequences, types,
 * routines, publications and comments.
 *
 * <ul>
 *   <li>A catalog is immutable. A change makes a new one that shares all that it did not touch.
 *   <li>Every change is a {@link gajah.sql.catalog.Difference}. Whoever makes one holds the locks that keep other
 *       transactions from making a conflicting one, so applying it to a later catalog never fails.
 *   <li>All objects of one catalog hold the same {@code Type} object for a type, so types are compared by identity.
 * </ul>
 */
package gajah.sql.catalog;
