package gajah.storage.buffer;

import gajah.storage.wal.Wal;
import java.util.concurrent.locks.LockSupport;

/** Writes dirty pages to their files, under the WAL rule. */
final class PageWriter {
    private static final long RETRY_NANOS = 100_000;

    private final Wal wal;
    private final PoolStatistics statistics;

    PageWriter(Wal wal, PoolStatistics statistics) {
        this.wal = wal;
        this.statistics = statistics;
    }

    /** Whether writing the frame would have to flush the log first. A guess, as it takes no latch. */
    boolean needsFlush(Frame frame) {
        return !wal.isFlushed(Page.lsn(frame.bytes()));
    }

    /** Writes the frame's page if it is dirty and its latch is free. */
    void tryWrite(Frame frame) {
        PagedFile file = frame.file();
        int pageNumber = frame.pageNumber();
        if (file != null && frame.isDirty() && frame.tryLatchFor(file, pageNumber, false)) {
            writeAndUnlatch(file, pageNumber, frame);
        }
    }

    /** Returns once the file has every change made to the page before the call. The caller holds no latch. */
    void write(PagedFile file, int pageNumber, Frame frame) {
        // A frame that holds another page by now was clean when it was taken, or its page was dropped.
        while (frame.isDirtyOrWriting()) {
            if (frame.latchFor(file, pageNumber, false)) {
                if (writeAndUnlatch(file, pageNumber, frame)) {
                    return;
                }
            } else if (!file.isIn(pageNumber, frame)) {
                return;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }

    private boolean writeAndUnlatch(PagedFile file, int pageNumber, Frame frame) {
        byte[] copy;
        try {
            copy = frame.bytes().clone();
            if (!frame.tryBeginWrite()) {
                return false;
            }
        } finally {
            frame.unlatchShared();
        }
        boolean written = false;
        try {
            if (wal.isDurable()) {
                wal.checkRunning();
                wal.flush(Page.lsn(copy));
                Page.seal(copy, file.id(), pageNumber);
            }
            file.store().write(pageNumber, copy);
            statistics.of(file.kind()).writes.increment();
            written = true;
        } finally {
            frame.endWrite(written);
        }
        return true;
    }
}
