/**
 * Transaction ids, their outcomes, subtransaction levels and snapshots. Knows nothing of rows.
 *
 * <ul>
 *   <li>A transaction is running until the newest snapshot says otherwise; only then does its status page count. One
 *       that has ended and is not marked committed is aborted, which covers those that a crash cut off.
 *   <li>Snapshots are immutable, hold top-level ids only, and each sees all that an earlier one sees.
 *   <li>A snapshot that has lost its last user can never be used again, so pruning may ignore it.
 *   <li>A subtransaction's id is greater than its top level's and than all that the transaction took before.
 *   <li>No page is latched and no log is written under the lock of the open transactions.
 * </ul>
 */
package gajah.storage.transaction;
