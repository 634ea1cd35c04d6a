/**
 * Analyzed expressions and statements, as immutable data that sessions share.
 *
 * <ul>
 *   <li>Every conversion is explicit in the tree: a node's operands already have the types that it needs.
 *   <li>Sources, selects, common tables and bound values draw their ids from one counter per statement.
 * </ul>
 */
package gajah.sql.query;
