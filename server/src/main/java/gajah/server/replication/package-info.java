/**
 * The logical replication protocol: its commands, and the stream of a slot's changes.
 *
 * <ul>
 *   <li>Nothing here waits for the log or for the client. A stream that has nothing to say asks to be woken.
 *   <li>A keepalive never names a position before all commits up to it have been sent.
 * </ul>
 */
package gajah.server.replication;
