package gajah.sql.spill;

import java.util.ArrayList;
import java.util.List;

/** Merges sorted sequences. Of equal keys, the earlier sequence's comes first. */
final class RunMerge implements Records {
    /** A sorted stretch of a spool. */
    record Run(long start, long end) {
        Records read(Spool spool) {
            Spool.Reader reader = spool.reader();
            reader.seek(start);
            return new Records() {
                @Override
                public boolean next() {
                    return reader.position() != end && reader.next();
                }

                @Override
                public RecordView record() {
                    return reader.record();
                }
            };
        }
    }

    private static final class Head {
        final Records source;
        final int rank;
        long prefix;

        Head(Records source, int rank) {
            this.source = source;
            this.rank = rank;
        }

        boolean advance() {
            if (!source.next()) {
                return false;
            }
            prefix = source.record().prefix(0);
            return true;
        }

        boolean precedes(Head other) {
            if (prefix != other.prefix) {
                return prefix < other.prefix;
            }
            int order = source.record().compareKey(other.source.record(), Long.BYTES);
            return order != 0 ? order < 0 : rank < other.rank;
        }
    }

    private final Head[] heap;
    private int size;
    private boolean started;

    RunMerge(List<? extends Records> sources) {
        heap = new Head[sources.size()];
        for (Records source : sources) {
            Head head = new Head(source, size);
            if (head.advance()) {
                heap[size++] = head;
            }
        }
        for (int at = size / 2 - 1; at >= 0; at--) {
            siftDown(at);
        }
    }

    static RunMerge of(Spool spool, List<Run> runs) {
        List<Records> sources = new ArrayList<>();
        for (Run run : runs) {
            sources.add(run.read(spool));
        }
        return new RunMerge(sources);
    }

    @Override
    public boolean next() {
        if (started && size > 0) {
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            siftDown(0);
        }
        started = true;
        return size > 0;
    }

    @Override
    public RecordView record() {
        return heap[0].source.record();
    }

    private void siftDown(int from) {
        Head moving = heap[from];
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(moving)) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = moving;
    }
}
