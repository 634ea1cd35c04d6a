/**
 * Configuration parameters, with PostgreSQL's names, units and rules.
 *
 * <ul>
 *   <li>A value is parsed once, when it is set. Reading one is an array load.
 *   <li>A session shares the server's values until it changes one.
 *   <li>A change made in a transaction registers its own undoing, so savepoints that set nothing cost nothing.
 * </ul>
 */
package gajah.sql.setting;
