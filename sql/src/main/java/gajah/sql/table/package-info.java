/**
 * Turns typed rows into heap rows and index entries, and back; and cleans tables in the background.
 *
 * <ul>
 *   <li>A row has the columns that its table had when it was written. Later columns read as their missing value.
 *   <li>An out-of-line value's chunks are inserted before its row, and deleted by the command that lets go of it.
 *       So whoever sees a row version also keeps its chunks, and reads them without a visibility check.
 *   <li>A row is in the heap before its index entries, so that a unique check can always find whom to wait for.
 *   <li>No type sees bytes from an optimistic read before they are validated.
 * </ul>
 */
package gajah.sql.table;
