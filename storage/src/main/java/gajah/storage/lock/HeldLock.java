package gajah.storage.lock;

/** A lock of a transaction, apart from its owner. */
public record HeldLock(LockSpace space, long key, LockMode mode) {}
