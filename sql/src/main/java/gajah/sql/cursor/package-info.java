/**
 * Queries that stay open between statements: those of DECLARE, and the cursors and loops of PL/pgSQL.
 *
 * <ul>
 *   <li>Rows are made on demand. They are kept, spilling past {@code work_mem}, only if the cursor may scroll back.
 *   <li>A cursor that outlives its transaction has read all its rows by the time that the transaction ends.
 * </ul>
 */
package gajah.sql.cursor;
