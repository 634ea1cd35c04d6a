package gajah.sql.spill;

import java.util.List;

/** Merges sorted stretches of a spool. Of equal keys, the earlier run's comes first. */
final class RunMerge {
    record Run(long start, long end) {}

    private static final class Head {
        final Spool.Reader reader;
        final long end;
        long prefix;

        Head(Spool spool, Run run) {
            reader = spool.reader();
            reader.seek(run.start());
            end = run.end();
        }

        boolean advance() {
            if (reader.position() == end || !reader.next()) {
                return false;
            }
            prefix = reader.record().prefix(0);
            return true;
        }

        boolean precedes(Head other) {
            if (prefix != other.prefix) {
                return prefix < other.prefix;
            }
            int order = reader.record().compareKey(other.reader.record(), Long.BYTES);
            return order != 0 ? order < 0 : end < other.end;
        }
    }

    private final Head[] heap;
    private int size;
    private boolean started;

    RunMerge(Spool spool, List<Run> runs) {
        heap = new Head[runs.size()];
        for (Run run : runs) {
            Head head = new Head(spool, run);
            if (head.advance()) {
                heap[size++] = head;
            }
        }
        for (int at = size / 2 - 1; at >= 0; at--) {
            siftDown(at);
        }
    }

    boolean next() {
        if (started && size > 0) {
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            siftDown(0);
        }
        started = true;
        return size > 0;
    }

    RecordView record() {
        return heap[0].reader.record();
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
