package gajah.decoding.output;

import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/** A reusable batch of a plugin's messages, end to end in one buffer. */
public final class Messages {
    private static final int KEPT_BYTES = 256 * 1024;

    /** Enough to make the calls between batches cheap, and few enough to stay in the processor's cache. */
    private static final int FULL_MESSAGES = 256;

    private static final int FULL_BYTES = 64 * 1024;
    private static final long PRELUDE = Long.MIN_VALUE;

    /** Room for nearly any batch: growing in the middle of one would send the JIT back to the interpreter. */
    private static final int USUAL_MESSAGES = 4096;

    private final ByteSink data = new ByteSink(KEPT_BYTES);

    /** Message n lies between the n-th of these and the next. */
    private int[] bounds = new int[USUAL_MESSAGES + 1];

    private long[] lsns = new long[USUAL_MESSAGES];
    private int[] xids = new int[USUAL_MESSAGES];
    private int count;
    private long bytesElsewhere;
    private boolean hasForeignBytes;

    /**
     * Where to write the next message, before calling {@link #end}. One may be written over many calls of the plugin.
     */
    public ByteSink data() {
        return data;
    }

    public void end(long lsn, long xid) {
        if (count == lsns.length) {
            bounds = Arrays.copyOf(bounds, 2 * count + 1);
            lsns = Arrays.copyOf(lsns, 2 * count);
            xids = Arrays.copyOf(xids, 2 * count);
        }
        lsns[count] = lsn;
        xids[count++] = (int) xid;
        bounds[count] = data.length();
    }

    /** Ends a message that only prepares for the next, so that a client must not take its position as progress. */
    public void endPrelude(long lsn, long xid) {
        end(lsn | PRELUDE, xid);
    }

    /** Appends bytes that a user chose, which need not be text. */
    public void putForeign(byte[] bytes) {
        hasForeignBytes = true;
        data.put(bytes);
    }

    /** For a plugin that keeps its output itself: makes that count toward the batch's size. */
    public void countElsewhere(int bytes) {
        bytesElsewhere += bytes;
    }

    public boolean isFull() {
        return count >= FULL_MESSAGES || endedBytes() + bytesElsewhere >= FULL_BYTES;
    }

    /** Fails unless the batch is UTF-8. */
    public void requireText() {
        if (hasForeignBytes) {
            Utf8.validate(data.array(), 0, endedBytes());
        }
    }

    public int count() {
        return count;
    }

    public int endedBytes() {
        return bounds[count];
    }

    public long lsn(int message) {
        return lsns[message] & ~PRELUDE;
    }

    public boolean isPrelude(int message) {
        return lsns[message] < 0;
    }

    /** The low 32 bits. */
    public long xid(int message) {
        return Integer.toUnsignedLong(xids[message]);
    }

    public int offset(int message) {
        return bounds[message];
    }

    public int length(int message) {
        return bounds[message + 1] - bounds[message];
    }

    public byte[] copy(int message) {
        return Arrays.copyOfRange(data.array(), bounds[message], bounds[message + 1]);
    }

    /** Forgets the messages that are ended. */
    public void clear() {
        int ended = endedBytes();
        int unended = data.length() - ended;
        if (unended == 0) {
            data.clearAndTrim(KEPT_BYTES);
            hasForeignBytes = false;
        } else if (ended > 0) {
            System.arraycopy(data.array(), ended, data.array(), 0, unended);
            data.truncate(unended);
        }
        count = 0;
        bytesElsewhere = 0;
    }
}
