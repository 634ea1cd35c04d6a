/**
 * TCP. The {@code Dispatcher} gives ready connections their turns on as few threads as keep up, so many clients cost no
 * more than a few. A turn that waits (for a lock, the disk or its client) or runs long keeps its thread, and another
 * takes over. A commit does not wait: its turn ends, and the next one follows the flush.
 *
 * <ul>
 *   <li>One thread at a time serves a connection, one polls, and one flushes the gathered commits.
 *   <li>Some thread is always polling, on its way, or in a task that the watchdog will relieve it of.
 *   <li>Nothing is allocated under the dispatcher's monitor, so a statement that exhausts the heap cannot corrupt it.
 * </ul>
 */
package gajah.server.listener;
