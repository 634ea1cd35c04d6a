/**
 * What a write sets off: triggers, foreign key checks and actions, and the checks of deferrable unique constraints.
 *
 * <ul>
 *   <li>Each is a {@link gajah.sql.integrity.Reaction}. It notes an event while a row is written, and acts on it when
 *       the statement ends or, if it is deferred, at commit. A row's events run in the order of PostgreSQL's names.
 *   <li>An event carries the values that it needs, because a transaction's own replaced versions may be pruned.
 *   <li>Queues and transition tables go to a file past {@code work_mem}.
 *   <li>A referencing row's writer holds a key-share lock on the referenced row. So whoever removes a key has waited
 *       for all who used it, and finds their rows with the newest snapshot, at every isolation level.
 *   <li>The events of a foreign key's action join those of the statement that caused it, so cascades do not recurse.
 * </ul>
 */
package gajah.sql.integrity;
