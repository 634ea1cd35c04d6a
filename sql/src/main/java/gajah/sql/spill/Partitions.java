package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;

/** Records that did not fit in memory, divided by key so that each part can be dealt with alone. */
public final class Partitions implements AutoCloseable {
    public static final int COUNT = 32;

    private final Spool[] spools = new Spool[COUNT];
    private final int depth;

    /** The depth is how often these records have been divided before; each depth divides differently. */
    public Partitions(Workspace workspace, int depth) {
        this.depth = depth;
        for (int i = 0; i < COUNT; i++) {
            spools[i] = Spool.overflow(workspace);
        }
    }

    public int depth() {
        return depth;
    }

    public void add(ByteSink key, ByteSink payload) {
        spoolFor(key.array(), 0, key.length()).add(key, payload);
    }

    public void add(RecordView record) {
        spoolFor(record.bytes(), record.keyOffset(), record.keyLength()).add(record);
    }

    private Spool spoolFor(byte[] bytes, int offset, int length) {
        return spools[KeyTable.hash(bytes, offset, length, depth + 1) & (COUNT - 1)];
    }

    public Spool part(int number) {
        return spools[number];
    }

    /** Ends the input. */
    public void park() {
        for (Spool spool : spools) {
            spool.park();
        }
    }

    @Override
    public void close() {
        for (Spool spool : spools) {
            spool.close();
        }
    }
}
