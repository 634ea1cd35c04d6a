package gajah.storage.transaction;

import gajah.storage.buffer.Frame;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PagedFile;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** An array of 32-bit words in pool pages, read with no pin and no latch. A word that was never set is 0. */
final class IdPages {
    private static final int WORDS_PER_SECTOR = (Page.SECTOR_BYTES - Page.HEADER_BYTES) / Integer.BYTES;
    static final int WORDS_PER_PAGE = WORDS_PER_SECTOR * (Page.SIZE / Page.SECTOR_BYTES);

    private final PagedFile file;

    IdPages(PagedFile file) {
        this.file = file;
    }

    int get(long word) {
        long page = word / WORDS_PER_PAGE;
        if (page >= file.pageCount()) {
            return 0;
        }
        Frame frame = file.frame((int) page);
        long stamp = frame.beginRead(file, (int) page);
        int value = Bytes.getInt(frame.bytes(), offset(word));
        return frame.validate(stamp) ? value : getLatched(word);
    }

    private int getLatched(long word) {
        Frame frame = file.latchShared(pageOf(word));
        int value = Bytes.getInt(frame.bytes(), offset(word));
        frame.unlatchShared();
        return value;
    }

    /** Latches the word's page, for {@link #read}, {@link #write} and then {@link #finish}. */
    Frame latch(long word) {
        return file.latch(pageOf(word));
    }

    static int read(Frame frame, long word) {
        return Bytes.getInt(frame.bytes(), offset(word));
    }

    static void write(Frame frame, long word, int value) {
        Bytes.putInt(frame.bytes(), offset(word), value);
    }

    static void finish(Frame frame, long lsn) {
        frame.markDirty(lsn);
        frame.unlatch();
    }

    /** The first word of the next page. */
    static long pageEnd(long word) {
        return (word / WORDS_PER_PAGE + 1) * WORDS_PER_PAGE;
    }

    /** The last word from the given one on that is not 0, or -1. */
    long lastSetFrom(long first) {
        for (long word = (long) file.pageCount() * WORDS_PER_PAGE - 1; word >= first; word--) {
            if (get(word) != 0) {
                return word;
            }
        }
        return -1;
    }

    void loadFrom(long word) {
        for (int page = pageOf(word); page < file.pageCount(); page++) {
            file.frame(page);
        }
    }

    void dropBefore(long word) {
        file.dropBefore(pageOf(word));
    }

    void countLookups(long lookups) {
        if (lookups > 0) {
            file.countLookups(lookups);
        }
    }

    private static int pageOf(long word) {
        long page = word / WORDS_PER_PAGE;
        if (page >= Integer.MAX_VALUE) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "the database has run out of transaction ids");
        }
        return (int) page;
    }

    private static int offset(long word) {
        int index = (int) (word % WORDS_PER_PAGE);
        return (index / WORDS_PER_SECTOR + 1) * Page.HEADER_BYTES + index * Integer.BYTES;
    }
}
