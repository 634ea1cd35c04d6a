/**
 * Turns SQL text into trees. Needs nothing but the text.
 *
 * <ul>
 *   <li>Text that PostgreSQL would not parse gets 42601; what it has and Gajah lacks gets 0A000.
 *   <li>No tree is deeper than a fixed limit, so that later passes may recurse; deeper text gets 54001.
 * </ul>
 */
package gajah.sql.syntax;
