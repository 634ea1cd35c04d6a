/**
 * Lets idle cores take part in one statement's scan of a large table.
 *
 * <ul>
 *   <li>No thread outlives the call that started it, and the session does nothing else meanwhile.
 *   <li>Pages are handed out in order, so callers can give the very result, or error, that one thread would.
 * </ul>
 */
@NullMarked
package gajah.sql.parallel;

import org.jspecify.annotations.NullMarked;
