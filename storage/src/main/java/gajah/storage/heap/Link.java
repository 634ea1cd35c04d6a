package gajah.storage.heap;

/** The first word of a version, and all of a stub: the next version's address in 48 bits, then flags. */
final class Link {
    /** No index entry leads here; the version is reached from its chain's root. */
    static final int HEAP_ONLY = 1;

    /** The chain's root came from an update, so an older chain may lead to it. */
    static final int CONTINUES_ROW = 2;

    /** The next version is in the same chain. */
    static final int NEXT_IN_CHAIN = 4;

    /** The row was deleted or its key changed, between this version and the next. */
    static final int KEY_CHANGED = 8;

    /** The row went on in another heap. Only waiters care, and none outlives a crash, so it is not logged. */
    static final int MOVED_AWAY = 16;

    /** The link of a deleted row. */
    static final long ROW_ENDED = of(RowAddress.NONE, KEY_CHANGED);

    private static final int ADDRESS_BITS = 48;
    private static final long OWN_FLAGS = of(RowAddress.NONE, HEAP_ONLY | CONTINUES_ROW);

    private Link() {}

    static long of(long next, int flags) {
        return next | (long) flags << ADDRESS_BITS;
    }

    static long next(long link) {
        return link & (1L << ADDRESS_BITS) - 1;
    }

    static int flags(long link) {
        return (int) (link >>> ADDRESS_BITS);
    }

    static boolean has(long link, int flag) {
        return (flags(link) & flag) != 0;
    }

    /** Keeps what the link says of its own version, and takes what the other says of the next. */
    static long redirected(long link, long other) {
        return (link & OWN_FLAGS) | (other & ~OWN_FLAGS);
    }
}
