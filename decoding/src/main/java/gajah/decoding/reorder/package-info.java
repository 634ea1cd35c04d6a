/**
 * Reads the WAL and hands each transaction's changes to a plugin, in commit order.
 *
 * <ul>
 *   <li>A transaction is one queue of records, however many subtransactions wrote them. A rollback cuts its tail.
 *   <li>The queue's older part may be evicted: then only its positions are kept, and the WAL is read again.
 *   <li>A transaction that is known to have aborted is stepped over by its records' headers.
 *   <li>A change is decoded with the commits before it and its own transaction's earlier DDL, so it reads the same
 *       every time.
 * </ul>
 */
package gajah.decoding.reorder;
