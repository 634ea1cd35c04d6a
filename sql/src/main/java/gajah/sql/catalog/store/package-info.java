/**
 * Keeps the catalogs of a data directory: the committed ones, each session's own differences, and the state that is
 * about them but not transactional (sequence values, column statistics and who is connected).
 *
 * <ul>
 *   <li>Commits are applied in WAL order, just before they become visible, and in the same order in recovery.
 *   <li>An OID is never handed out twice, not even after a crash.
 * </ul>
 */
package gajah.sql.catalog.store;
