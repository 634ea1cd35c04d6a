package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The insert of INSERT ... ON CONFLICT. It holds the arbiters' key monitors from the search for a conflict until
 * the row and those entries are written, so no insert is ever taken back, and the log has none to skip.
 */
public final class ConflictWriter {
    private final TableWriter writer;
    private final Heap heap;

    /** In the table's order, which is therefore the order in which every session takes the monitors. */
    private final IndexWriter[] arbiters;

    private final IndexWriter[] others;
    private final LongPredicate inTheWay = this::isInTheWay;
    private RowBuffer found = new RowBuffer();
    private boolean inDoubt;

    /** The arbiters are unique indexes or exclusion constraints, and not deferrable. */
    public ConflictWriter(TableWriter writer, List<Index> arbiterIndexes) {
        List<IndexWriter> chosen = new ArrayList<>();
        List<IndexWriter> rest = new ArrayList<>();
        for (IndexWriter index : writer.indexes()) {
            boolean isArbiter = false;
            for (Index arbiter : arbiterIndexes) {
                isArbiter |= arbiter.oid() == index.oid();
            }
            (isArbiter ? chosen : rest).add(index);
        }
        this.writer = writer;
        this.heap = writer.heap();
        this.arbiters = chosen.toArray(new IndexWriter[0]);
        this.others = rest.toArray(new IndexWriter[0]);
    }

    /**
     * Inserts the row and returns true; or copies out the row that it conflicts with. Waits for open writers.
     *
     * @param mode how to lock the existing row for DO UPDATE; null for DO NOTHING
     */
    public boolean insertOrFind(Values row, int[] slots, @Nullable RowLockMode mode, RowBuffer existing) {
        writer.flush();
        writer.requireNoNulls(row, slots);
        for (IndexWriter arbiter : arbiters) {
            arbiter.queueFirst(row, slots);
        }
        found = existing;
        ReadView view = writer.view();
        while (true) {
            long obstacle = tryInsert(0, row, slots);
            if (obstacle == RowAddress.NONE) {
                writer.finishAlone(others, row, slots);
                return true;
            }
            if (inDoubt) {
                heap.awaitOutcome(view, obstacle);
            } else if (mode == null || lock(view, mode)) {
                requireVisible(view);
                PredicateLocks.readRow(view, writer.table(), found);
                return false;
            }
            view.transaction().waiter().checkInterrupt();
        }
    }

    private long tryInsert(int next, Values row, int[] slots) {
        if (next == arbiters.length) {
            long address = writer.writeAlone(row, slots);
            for (IndexWriter arbiter : arbiters) {
                arbiter.insertFirstUnchecked(address);
            }
            return RowAddress.NONE;
        }
        Object monitor = arbiters[next].monitorOfFirst();
        if (monitor == null) {
            return tryInsert(next + 1, row, slots);
        }
        synchronized (monitor) {
            long obstacle = arbiters[next].findObstacleToFirst(inTheWay);
            return obstacle == RowAddress.NONE ? tryInsert(next + 1, row, slots) : obstacle;
        }
    }

    private boolean isInTheWay(long root) {
        Heap.Liveness liveness = heap.readLive(writer.view(), root, found);
        inDoubt = liveness == Heap.Liveness.IN_DOUBT;
        return inDoubt || liveness == Heap.Liveness.LIVE;
    }

    /** False if the row has changed since it was found. */
    private boolean lock(ReadView view, RowLockMode mode) {
        boolean visible = found.isCreationVisibleTo(view);
        if (!visible && found.isWrittenBy(view.transaction())) {
            throw new DatabaseException(
                            SqlState.CARDINALITY_VIOLATION,
                            "ON CONFLICT DO UPDATE command cannot affect row a second time")
                    .hint("Ensure that no rows proposed for insertion within the same command have duplicate"
                            + " constrained values.");
        }
        long creator = found.xmin;
        WriteResult result = heap.lock(view, found.address, mode, true);
        if (result != WriteResult.DONE) {
            RowErrors.requireReadCommitted(view, result == WriteResult.DELETED ? "delete" : "update");
            return false;
        }
        // No snapshot of ours keeps a version that is too new for it, so its slot may have changed hands.
        return visible || (heap.read(found.address, found) && found.xmin == creator);
    }

    private void requireVisible(ReadView view) {
        if (!found.isCreationVisibleTo(view) && !found.isWrittenBy(view.transaction())) {
            RowErrors.requireReadCommitted(view, "update");
        }
    }
}
