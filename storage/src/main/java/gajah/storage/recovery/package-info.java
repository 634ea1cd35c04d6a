/**
 * Checkpoints, and the way back from a crash.
 *
 * <ul>
 *   <li>The control file is replaced only once every change before its redo point is in synced files, and the log is
 *       flushed through all that its saved state reflects.
 *   <li>Recovery may itself crash at any point: it changes nothing that the next attempt needs.
 *   <li>No log is removed between an open and the first checkpoint that follows a write or is asked for, so that
 *       holds can be taken again.
 * </ul>
 */
package gajah.storage.recovery;
