/**
 * Opens the engine, and runs each client's statements inside PostgreSQL's transaction rules.
 *
 * <ul>
 *   <li>A session is driven by one thread at a time, but nothing in it belongs to a thread.
 *   <li>After any exception the driver calls {@code Session.fail}, which rolls back and gives the error to report.
 *   <li>A plan runs only after its locks are taken and its lookups are checked, and takes its snapshot last.
 * </ul>
 */
package gajah.sql.session;
