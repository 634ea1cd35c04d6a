package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;

/**
 * Completes an index that was built while writers went on, and that all of them keep up by now: adds the rows that
 * were written between the build's snapshot and that moment.
 */
public final class IndexValidator {
    private final Context context;
    private final Table table;
    private final Index index;
    private final ReadView view;
    private final Heap heap;
    private final BTree tree;
    private final BTree.Writer writer;
    private final RowKeys keys;
    private final ByteSink key = new ByteSink();

    private IndexValidator(Context context, Table table, Index index, ReadView view) {
        this.context = context;
        this.table = table;
        this.index = index;
        this.view = view;
        this.heap = context.instance().storage().heap(table.fileId());
        this.tree = context.instance().storage().btree(index.fileId());
        this.writer = tree.writer();
        this.keys = new RowKeys(context, table, index);
    }

    /** Returns the snapshot from which on the index is whole. Fails with 23505 if it is unique and the rows are not. */
    public static Snapshot catchUp(Context context, Table table, Index index, Snapshot built) {
        try (ReadView view = context.transaction().openLatestView()) {
            context.access().maintain(table.oid(), () -> {
                IndexValidator validator = new IndexValidator(context, table, index, view);
                validator.heap.feedVisible(view, built, 0, validator.heap.pageCount(), validator::add);
                validator.tree.setBuiltAtLsn(view.lsn());
            });
            return view.snapshot();
        }
    }

    private void add(long root, boolean live, byte[] row, int offset, int length) {
        context.instance().storage().requireRoom();
        key.clear();
        RowKeys.Entry entry = keys.appendOfStored(row, offset, key);
        if (entry == RowKeys.Entry.CHECKED && index.unique()) {
            writer.insertSuccessor(key.array(), 0, key.length(), root);
            if (hasDuplicate(root)) {
                throw RowErrors.duplicateKey(context, table, index, keys.describe(row, offset));
            }
        } else if (entry != RowKeys.Entry.NONE) {
            keys.forEachKey(key, 0, key.length(), root, writer::insert);
        }
    }

    /** The row's entry is in, so whoever writes its key from now on finds the duplicate by themselves. */
    private boolean hasDuplicate(long root) {
        while (true) {
            long other;
            synchronized (tree.keyMonitor(key.array(), 0, key.length())) {
                other = writer.findObstacle(
                        key.array(),
                        0,
                        key.length(),
                        found -> found != root && UniqueCheck.mayLive(heap.liveness(view, found)));
            }
            if (other == RowAddress.NONE) {
                return false;
            }
            boolean otherLives = heap.liveness(view, other) == Heap.Liveness.LIVE;
            Heap.Liveness own = heap.liveness(view, root);
            if (!UniqueCheck.mayLive(own) || (otherLives && own == Heap.Liveness.LIVE)) {
                return own == Heap.Liveness.LIVE;
            }
            heap.awaitOutcome(view, otherLives ? root : other);
            context.checkInterrupt();
        }
    }
}
