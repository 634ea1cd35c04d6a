package gajah.sql.catalog.store;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.catalog.format.CatalogReader;
import gajah.sql.catalog.format.CatalogWriter;
import gajah.sql.usage.Usage;
import gajah.storage.Storage;
import gajah.storage.StorageClient;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The committed catalogs of a data directory, and the state beside them that checkpoints and the WAL keep. */
public final class CatalogStore implements StorageClient {
    static final byte SEQUENCE_RECORD = 'S';
    private static final byte OID_RECORD = 'O';
    private static final int OIDS_LOGGED_AHEAD = 1024;

    private final SequenceValues sequences = new SequenceValues();
    private final Statistics statistics = new Statistics();
    private final Map<Integer, Long> detachers = new ConcurrentHashMap<>();
    private final Usage usage = new Usage();
    private final Connections connections = new Connections(this);
    private volatile Cluster committed;

    /** In recovery: the values of the sequences that prepared transactions have made or restarted. */
    private final Set<Integer> undecidedValueIds = new HashSet<>();

    /** Guarded by this object's monitor. */
    private int nextOid = Catalog.FIRST_USER_OID;

    /** No OID from here on has been handed out. Volatile, so that a checkpoint reads it without the monitor. */
    private volatile int oidLimit = Catalog.FIRST_USER_OID;

    public CatalogStore() {
        this(Cluster.initial());
    }

    /** For a copy of a data directory whose catalogs are at hand, and so need not be read. */
    public CatalogStore(Cluster copied) {
        committed = copied;
    }

    /** The latest committed catalogs, with the WAL position that they reflect. */
    public Cluster committed() {
        return committed;
    }

    public SequenceValues sequences() {
        return sequences;
    }

    public Statistics statistics() {
        return statistics;
    }

    /** The transaction is hiding the partition from its parent. No older snapshot outlives a restart. */
    public void noteDetaching(int partitionOid, long xid) {
        detachers.put(partitionOid, xid);
    }

    public void forgetDetaching(int partitionOid) {
        detachers.remove(partitionOid);
    }

    Map<Integer, Long> detachers() {
        return detachers;
    }

    public Usage usage() {
        return usage;
    }

    public Connections connections() {
        return connections;
    }

    public int newOid(Storage storage) {
        return newOids(storage, 1);
    }

    /**
     * The first of some OIDs in a row. The reservation needs no flush: whatever makes their use durable comes later in
     * the WAL.
     */
    public synchronized int newOids(Storage storage, int count) {
        if (count > oidLimit - nextOid) {
            if (nextOid > Integer.MAX_VALUE - OIDS_LOGGED_AHEAD) {
                throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "the data directory has used up its OIDs");
            }
            oidLimit = nextOid + OIDS_LOGGED_AHEAD;
            storage.logState(new CatalogWriter().tag(OID_RECORD).int32(oidLimit).toByteArray());
        }
        nextOid += count;
        return nextOid - count;
    }

    /** Call this after the last session and before closing the storage, so that sequences resume without a gap. */
    public void beforeClose() {
        sequences.settle();
    }

    @Override
    public byte[] saveState() {
        Cluster cluster = committed;
        CatalogWriter out = new CatalogWriter().int64(cluster.lsn()).int32(oidLimit);
        out.list(cluster.catalogs(), catalog -> out.bytes(CatalogFormat.encode(catalog)));
        sequences.save(out);
        statistics.save(out);
        return out.toByteArray();
    }

    @Override
    public void restoreState(byte[] state) {
        CatalogReader in = new CatalogReader(state, 0, state.length);
        long lsn = in.int64();
        skipOidsBelow(in.int32());
        List<byte[]> stored = in.list(() -> Objects.requireNonNull(in.bytes()));
        if (lsn != committed.lsn()) {
            committed = Cluster.of(
                    stored.stream()
                            .map(bytes -> CatalogFormat.catalog(bytes, 0, bytes.length))
                            .toList(),
                    lsn);
        }
        sequences.restore(in);
        statistics.restore(in);
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // storage delivers commits one at a time
    public void committed(byte[] attachment, long commitEndLsn) {
        committed = committed.apply(CatalogFormat.differences(attachment), commitEndLsn);
    }

    @Override
    public void redoState(byte[] payload) {
        CatalogReader in = new CatalogReader(payload, 0, payload.length);
        int tag = in.tag();
        switch (tag) {
            case OID_RECORD -> skipOidsBelow(in.int32());
            case SEQUENCE_RECORD -> sequences.redo(in);
            default -> throw CatalogReader.unknown("kind of record", tag);
        }
    }

    @Override
    public void undecided(byte[] attachment) {
        for (Difference difference : CatalogFormat.differences(attachment)) {
            if (difference instanceof Difference.Put put && put.object() instanceof Sequence sequence) {
                undecidedValueIds.add(sequence.valueId());
            }
        }
    }

    /** Also forgets the values and statistics of what did not survive. */
    @Override
    public Set<Long> liveFiles() {
        Set<Long> files = new HashSet<>();
        Set<Integer> valueIds = new HashSet<>(undecidedValueIds);
        for (Catalog catalog : committed.catalogs()) {
            for (CatalogObject object : catalog.all(CatalogObject.class)) {
                if (object instanceof Table table) {
                    files.addAll(table.fileIds());
                } else if (object instanceof Sequence sequence) {
                    valueIds.add(sequence.valueId());
                }
            }
        }
        sequences.retainOnly(valueIds);
        statistics.retainOnly(files);
        return files;
    }

    private synchronized void skipOidsBelow(int limit) {
        nextOid = Math.max(nextOid, limit);
        oidLimit = nextOid;
    }
}
