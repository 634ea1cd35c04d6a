package gajah.storage.serializable;

import gajah.storage.lock.LockOwner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One serializable transaction. Each read and write fails with 40001 if the transaction cannot be serialized. A table
 * is named by its id and by a layout, which is not 0 and changes with its files and indexes.
 */
public final class Participant {
    static final long NEVER = Long.MAX_VALUE;

    final ConflictGraph graph;
    final int databaseId;
    final Map<Integer, Footprint> footprints = new HashMap<>(4);

    /** Whether the transaction's snapshot hides the transaction with this id. */
    final LongPredicate hides;

    /** Uncommitted transactions that read what this one writes, and that write what this one reads. */
    final Set<Participant> readers = new LinkedHashSet<>(0);

    final Set<Participant> writers = new LinkedHashSet<>(0);

    LockOwner session;
    long xid;
    long serial;

    // Readings of the graph's clock.
    long snapshotAt;
    long preparedAt = NEVER;
    long committedAt = NEVER;

    /** When the first of its committed writers prepared. */
    long earliestWriter = NEVER;

    /** A writer of this one that prepared up to then completes a dangerous structure with a committed reader. */
    long latestReader = -1;

    boolean readOnly;
    boolean hasWritten;
    volatile boolean doomed;

    /** Set once it has left the graph: it has ended, or it is read-only and its snapshot has proved safe. */
    volatile boolean released;

    /** For a read-only one: how many transactions could still make its snapshot unsafe, and whether one has. */
    int possibleSpoilers;

    volatile boolean unsafe;
    boolean provedSafe;
    boolean isDeferring;
    long sizeBytes;

    private @Nullable Footprint last;
    private int lastTable;

    Participant(ConflictGraph graph, LockOwner session, LongPredicate hides) {
        this.graph = graph;
        this.session = session;
        this.databaseId = session.databaseId();
        this.hides = hides;
    }

    /** A scan of the table. Like every fetch of a row, it ends a doomed transaction if there are rows to look at. */
    public void readTable(int table, long layout, boolean hasRows) {
        if (hasRows) {
            requireAlive(false);
        }
        markWhole(table, layout, false);
    }

    public void readRow(int table, long layout, long address) {
        requireAlive(false);
        markRow(table, layout, false, address);
    }

    public void readKeys(int table, long layout, KeySpan span) {
        markSpan(table, layout, false, span);
    }

    /** A change of all rows, such as TRUNCATE. */
    public void writeTable(int table, long layout) {
        requireAlive(true);
        markWhole(table, layout, true);
    }

    /** New rows, whose index keys follow. */
    public void insertRows(int table, long layout) {
        requireAlive(true);
        Footprint own = footprint(table, layout);
        if (own != null && !own.writes.any) {
            synchronized (graph) {
                graph.findConflicts(own, true, marks -> marks.whole);
                own.writes.any = true;
            }
        }
    }

    /** An update or delete of the version. */
    public void writeRow(int table, long layout, long address) {
        requireAlive(true);
        markRow(table, layout, true, address);
    }

    public void writeKey(int table, long layout, KeySpan key) {
        requireAlive(true);
        markSpan(table, layout, true, key);
    }

    private void markWhole(int table, long layout, boolean write) {
        Footprint own = footprint(table, layout);
        if (own != null && !own.marks(write).whole) {
            synchronized (graph) {
                graph.findConflicts(own, write, marks -> true);
                own.marks(write).addWhole();
            }
        }
    }

    private void markRow(int table, long layout, boolean write, long address) {
        Footprint own = footprint(table, layout);
        if (own == null || own.marks(write).hasRow(address)) {
            return;
        }
        synchronized (graph) {
            Marks marks = own.marks(write);
            // A mark that stands for more than was done must still be tested in full, as it spares the later tests.
            if (marks.rowCount() >= graph.rowLimit()) {
                graph.findConflicts(own, write, Marks::hasAnyRow);
                marks.addAllRows();
            } else {
                graph.findConflicts(own, write, other -> other.hasRow(address));
                marks.addRow(address);
            }
        }
    }

    private void markSpan(int table, long layout, boolean write, KeySpan span) {
        Footprint own = footprint(table, layout);
        if (own == null || span.isEmpty() || own.marks(write).contains(span)) {
            return;
        }
        synchronized (graph) {
            KeySpan marked = own.marks(write).widen(span, graph.spanLimit());
            graph.findConflicts(own, write, other -> other.overlaps(marked));
            own.marks(write).addSpan(marked);
        }
    }

    private @Nullable Footprint footprint(int table, long layout) {
        if (released) {
            return null;
        }
        Footprint found = last != null && lastTable == table ? last : footprints.get(table);
        if (found == null) {
            found = graph.addFootprint(this, table, layout);
        } else if (found.layout != layout && found.layout != Footprint.MIXED) {
            graph.mixLayouts(found);
        }
        last = found;
        lastTable = table;
        return found;
    }

    /** The last check, before a commit or PREPARE TRANSACTION. From here on it is others that fail. */
    public void prepare(long transactionId) {
        graph.prepare(this, transactionId);
    }

    /** After a commit has become visible, or an abort. */
    public void end(boolean committed) {
        graph.end(this, committed);
    }

    /** A prepared transaction's locks have another owner. */
    public void handOver(LockOwner owner) {
        synchronized (graph) {
            session = owner;
        }
    }

    /** The tables that it has read or written, for {@link ConflictGraph#restore}. */
    public List<Integer> tables(boolean written) {
        List<Integer> tables = new ArrayList<>();
        footprints.forEach((table, footprint) -> {
            if (footprint.marks(written).any) {
                tables.add(table);
            }
        });
        return tables;
    }

    boolean isPrepared() {
        return preparedAt != NEVER;
    }

    boolean isCommitted() {
        return committedAt != NEVER;
    }

    /** A writer that prepared up to then may come before this one in a cycle. */
    long horizon() {
        return readOnly ? snapshotAt : committedAt;
    }

    /** Fails if another's commit has doomed the transaction. */
    public void requireAlive(boolean writing) {
        if (doomed) {
            throw ConflictGraph.failure(
                    "identification as a pivot, during conflict " + (writing ? "in" : "out") + " checking");
        }
    }
}
