/**
 * B+trees over byte strings. An entry is a key followed by a 6-byte row address, so all entries differ.
 *
 * <ul>
 *   <li>The root is page 0. Pages have no sibling links: a scan reaches the next leaf from the root, by the separator
 *       that bounds the leaf it leaves.
 *   <li>Readers latch nothing. They take a child's stamp and then validate its parent, so every change that narrows a
 *       page's range, or frees the page, latches both.
 *   <li>Inner pages change only under the tree's structure lock, one WAL record for each step, and the tree is whole
 *       after every step. Only that lock's holder has more than one latch.
 *   <li>A page is free if no inner page points to it, so a crash leaks nothing and there is no free list to log.
 *   <li>The rightmost leaf is marked, and never unlinked. Appends go straight to it.
 * </ul>
 */
package gajah.storage.btree;
