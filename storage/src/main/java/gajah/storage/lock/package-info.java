/**
 * Blocking between sessions: table and advisory locks, waits for other transactions, and deadlock detection. Knows
 * nothing of transactions or rows.
 *
 * <ul>
 *   <li>A weak relation lock writes only its owner's memory. The owner publishes the mode and then reads a count of
 *       strong requests; a strong request raises the count and then reads every owner. So one sees the other.
 *   <li>All other grants and all queues are guarded by the {@link gajah.storage.lock.LockManager}'s monitor.
 *   <li>A session waits for another transaction by waiting on its owner, so writers register nothing.
 *   <li>Nothing belongs to a thread: any thread may drive an owner, one at a time.
 * </ul>
 */
package gajah.storage.lock;
