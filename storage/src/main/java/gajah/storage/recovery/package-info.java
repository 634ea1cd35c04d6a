/**
 * Checkpoints, and the replay that starts from the newest one.
 *
 * <ul>
 *   <li>The control file names a checkpoint only once every change before its redo point is in the synced files.
 *   <li>Recovery changes nothing that a second recovery, after a crash in the first, would need.
 * </ul>
 */
package gajah.storage.recovery;
