/**
 * Runs the statements that have no plan: DDL, COPY, VACUUM, SET and the like.
 *
 * <ul>
 *   <li>A command locks what it changes, what it depends on and the names that it creates, and looks at the catalog
 *       again after each lock. So two committed transactions never leave objects that clash or dangle.
 *   <li>Whatever parses but is not built is refused with 0A000 before anything is changed.
 * </ul>
 */
package gajah.sql.command;
