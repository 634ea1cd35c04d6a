package gajah.sql.execute;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.plan.Node;
import gajah.sql.table.IndexKeys;
import gajah.sql.table.IndexReader;
import gajah.sql.table.RowReader;
import gajah.storage.bytes.ByteSink;
import gajah.storage.heap.RowBuffer;

/**
 * Hops from each value of an index's first column to the next, for a skip scan. Keys cannot all be decoded, so it reads
 * a row.
 */
final class LeadingValues {
    private final Run run;
    private final Table table;
    private final Index.Key key;
    private final IndexReader index;
    private final RowReader reader;
    private final int[] slot;
    private final boolean backward;
    private final RowBuffer row = new RowBuffer();
    private final ByteSink passed = new ByteSink();
    private final ByteSink noBound = new ByteSink(0);

    LeadingValues(Run run, Node.IndexScan node, IndexReader index, int slot) {
        this.run = run;
        this.index = index;
        this.slot = new int[] {slot};
        table = node.source().table();
        key = node.index().keys().getFirst();
        backward = node.backward();
        reader = RowReader.of(run.storage, table, new int[] {key.column()});
    }

    void start() {
        passed.clear();
    }

    /** Puts the next value, which may be NULL, in the slot. */
    boolean next() {
        boolean isFirst = passed.length() == 0;
        index.seek(
                run.view(),
                backward ? noBound : passed,
                backward || isFirst,
                backward ? passed : noBound,
                !backward || isFirst,
                backward);
        if (!index.next(row)) {
            return false;
        }
        reader.read(row.payload.array(), 0, run.frame, slot);
        passed.clear();
        IndexKeys.append(key, key.type(table), run.frame, slot[0], passed);
        return true;
    }
}
