/**
 * Counts what sessions do to tables and indexes, for the statistics views. A clean shutdown saves them.
 *
 * <ul>
 *   <li>Each session has counters of its own, so no row makes a write that another session shares.
 *   <li>A reader adds up those of all sessions, and may be a moment behind each.
 *   <li>Work counts whether or not its transaction commits.
 * </ul>
 */
package gajah.sql.usage;
