/**
 * Version 3.0 of PostgreSQL's protocol, as a state machine over two buffers.
 *
 * <ul>
 *   <li>It does no I/O: it yields when its input is empty or its output is full, and any thread may resume it.
 *   <li>Memory follows the bytes that have arrived, never the length that a message claims.
 *   <li>A malformed message ends its own connection, and nothing else.
 * </ul>
 */
package gajah.server.wire;
