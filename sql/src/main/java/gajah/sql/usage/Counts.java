package gajah.sql.usage;

import java.util.concurrent.atomic.AtomicLongArray;

/** A number for each {@link Counter}. */
public final class Counts {
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    /** For the one thread that is running its session: a plain store. */
    public void add(Counter counter, long amount) {
        counts.setOpaque(counter.ordinal(), counts.getPlain(counter.ordinal()) + amount);
    }

    /** For scans, which a statement may spread over several threads. */
    public void addFromAnyThread(Counter counter, long amount) {
        counts.addAndGet(counter.ordinal(), amount);
    }

    public long get(Counter counter) {
        return counts.getOpaque(counter.ordinal());
    }

    void addAll(Counts other, int sign) {
        for (Counter counter : Counter.values()) {
            add(counter, sign * other.get(counter));
        }
    }
}
