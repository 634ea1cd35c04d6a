package gajah.storage.buffer;

import gajah.storage.bytes.ByteSink;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.Wal;
import java.util.Arrays;
import java.util.Objects;

/**
 * Logs a change of pages as one record. For one thread at a time; reusable, and cheap to make. The order is: latch the
 * pages, change them, {@link #begin}, write the payload and name the pages, {@link #append}, unlatch. Nothing may fail
 * between the change and the append.
 */
public final class PageLogger {
    private static final byte CHANGED = 0;
    private static final byte NEW = 1;
    private static final byte IMAGE = 2;

    private final Wal wal;
    private final RecordBuilder record = new RecordBuilder();
    private Frame[] frames = new Frame[4];
    private byte[] modes = new byte[4];
    private int count;

    public PageLogger(BufferPool pool) {
        wal = pool.wal();
    }

    /** Starts a record, and returns the sink to append its payload to; the sink already holds the header. */
    public ByteSink begin(int kind, long topXid, long ownXid) {
        count = 0;
        return record.begin(kind, topXid, ownXid);
    }

    /** Names a page that redo changes by the payload. Its first change after a checkpoint logs an image as well. */
    public PageLogger page(Frame frame) {
        return add(frame, CHANGED);
    }

    /** Names a page that redo builds from zeros by the payload, so that it never needs an image. */
    public PageLogger newPage(Frame frame) {
        return add(frame, NEW);
    }

    /** Names a page that is logged whole, but for its hole, so that it needs no redo code. */
    public PageLogger image(Frame frame) {
        return add(frame, IMAGE);
    }

    private PageLogger add(Frame frame, byte mode) {
        assert count < RecordBuilder.MAX_PAGES && !file(frame).kind().isTransactionMap();
        if (count == frames.length) {
            frames = Arrays.copyOf(frames, 2 * count);
            modes = Arrays.copyOf(modes, 2 * count);
        }
        frames[count] = frame;
        modes[count++] = mode;
        return this;
    }

    /** Dirties the pages, logs the record and returns its end. Pages of an unlogged file log nothing, and give 0. */
    public long append() {
        for (int i = 0; i < count; i++) {
            frames[i].markDirty(0);
        }
        if (count > 0 && !file(frames[0]).isLogged()) {
            return 0;
        }
        long endLsn;
        try {
            endLsn = appendWithImages();
        } catch (RuntimeException | Error e) {
            // The pages now hold a change that no record describes.
            wal.stop(e);
            throw e;
        }
        for (int i = 0; i < count; i++) {
            Page.setLsn(frames[i].bytes(), endLsn);
        }
        return endLsn;
    }

    /** The length of the record last appended; its end minus this is its position. */
    public int length() {
        return record.length();
    }

    private long appendWithImages() {
        int payloadEnd = record.length();
        while (true) {
            long redoLsn = wal.redoLsn();
            for (int i = 0; i < count; i++) {
                if (needsImage(i, redoLsn)) {
                    Page.appendImage(frames[i].bytes(), record.sink());
                }
            }
            for (int i = 0; i < count; i++) {
                Frame frame = frames[i];
                int imageLength = needsImage(i, redoLsn) ? Page.imageLength(frame.bytes()) : 0;
                record.addPage(file(frame).id(), frame.pageNumber(), modes[i] == NEW, imageLength);
            }
            long endLsn = wal.appendUnlessCheckpointed(record, redoLsn);
            if (endLsn != Wal.CHECKPOINTED) {
                return endLsn;
            }
            record.removePages(payloadEnd);
        }
    }

    private boolean needsImage(int page, long redoLsn) {
        return wal.isDurable()
                && (modes[page] == IMAGE || (modes[page] == CHANGED && Page.lsn(frames[page].bytes()) <= redoLsn));
    }

    private static PagedFile file(Frame latched) {
        return Objects.requireNonNull(latched.file());
    }
}
