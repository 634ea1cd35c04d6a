/**
 * Replication slots: named, durable resume points.
 *
 * <ul>
 *   <li>A slot holds the WAL from its restart position, and moves that hold only after its file is durable.
 *   <li>One session uses a slot at a time.
 * </ul>
 */
package gajah.decoding.slot;
