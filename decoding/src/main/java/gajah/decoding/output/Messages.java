package gajah.decoding.output;

import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** A reusable batch of a plugin's messages, end to end in one buffer. */
public final class Messages {
    private static final int KEPT_BYTES = 256 * 1024;

    private final ByteSink data = new ByteSink(8192);
    private int[] ends = new int[64];
    private long[] lsns = new long[64];
    private long[] xids = new long[64];
    private int count;

    /** Where to write the next message, before calling {@link #end}. */
    public ByteSink data() {
        return data;
    }

    public void end(long lsn, long xid) {
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            lsns = Arrays.copyOf(lsns, 2 * count);
            xids = Arrays.copyOf(xids, 2 * count);
        }
        ends[count] = data.length();
        lsns[count] = lsn;
        xids[count++] = xid;
    }

    public int count() {
        return count;
    }

    public long lsn(int message) {
        return lsns[message];
    }

    public long xid(int message) {
        return xids[message];
    }

    public byte[] copy(int message) {
        return Arrays.copyOfRange(data.array(), message == 0 ? 0 : ends[message - 1], ends[message]);
    }

    public void clear() {
        count = 0;
        data.clearAndTrim(KEPT_BYTES);
    }
}
