/**
 * Statements as the user wrote them: immutable records, with no name or type resolved.
 *
 * <ul>
 *   <li>Identifiers are already folded and truncated.
 *   <li>A position counts characters of the parsed text from 1; 0 means that there is none.
 *   <li>A clause that is left out is null, or an empty list.
 * </ul>
 */
package gajah.sql.syntax.tree;
