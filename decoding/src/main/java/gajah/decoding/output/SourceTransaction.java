package gajah.decoding.output;

/** The top-level transaction whose changes a plugin is being given. The decoder fills it in and reuses it. */
public class SourceTransaction {
    public long xid;

    /** Where its first change is; its commit, if it has none. */
    public long firstLsn;

    /** The start and end of the commit record, and its time in microseconds since 2000; set once it has committed. */
    public long commitLsn;

    public long endLsn;
    public long commitTime;

    /** For the plugin: whether it has written anything for this transaction. False at first. */
    public boolean announced;
}
