package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.parallel.Crew;
import gajah.sql.parallel.Stretches;
import gajah.sql.setting.Setting;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Sorter;
import gajah.sql.spill.Workspace;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Snapshot;
import java.util.Arrays;

/** Fills a new index by sorting its entries. The caller's table lock keeps writers out, unless it says otherwise. */
public final class IndexBuilder {
    /** A sort key is the index key, then the address in six bytes, then whether the key must be unique. */
    private static final int SUFFIX_BYTES = 7;

    private final Context context;
    private final Table table;
    private final Index index;
    private final Storage storage;
    private final Heap heap;
    private final RowKeys keys;
    private boolean besideWriters;

    private IndexBuilder(Context context, Table table, Index index) {
        this.context = context;
        this.table = table;
        this.index = index;
        this.storage = context.instance().storage();
        this.heap = storage.heap(table.fileId());
        this.keys = new RowKeys(context, table, index).checkingRights();
    }

    /** The index's file must be empty. Fails with 23505 if it is unique and the rows are not. */
    public static void build(Context context, Table table, Index index) {
        context.access().maintain(table.oid(), () -> new IndexBuilder(context, table, index).run(false));
    }

    /** Indexes the rows of the newest snapshot, and returns it for {@link IndexValidator} to go on from. */
    public static Snapshot buildBesideWriters(Context context, Table table, Index index) {
        try (ReadView view = context.transaction().openLatestView()) {
            context.access().maintain(table.oid(), () -> {
                IndexBuilder builder = new IndexBuilder(context, table, index);
                builder.besideWriters = true;
                builder.run(view, false);
            });
            return view.snapshot();
        }
    }

    /** For a heap in which each version stands alone and gets its own entry, so that old snapshots can use them. */
    static void buildOverCopies(Context context, Table table, Index index) {
        context.access().maintain(table.oid(), () -> new IndexBuilder(context, table, index).run(true));
    }

    public static void buildAll(Context context, Table table) {
        for (Index index : table.indexes()) {
            build(context, table, index);
        }
    }

    private void run(boolean coversEveryVersion) {
        keys.tryConstantPredicate();
        if (heap.pageCount() > 0 && index.state() != Index.State.UNUSED) {
            try (ReadView view = context.transaction().openLatestView()) {
                run(view, coversEveryVersion);
            }
        }
    }

    private void run(ReadView view, boolean coversEveryVersion) {
        Workspace workspace = Workspace.of(context, () -> context.settings().bytes(Setting.MAINTENANCE_WORK_MEM));
        try (Sorter sorter = new Sorter(workspace)) {
            sortEntries(view, sorter);
            fill(view, sorter);
            if (index.exclusion() != null && !coversEveryVersion) {
                new ExclusionSearch(context, table, index).verifyAll(view);
            }
            storage.btree(index.fileId()).setBuiltAtLsn(coversEveryVersion ? 0 : view.lsn());
        }
    }

    private void sortEntries(ReadView view, Sorter sorter) {
        int pages = heap.pageCount();
        boolean shared = index.isPlain()
                && Crew.suits(context, pages)
                && Crew.tryRun(context, pages, Setting.MAX_PARALLEL_MAINTENANCE_WORKERS, stretches -> {
                    Sorter part = sorter.newPart();
                    IndexBuilder member = new IndexBuilder(context, table, index);
                    member.besideWriters = besideWriters;
                    return () -> {
                        member.collect(view, stretches, part);
                        part.sort();
                    };
                });
        if (!shared) {
            collect(view, Stretches.alone(pages), sorter);
        }
        sorter.sort();
    }

    private void collect(ReadView view, Stretches stretches, Sorter sorter) {
        ByteSink key = new ByteSink();
        ByteSink sortKey = new ByteSink();
        ByteSink noPayload = new ByteSink(0);
        Heap.IndexFeed feed = (root, live, bytes, offset, length) -> {
            context.checkInterrupt();
            key.clear();
            RowKeys.Entry entry;
            try {
                entry = keys.appendOfStored(bytes, offset, key);
            } catch (DatabaseException e) {
                // A dead version that no snapshot sees may have lost its chunks already.
                if (!live && e.is(SqlState.DATA_CORRUPTED) && RowFormat.hasLarge(bytes, offset)) {
                    return;
                }
                throw e;
            }
            if (entry != RowKeys.Entry.NONE) {
                int mustBeUnique =
                        entry == RowKeys.Entry.CHECKED && live && index.unique() && (index.isValid() || besideWriters)
                                ? 1
                                : 0;
                keys.forEachKey(key, 0, key.length(), root, (part, start, size, address) -> {
                    sortKey.clear();
                    IndexKeys.appendAddress(address, sortKey.put(part, start, size));
                    sorter.add(sortKey.put(mustBeUnique), noPayload);
                });
            }
        };
        while (stretches.next()) {
            if (besideWriters) {
                heap.feedVisible(view, null, stretches.firstPage(), stretches.endPage(), feed);
            } else {
                heap.feedIndex(view, stretches.firstPage(), stretches.endPage(), feed);
            }
        }
    }

    private void fill(ReadView view, Sorter sorter) {
        BTree.Builder builder = storage.btree(index.fileId()).builder();
        ByteSink lastKey = new ByteSink();
        boolean keyTaken = false;
        long lastRoot = RowAddress.NONE;
        while (sorter.next()) {
            RecordView record = sorter.record();
            byte[] bytes = record.bytes();
            int start = record.keyOffset();
            int end = start + record.keyLength() - SUFFIX_BYTES;
            long root = RowAddress.of(
                    Bytes.getIntBigEndian(bytes, end), Bytes.getShortBigEndian(bytes, end + Integer.BYTES) & 0xFFFF);
            if (!Arrays.equals(bytes, start, end, lastKey.array(), 0, lastKey.length())) {
                lastKey.clear();
                lastKey.put(bytes, start, end - start);
                keyTaken = false;
            } else if (root == lastRoot && index.isInverted()) {
                continue;
            }
            lastRoot = root;
            if (bytes[end + SUFFIX_BYTES - 1] != 0) {
                if (keyTaken) {
                    throw duplicate(view, root);
                }
                keyTaken = true;
            }
            builder.add(bytes, start, end - start, root);
        }
        builder.finish();
    }

    private DatabaseException duplicate(ReadView view, long root) {
        RowBuffer row = new RowBuffer();
        String key =
                heap.lookUp(view, root, row) == Heap.Lookup.FOUND ? keys.describe(row.payload.array(), 0) : "A key";
        return RowErrors.uniqueViolation(
                context, table, index, "could not create unique index", key + " is duplicated.");
    }
}
