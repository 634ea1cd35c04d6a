package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBatch;
import gajah.storage.transaction.Isolation;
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
    private final Counts counts;
    private final BTree.Writer tree;
    private final RowKeys.KeySink unchecked;
    private final RowKeys keys;
    private final @Nullable ExclusionSearch exclusion;

    private final ByteSink queuedKeys = new ByteSink();
    private int[] keyEnds = new int[4];
    private boolean[] mustBeChecked = new boolean[4];

    private @Nullable ReadView view;
    private boolean obstacleInDoubt;

    /** The last row whose key went in although it may be a duplicate. */
    private long suspect = RowAddress.NONE;

    IndexWriter(Context context, Table table, Index index, Heap heap) {
        this.context = context;
        this.table = table;
        this.index = index;
        this.heap = heap;
        this.shared = context.instance().storage().btree(index.fileId());
        this.counts = context.tally().of(index.oid());
        this.tree = shared.writer(counts.ownPages);
        this.unchecked = tree::insert;
        this.keys = new RowKeys(context, table, index).checkingRights();
        this.exclusion = index.exclusion() == null ? null : new ExclusionSearch(context, table, index);
    }

    int oid() {
        return index.oid();
    }

    void begin(ReadView statementView) {
        view = statementView;
        keys.refresh();
        if (exclusion != null) {
            exclusion.refresh();
        }
    }

    /** Notes the key of the batch's row with this number; the rows before it must be queued. No entry is no bytes. */
    void queue(int number, Values row, int[] slots) {
        if (number == keyEnds.length) {
            keyEnds = Arrays.copyOf(keyEnds, 2 * number);
            mustBeChecked = Arrays.copyOf(mustBeChecked, 2 * number);
        }
        queuedKeys.truncate(keyStart(number));
        mustBeChecked[number] = keys.append(row, slots, queuedKeys) == RowKeys.Entry.CHECKED;
        keyEnds[number] = queuedKeys.length();
    }

    /** With {@code observed}, someone will ask {@link #isSuspect}, so a deferrable check can wait. */
    void insertQueued(RowBatch batch, int number, boolean observed) {
        int start = keyStart(number);
        int length = keyEnds[number] - start;
        if (mustBeChecked[number]) {
            insertChecked(start, length, batch.address(number), batch.payloads(), batch.start(number), observed);
        } else if (length > 0) {
            keys.forEachKey(queuedKeys, start, length, batch.address(number), unchecked);
        }
        markWritten(start, length);
    }

    /** Tells a serializable transaction of the queued entry's keys. */
    private void markWritten(int start, int length) {
        ReadView statementView = Objects.requireNonNull(view);
        if (length > 0 && statementView.transaction().isolation() == Isolation.SERIALIZABLE) {
            keys.forEachKey(
                    queuedKeys,
                    start,
                    length,
                    RowAddress.NONE,
                    (key, offset, keyLength, address) ->
                            PredicateLocks.writeKey(statementView, table, index, key, offset, keyLength));
        }
    }

    /** Queues the only row of an insert that looks for its conflicts first. */
    void queueFirst(Values row, int[] slots) {
        queue(0, row, slots);
        if (exclusion != null && mustBeChecked[0]) {
            exclusion.setSubject(row, slots);
        }
    }

    /** The monitor that keeps the first queued key from others; null if that key conflicts with none. */
    @Nullable
    Object monitorOfFirst() {
        if (!mustBeChecked[0]) {
            return null;
        }
        return exclusion != null ? exclusion.monitor() : shared.keyMonitor(queuedKeys.array(), 0, keyEnds[0]);
    }

    long findObstacleToFirst(LongPredicate inTheWay) {
        long obstacle = exclusion != null
                ? exclusion.find(Objects.requireNonNull(view), RowAddress.NONE, inTheWay)
                : tree.findObstacle(queuedKeys.array(), 0, keyEnds[0], inTheWay);
        counts.add(Counter.INDEX_SCANS, 1);
        counts.add(Counter.INDEX_ROWS, obstacle == RowAddress.NONE ? 0 : 1);
        return obstacle;
    }

    /** The caller holds the key's monitor, and has found no obstacle. */
    void insertFirstUnchecked(long address) {
        if (keyEnds[0] > 0) {
            tree.insert(queuedKeys.array(), 0, keyEnds[0], address);
        }
        markWritten(0, keyEnds[0]);
    }

    /** Adds the entry of an updated row. Nothing may be queued. */
    void insertUpdated(ByteSink row, long address, BitSet changedColumns, boolean observed) {
        queuedKeys.clear();
        RowKeys.Entry entry = keys.appendOfStored(row.array(), 0, queuedKeys);
        if (entry == RowKeys.Entry.SHARED) {
            keys.forEachKey(queuedKeys, 0, queuedKeys.length(), address, unchecked);
        } else if (entry == RowKeys.Entry.CHECKED
                && (exclusion != null || coversAny(changedColumns) || !index.isValid())) {
            insertChecked(0, queuedKeys.length(), address, row, 0, observed);
        } else if (entry == RowKeys.Entry.CHECKED) {
            tree.insertSuccessor(queuedKeys.array(), 0, queuedKeys.length(), address);
        }
        // Whoever read a key that stays the same has read the row.
        if (coversAny(changedColumns)) {
            markWritten(0, queuedKeys.length());
        }
    }

    boolean isSuspect(long address) {
        return suspect == address;
    }

    /** Whether the entry with this address keeps an equal key out. */
    @Override
    public boolean test(long root) {
        Heap.Liveness liveness = heap.liveness(Objects.requireNonNull(view), root);
        obstacleInDoubt = liveness == Heap.Liveness.IN_DOUBT;
        return obstacleInDoubt || liveness == Heap.Liveness.LIVE;
    }

    private void insertChecked(int start, int length, long address, ByteSink rows, int rowOffset, boolean observed) {
        if (exclusion != null) {
            exclusion.setSubject(rows.array(), rowOffset);
            insertExclusive(
                    exclusion,
                    start,
                    length,
                    address,
                    observed && index.deferral().isDeferrable());
            return;
        }
        long obstacle;
        while ((obstacle = tree.insertUnique(queuedKeys.array(), start, length, address, this)) != RowAddress.NONE) {
            if (observed && index.deferral().isDeferrable()) {
                tree.insertSuccessor(queuedKeys.array(), start, length, address);
                suspect = address;
                return;
            }
            if (!obstacleInDoubt) {
                // A serializable transaction that looked for the key first must be told to retry instead.
                markWritten(start, length);
                throw RowErrors.duplicateKey(context, table, index, keys.describe(rows.array(), rowOffset));
            }
            heap.awaitOutcome(Objects.requireNonNull(view), obstacle);
        }
    }

    private void insertExclusive(ExclusionSearch search, int start, int length, long address, boolean checkLater) {
        ReadView statementView = Objects.requireNonNull(view);
        suspect = address;
        while (true) {
            long obstacle;
            synchronized (search.monitor()) {
                obstacle = checkLater ? RowAddress.NONE : search.find(statementView, address, this);
                if (obstacle == RowAddress.NONE) {
                    tree.insert(queuedKeys.array(), start, length, address);
                    return;
                }
            }
            if (!obstacleInDoubt) {
                throw search.violation();
            }
            heap.awaitOutcome(statementView, obstacle);
        }
    }

    private boolean coversAny(BitSet columns) {
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            if (index.covers(column)) {
                return true;
            }
        }
        return false;
    }

    private int keyStart(int number) {
        return number == 0 ? 0 : keyEnds[number - 1];
    }
}
