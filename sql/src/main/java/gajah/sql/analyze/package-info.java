/**
 * Turns syntax trees into queries: resolves names, picks operators and functions, and makes every conversion explicit,
 * by PostgreSQL's rules.
 *
 * <ul>
 *   <li>A table is locked when its name is resolved, and the name is looked up again after the lock.
 *   <li>Every lookup is recorded, so a result can tell whether it still means the same.
 *   <li>A result refers to no session, and may be shared.
 * </ul>
 */
package gajah.sql.analyze;
