package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBatch;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Keeps one index up to date for a {@link TableWriter}, holding the keys of its queued rows. */
final class IndexWriter implements LongPredicate {
    private final Context context;
    private final Table table;
    private final Index index;
    private final Heap heap;
    private final BTree shared;
    private final BTree.Writer tree;
    private final RowKeys keys;
    private final ByteSink queuedKeys = new ByteSink();
    private int[] keyEnds = new int[4];
    private boolean[] mustBeUnique = new boolean[4];
    private @Nullable ReadView view;
    private boolean obstacleInDoubt;

    IndexWriter(Context context, Table table, Index index, Heap heap) {
        Storage storage = context.instance().storage();
        this.context = context;
        this.table = table;
        this.index = index;
        this.heap = heap;
        this.shared = storage.btree(index.fileId());
        this.tree = shared.writer();
        this.keys = new RowKeys(storage, table, index);
    }

    void begin(ReadView statementView) {
        view = statementView;
    }

    /** Notes the key of the batch's row with this number; the rows before it must be queued. */
    void queue(int number, Values row, int[] slots) {
        if (number == keyEnds.length) {
            keyEnds = Arrays.copyOf(keyEnds, 2 * number);
            mustBeUnique = Arrays.copyOf(mustBeUnique, 2 * number);
        }
        queuedKeys.truncate(keyStart(number));
        mustBeUnique[number] = keys.append(row, slots, queuedKeys);
        keyEnds[number] = queuedKeys.length();
    }

    void insertQueued(RowBatch batch, int number) {
        int start = keyStart(number);
        int length = keyEnds[number] - start;
        if (mustBeUnique[number]) {
            insertUnique(start, length, batch.address(number), batch.payloads().array(), batch.start(number));
        } else {
            tree.insert(queuedKeys.array(), start, length, batch.address(number));
        }
    }

    int oid() {
        return index.oid();
    }

    /** The monitor that keeps the first queued key from others; null if that key conflicts with none. */
    @Nullable
    Object monitorOfFirst() {
        return mustBeUnique[0] ? shared.keyMonitor(queuedKeys.array(), 0, keyEnds[0]) : null;
    }

    long findObstacleToFirst(LongPredicate inTheWay) {
        return tree.findObstacle(queuedKeys.array(), 0, keyEnds[0], inTheWay);
    }

    /** The caller holds the key's monitor, and has found no obstacle. */
    void insertFirstUnchecked(long address) {
        tree.insert(queuedKeys.array(), 0, keyEnds[0], address);
    }

    /** Adds the entry of an updated row. Nothing may be queued. */
    void insertUpdated(ByteSink row, long address, BitSet changedColumns) {
        queuedKeys.clear();
        if (!keys.appendOfStored(row.array(), 0, queuedKeys)) {
            tree.insert(queuedKeys.array(), 0, queuedKeys.length(), address);
        } else if (coversAny(changedColumns)) {
            insertUnique(0, queuedKeys.length(), address, row.array(), 0);
        } else {
            tree.insertSuccessor(queuedKeys.array(), 0, queuedKeys.length(), address);
        }
    }

    /** Whether the entry with this address keeps an equal key out. */
    @Override
    public boolean test(long root) {
        Heap.Liveness liveness = heap.liveness(Objects.requireNonNull(view), root);
        obstacleInDoubt = liveness == Heap.Liveness.IN_DOUBT;
        return obstacleInDoubt || liveness == Heap.Liveness.LIVE;
    }

    private void insertUnique(int start, int length, long address, byte[] row, int rowOffset) {
        long obstacle;
        while ((obstacle = tree.insertUnique(queuedKeys.array(), start, length, address, this)) != RowAddress.NONE) {
            if (!obstacleInDoubt) {
                throw RowErrors.uniqueViolation(
                        context,
                        table,
                        index,
                        "duplicate key value violates unique constraint",
                        keys.describe(context, table, row, rowOffset) + " already exists.");
            }
            heap.awaitOutcome(Objects.requireNonNull(view), obstacle);
        }
    }

    private boolean coversAny(BitSet columns) {
        for (Index.Key key : index.keys()) {
            if (columns.get(key.column())) {
                return true;
            }
        }
        return false;
    }

    private int keyStart(int number) {
        return number == 0 ? 0 : keyEnds[number - 1];
    }
}
