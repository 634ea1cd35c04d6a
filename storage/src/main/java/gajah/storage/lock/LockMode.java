package gajah.storage.lock;

/** PostgreSQL's table lock modes, weakest first. */
public enum LockMode {
    ACCESS_SHARE("AccessShareLock", 0b1000_0000),
    ROW_SHARE("RowShareLock", 0b1100_0000),
    ROW_EXCLUSIVE("RowExclusiveLock", 0b1111_0000),
    SHARE_UPDATE_EXCLUSIVE("ShareUpdateExclusiveLock", 0b1111_1000),
    SHARE("ShareLock", 0b1110_1100),
    SHARE_ROW_EXCLUSIVE("ShareRowExclusiveLock", 0b1111_1100),
    EXCLUSIVE("ExclusiveLock", 0b1111_1110),
    ACCESS_EXCLUSIVE("AccessExclusiveLock", 0b1111_1111);

    /** The modes that conflict neither with each other nor with themselves. */
    static final int WEAK = 0b0000_0111;

    final int bit = 1 << ordinal();
    final int conflicts;
    private final String label;

    LockMode(String label, int conflicts) {
        this.label = label;
        this.conflicts = conflicts;
    }

    /** The name in pg_locks and in messages. */
    public String label() {
        return label;
    }

    public boolean conflictsWith(LockMode other) {
        return (conflicts & other.bit) != 0;
    }
}
