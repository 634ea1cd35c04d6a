/**
 * All I/O, behind one interface: on disk or in memory.
 *
 * <ul>
 *   <li>Nothing is durable until its file is synced, and no name until its directory is.
 *   <li>An interrupt fails no call and closes no file; the thread keeps its interrupt status.
 * </ul>
 */
package gajah.storage.file;
