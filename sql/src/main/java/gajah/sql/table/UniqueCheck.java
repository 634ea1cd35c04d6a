package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.transaction.ReadView;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The postponed check of a deferrable unique or exclusion constraint: no two rows that are left may conflict. */
public final class UniqueCheck {
    private final Context context;
    private final Table table;
    private final Index index;
    private final Heap heap;
    private final BTree tree;
    private final BTree.Writer searcher;
    private final RowKeys keys;
    private final @Nullable ExclusionSearch exclusion;
    private final ByteSink key = new ByteSink();

    public UniqueCheck(Context context, Table table, Index index) {
        this.context = context;
        this.table = table;
        this.index = index;
        this.heap = context.instance().storage().heap(table.fileId());
        this.tree = context.instance().storage().btree(index.fileId());
        this.searcher = tree.writer();
        this.keys = new RowKeys(context, table, index);
        this.exclusion = index.exclusion() == null ? null : new ExclusionSearch(context, table, index);
    }

    /** Checks the key of a stored row, which need not exist any more. Waits for others who write that key. */
    public void run(ReadView view, byte[] row, int offset) {
        if (exclusion != null) {
            exclusion.recheck(view, row, offset);
            return;
        }
        key.clear();
        keys.appendOfStored(row, offset, key);
        while (true) {
            long first;
            long second = RowAddress.NONE;
            synchronized (tree.keyMonitor(key.array(), 0, key.length())) {
                first = find(root -> heap.liveness(view, root) == Heap.Liveness.LIVE);
                if (first != RowAddress.NONE) {
                    second = find(root -> root != first && mayLive(heap.liveness(view, root)));
                }
            }
            if (second == RowAddress.NONE) {
                return;
            }
            if (heap.liveness(view, second) == Heap.Liveness.LIVE && heap.liveness(view, first) == Heap.Liveness.LIVE) {
                throw RowErrors.duplicateKey(context, table, index, keys.describe(row, offset));
            }
            heap.awaitOutcome(view, second);
            context.checkInterrupt();
        }
    }

    private long find(LongPredicate wanted) {
        return searcher.findObstacle(key.array(), 0, key.length(), wanted);
    }

    static boolean mayLive(Heap.Liveness liveness) {
        return liveness == Heap.Liveness.LIVE || liveness == Heap.Liveness.IN_DOUBT;
    }
}
