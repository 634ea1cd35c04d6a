/**
 * Caches the pages of all files in one pool of frames. Knows nothing of rows or transactions.
 *
 * <ul>
 *   <li>An optimistic reader takes no pin. It writes to a frame only to renew a usage count that the clock has worn
 *       down, and trusts nothing that it read until the frame's stamp validates.
 *   <li>A page reaches its file only once the log is flushed through the page's LSN, and from a copy, so that nobody
 *       waits for the write.
 *   <li>A page is dirty before its record is appended, so a checkpoint that begins after the record writes the page.
 *   <li>After a checkpoint begins, the first record for a page rebuilds it whole, which mends a torn write.
 *   <li>Eviction waits for no latch, and a frame keeps its page while someone waits for its latch. So the pool adds
 *       no edge to the callers' latch order.
 * </ul>
 */
package gajah.storage.buffer;
