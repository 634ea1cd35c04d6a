/**
 * Defines and alters tables, indexes, views and sequences, and what hangs on them: constraints, triggers, rules,
 * partitions and statistics objects.
 *
 * <ul>
 *   <li>A definition is changed in a {@link gajah.sql.command.relation.TableEditor}; whoever uses one sees to it that
 *       the rows agree.
 *   <li>A change that rewrites rows writes them to new files, so that a rollback has only to drop those.
 * </ul>
 */
package gajah.sql.command.relation;
