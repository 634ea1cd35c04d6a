package gajah.decoding.output;

import gajah.decoding.wal.Origin;

/** The top-level transaction whose changes a plugin is being given. The decoder fills it in and reuses it. */
public class SourceTransaction {
    public long xid;

    /** Where its first change is; its commit, if it has none. */
    public long firstLsn;

    /**
     * The start and end of the record that the plugin is being told of (a commit, a prepare, or the rollback of a
     * prepared transaction), and its time in microseconds since 2000.
     */
    public long commitLsn;

    public long endLsn;
    public long commitTime;

    /** The name that it was prepared under; empty until then. */
    public String gid = "";

    public long prepareEndLsn;
    public long prepareTime;

    public Origin origin = Origin.LOCAL;

    /** For the plugin: whether it has written anything for this transaction. False at first. */
    public boolean announced;
}
