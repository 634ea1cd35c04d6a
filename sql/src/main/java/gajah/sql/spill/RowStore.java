package gajah.sql.spill;

import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.List;

/** Typed rows in the order of adding, which spill past the workspace's limit. It may be read while it grows. */
public final class RowStore implements AutoCloseable {
    private static final int KEPT_BYTES = 1 << 10;

    private final RowCodec codec;
    private final Spool spool;
    private final ByteSink noKey = new ByteSink(0);
    private final ByteSink payload = new ByteSink();
    private long count;

    public RowStore(Workspace workspace, List<Type> types) {
        codec = new RowCodec(types);
        spool = Spool.buffered(workspace);
    }

    public void add(Values row, int[] slots) {
        payload.clear();
        codec.write(row, slots, payload);
        spool.add(noKey, payload);
        count++;
    }

    /** Also the position of the next row to be added. */
    public long sizeBytes() {
        return spool.sizeBytes();
    }

    public long count() {
        return count;
    }

    /** A new position, at the first row. After the store is closed it must {@code seek(0)}. */
    public Spool.Reader reader() {
        return spool.reader();
    }

    /** Reads the next row into the slots. After false it can go on, once more has been added. */
    public boolean next(Spool.Reader reader, Values row, int[] slots) {
        if (!reader.next()) {
            return false;
        }
        codec.read(reader.record(), row, slots);
        return true;
    }

    @Override
    public void close() {
        count = 0;
        payload.clearAndTrim(KEPT_BYTES);
        spool.close();
    }
}
