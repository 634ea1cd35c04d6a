/**
 * What an inverted index holds for a value of each type, and which terms a condition searches for. Knows no pages.
 *
 * <ul>
 *   <li>A search may find rows that do not match, which are then checked, but never misses one that does.
 *   <li>Terms are stored, so a scheme's terms for a value never change.
 * </ul>
 */
package gajah.sql.table.term;
