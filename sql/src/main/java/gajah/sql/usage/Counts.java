package gajah.sql.usage;

import gajah.storage.buffer.PageCounts;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLongArray;

/** A number for each {@link Counter}. */
public final class Counts {
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    /** Counted in directly, by the thread that is running the session. */
    public final PageCounts ownPages = new PageCounts();

    /** For the one thread that is running its session: a plain store. */
    public void add(Counter counter, long amount) {
        counts.setOpaque(counter.ordinal(), counts.getPlain(counter.ordinal()) + amount);
    }

    /** For scans, which a statement may spread over several threads. */
    public void addFromAnyThread(Counter counter, long amount) {
        counts.addAndGet(counter.ordinal(), amount);
    }

    /** Empties a reader's counts into these. Two threads of one scan that do so in the same instant may lose some. */
    public void take(PageCounts pages) {
        add(Counter.PAGE_HITS, pages.hits);
        add(Counter.PAGE_READS, pages.reads);
        pages.hits = 0;
        pages.reads = 0;
    }

    public long get(Counter counter) {
        long own = counter == Counter.PAGE_HITS ? ownPages.hits : counter == Counter.PAGE_READS ? ownPages.reads : 0;
        return own + counts.getOpaque(counter.ordinal());
    }

    void addAll(Counts other, int sign) {
        for (Counter counter : Counter.values()) {
            add(counter, sign * other.get(counter));
        }
    }

    void save(DataOutput out) throws IOException {
        out.writeByte(counts.length());
        for (Counter counter : Counter.values()) {
            out.writeLong(get(counter));
        }
    }

    void restore(DataInput in) throws IOException {
        if (in.readByte() != counts.length()) {
            throw new IOException("another version of Gajah saved them");
        }
        for (Counter counter : Counter.values()) {
            add(counter, in.readLong());
        }
    }
}
