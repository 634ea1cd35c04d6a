package gajah.storage.buffer;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** The pool's counters. None is touched by a read that hits and validates. */
final class PoolStatistics {
    static final class ByKind {
        final LongAdder lookups = new LongAdder();
        final LongAdder reads = new LongAdder();
        final LongAdder writes = new LongAdder();
    }

    final LongAdder retries = new LongAdder();
    final ReadLatency readLatency = new ReadLatency();

    private final ByKind[] kinds = new ByKind[PageKind.values().length];

    PoolStatistics() {
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = new ByKind();
        }
    }

    ByKind of(PageKind kind) {
        return kinds[kind.ordinal()];
    }

    void report(List<Frame> frames, Map<String, Long> counters) {
        long[] resident = new long[kinds.length];
        long dirty = 0;
        for (Frame frame : frames) {
            PagedFile file = frame.file();
            if (file != null) {
                resident[file.kind().ordinal()]++;
                dirty += frame.isDirty() ? 1 : 0;
            }
        }
        for (PageKind kind : PageKind.values()) {
            ByKind counts = of(kind);
            String prefix = "pool_" + kind.label();
            counters.put(prefix + "_pages", resident[kind.ordinal()]);
            counters.put(prefix + "_hits", Math.max(0, counts.lookups.sum() - counts.reads.sum()));
            counters.put(prefix + "_reads", counts.reads.sum());
            counters.put(prefix + "_writes", counts.writes.sum());
        }
        counters.put("pool_dirty_pages", dirty);
        counters.put("optimistic_retries", retries.sum());
    }
}
