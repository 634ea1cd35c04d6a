package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.spill.Partitions;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose keys found no room in a hash table. They are divided by key, and each part is replayed into an
 * emptied table, where it may overflow again.
 */
final class Overflow {
    private record Part(Spool rows, int depth) {}

    private final Workspace workspace;
    private final Deque<Part> pending = new ArrayDeque<>();
    private @Nullable Partitions collecting;
    private @Nullable Part current;
    private Spool.@Nullable Reader reader;

    Overflow(Run run) {
        workspace = run.workspace();
        run.onEnd(this::clear);
    }

    void add(ByteSink key, ByteSink payload) {
        if (collecting == null) {
            collecting = new Partitions(workspace, current == null ? 0 : current.depth() + 1);
        }
        collecting.add(key, payload);
    }

    /** Ends the pass over the input or over a part. Returns whether a part remains to be replayed. */
    boolean nextPart() {
        endPass();
        current = pending.poll();
        reader = current == null ? null : current.rows().reader();
        return current != null;
    }

    private void endPass() {
        Partitions parts = collecting;
        collecting = null;
        for (int i = 0; parts != null && i < Partitions.COUNT; i++) {
            if (parts.part(i).sizeBytes() > 0) {
                pending.push(new Part(parts.part(i), parts.depth()));
            }
        }
        if (current != null) {
            current.rows().close();
        }
        if (parts != null) {
            parts.park();
        }
    }

    boolean isReplaying() {
        return reader != null;
    }

    /** Restores the part's next row and its key. */
    boolean replay(Saved columns, Frame frame, ByteSink key) {
        Spool.Reader rows = Objects.requireNonNull(reader);
        if (!rows.next()) {
            return false;
        }
        rows.record().copyKey(key);
        columns.restore(rows.record(), frame);
        return true;
    }

    void clear() {
        if (collecting != null) {
            collecting.close();
            collecting = null;
        }
        endPass();
        while (!pending.isEmpty()) {
            pending.pop().rows().close();
        }
        current = null;
        reader = null;
    }
}
