package gajah.storage.wal;

import gajah.storage.bytes.ByteSink;

/** Assembles one record at a time, for one thread. Changes of pages go through the buffer pool's page logger. */
public final class RecordBuilder {
    public static final int MAX_PAGES = 63;

    private static final int KEPT_BYTES = 32 * 1024;

    private final ByteSink sink = new ByteSink(192);

    /** Starts a record, and returns the sink to append its payload to; the sink already holds the header. */
    public ByteSink begin(int kind, long topXid, long ownXid) {
        sink.clearAndTrim(KEPT_BYTES);
        sink.reserve(RecordFormat.HEADER_BYTES);
        int flags = 0;
        if (topXid != 0) {
            flags = RecordFormat.HAS_XID;
            sink.putLong(topXid);
            if (ownXid != topXid) {
                flags |= RecordFormat.HAS_SUBTRANSACTION;
                sink.putLong(ownXid);
            }
        }
        sink.array()[RecordFormat.KIND] = (byte) kind;
        sink.array()[RecordFormat.FLAGS] = (byte) flags;
        return sink;
    }

    /** Starts a record that belongs to no transaction. */
    public ByteSink begin(int kind) {
        return begin(kind, 0, 0);
    }

    public ByteSink sink() {
        return sink;
    }

    /** Names a page, after the payload and all images. An image length of 0 means that the page has none. */
    public void addPage(long fileId, int pageNumber, boolean isNew, int imageLength) {
        int mode = imageLength > 0 ? imageLength : isNew ? RecordFormat.PAGE_NEW : RecordFormat.PAGE_CHANGED;
        sink.putLong(fileId << 16 | mode).putInt(pageNumber);
        byte[] bytes = sink.array();
        bytes[RecordFormat.FLAGS] = (byte) (bytes[RecordFormat.FLAGS] + (1 << RecordFormat.PAGE_COUNT_SHIFT));
    }

    /** Takes back the images and pages, which began at this length of the sink. */
    public void removePages(int payloadEnd) {
        sink.truncate(payloadEnd);
        byte[] bytes = sink.array();
        bytes[RecordFormat.FLAGS] = (byte) (bytes[RecordFormat.FLAGS] & (1 << RecordFormat.PAGE_COUNT_SHIFT) - 1);
    }

    /** The whole record's length; after an append, its end minus this is its position. */
    public int length() {
        return sink.length();
    }
}
