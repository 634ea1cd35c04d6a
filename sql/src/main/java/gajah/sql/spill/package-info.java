/**
 * Sorts, hashes and buffers byte records in bounded memory. Knows nothing of plans.
 *
 * <ul>
 *   <li>A record is {@code int keyLength, int payloadLength, key, payload}, in memory and in files alike.
 *   <li>Each structure stays within its own limit, and all of them together within the engine's {@link
 *       gajah.sql.spill.MemoryBudget}. A small allowance is never refused, so work always advances.
 *   <li>Everything here is for one thread. Closing frees files and memory, and leaves the object ready for reuse.
 * </ul>
 */
package gajah.sql.spill;
