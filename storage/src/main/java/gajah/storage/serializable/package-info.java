/**
 * Serializable snapshot isolation (Cahill, Röhm and Fekete; Ports and Grittner). An edge leads from a reader to a
 * concurrent writer of what it read. Every cycle has two such edges in a row whose far end commits first, and one
 * transaction of each such structure fails. Knows nothing of pages or snapshots.
 *
 * <ul>
 *   <li>Both reads and writes are noted in memory, and whichever comes second finds the other. No row version is ever
 *       consulted, so pruning keeps nothing for this package, and other isolation levels never call it.
 *   <li>What is noted may grow coarser, to bound memory. That can only add failures.
 *   <li>Edges join transactions that have not committed. Of a committed neighbour one number is kept.
 *   <li>The graph's monitor guards everything. A transaction may read its own footprints without it.
 * </ul>
 */
package gajah.storage.serializable;
