package gajah.storage.transaction;

/** How a row names a writer: an id and two flags in one long. 0 names nobody. */
public final class Stamp {
    public static final long NONE = 0;

    private static final long COMMITTED = 1L << 63;
    private static final long SUBTRANSACTION = 1L << 62;

    private Stamp() {}

    public static long of(long topXid, long ownXid) {
        return ownXid == topXid ? ownXid : ownXid | SUBTRANSACTION;
    }

    public static long id(long stamp) {
        return stamp & SUBTRANSACTION - 1;
    }

    public static boolean isSubtransaction(long stamp) {
        return (stamp & SUBTRANSACTION) != 0;
    }

    /** A hint that saves the status lookup. Its absence says nothing. */
    public static boolean isKnownCommitted(long stamp) {
        return stamp < 0;
    }

    public static long asCommitted(long stamp) {
        return stamp | COMMITTED;
    }
}
