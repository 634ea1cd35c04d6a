package gajah.storage.serializable;

import gajah.storage.lock.LockOwner;

/**
 * A predicate lock, for listings.
 *
 * @param relationId a table, or the index of which a span of keys was read
 * @param address the row version, or 0
 */
public record ReadMark(LockOwner owner, int relationId, long address, boolean ofKeys) {}
