/**
 * LISTEN and NOTIFY.
 *
 * <ul>
 *   <li>Both take effect at commit. A transaction that has seen another's commit is heard after it.
 *   <li>No lock is held while a notifying transaction commits, so notifiers share their flushes.
 *   <li>A transaction's notifications are stored once, whatever the number of listeners, and only while one of them has
 *       yet to hear them.
 * </ul>
 */
package gajah.sql.notify;
