package gajah.storage.buffer;

import gajah.storage.wal.WalRecord;

/** Replays a record that changes pages: restores its images, and has its owner redo the rest. */
public final class PageReplayer {
    private final BufferPool pool;

    public PageReplayer(BufferPool pool) {
        this.pool = pool;
    }

    /**
     * No page LSN is compared. Replay begins at a redo point, after which a page's first record rebuilds it, so each
     * later record meets exactly the page that it first met.
     */
    public void replay(WalRecord record, Redo owner) {
        Frame[] frames = new Frame[record.pageCount()];
        byte[][] pages = new byte[frames.length][];
        int latched = 0;
        try {
            for (int i = 0; i < frames.length; i++) {
                PagedFile file = pool.file(record.fileId(i));
                boolean hasImage = record.imageLength(i) > 0;
                int number = record.pageNumber(i);
                frames[i] = hasImage || record.isNewPage(i) ? file.latchBlank(number) : file.latch(number);
                latched++;
                if (hasImage) {
                    Page.restoreImage(record.bytes(), record.imageOffset(i), frames[i].bytes());
                } else {
                    pages[i] = frames[i].bytes();
                }
            }
            owner.redo(record, pages);
            for (Frame frame : frames) {
                frame.markDirty(record.endLsn());
            }
        } finally {
            for (int i = 0; i < latched; i++) {
                frames[i].unlatch();
            }
        }
    }
}
