/**
 * TCP. Short statements run on an event loop for each core, where many clients cost no more than a few. A connection
 * that waits (for a lock, the disk or its client) or runs long keeps the thread, and another takes over the loop. A
 * lone client that answers quickly is waited for awake.
 *
 * <ul>
 *   <li>One thread at a time serves a connection.
 *   <li>A channel is either registered with its loop and non-blocking, or has a thread of its own and blocks.
 * </ul>
 */
package gajah.server.listener;
