/**
 * Row versions in slotted pages: visibility, updates, row locks, pruning and vacuum. Payloads are opaque.
 *
 * <ul>
 *   <li>Index entries, and links from outside a chain, lead only to a chain's root. Only vacuum frees a root's slot,
 *       after both are gone. The rest of a chain is on the root's page.
 *   <li>A version keeps its address, and is not pruned, while a registered snapshot sees it or it has no committed
 *       deleter. From it the links lead to the row's newest version, or show that the row was deleted.
 *   <li>Two heap pages are latched in ascending order. Status pages may be read under a heap latch. No index is
 *       touched and no transaction is awaited under one.
 *   <li>An optimistic reader validates a stamp before it looks up that stamp's status.
 *   <li>Doing and redoing a change call the same method of {@code HeapPage} or {@code PageEdits}.
 * </ul>
 */
package gajah.storage.heap;
