/**
 * The redo log: appends, group commit, retention and reading. Knows pages only as numbers.
 *
 * <ul>
 *   <li>Commits are published in log order, and a synchronous one only once it is flushed.
 *   <li>A flush publishes nothing and takes no latch, so it may be asked for under any.
 *   <li>After a failed write or sync nothing more is written or acknowledged: what the disk holds is unknown.
 *   <li>Locks are taken in this order: publishing, holds, appending, I/O, segment names.
 * </ul>
 */
package gajah.storage.wal;
