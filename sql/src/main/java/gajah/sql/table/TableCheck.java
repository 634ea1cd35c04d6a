package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.storage.Storage;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks for damage in one table: in the checksums of its files, in its large values, and between its rows and its
 * indexes. The caller's lock keeps writers out.
 */
public final class TableCheck {
    /** One fault tends to spoil many entries. */
    private static final int MAX_PROBLEMS_PER_INDEX = 10;

    private final Context context;
    private final Storage storage;
    private final Table table;
    private final List<String> problems = new ArrayList<>();

    private TableCheck(Context context, Table table) {
        this.context = context;
        this.storage = context.instance().storage();
        this.table = table;
    }

    /** One sentence for each problem. */
    public static List<String> run(Context context, Table table) {
        TableCheck check = new TableCheck(context, table);
        context.access().maintain(table.oid(), check::run);
        return check.problems;
    }

    private void run() {
        boolean rowsAreIntact = isIntact(table.fileId(), "");
        if (table.largeValueFileId() != 0) {
            rowsAreIntact &= isIntact(table.largeValueFileId(), "large values: ");
        }
        if (rowsAreIntact && table.largeValueFileId() != 0) {
            rowsAreIntact = passes("", this::readLargeValues);
        }
        for (Index index : table.indexes().stream().filter(Index::isValid).toList()) {
            String place = "index \"" + index.name() + "\": ";
            if (isIntact(index.fileId(), place)
                    && passes(place, view -> storage.btree(index.fileId()).check())
                    && rowsAreIntact) {
                passes(place, view -> compareWithRows(view, index, place));
            }
        }
    }

    private boolean isIntact(long fileId, String place) {
        int before = problems.size();
        storage.verifyFile(fileId, context.transaction().waiter(), damage -> problems.add(place + damage.getMessage()));
        return problems.size() == before;
    }

    /** Runs the step in a level of its own and undoes that, so that the files it makes are gone afterwards. */
    private boolean passes(String place, Consumer<ReadView> step) {
        Transaction transaction = context.transaction();
        int level = transaction.beginLevel();
        try (ReadView view = transaction.openLatestView()) {
            step.accept(view);
            return true;
        } catch (DatabaseException e) {
            boolean breaksConstraint = e.is(SqlState.UNIQUE_VIOLATION) || e.is(SqlState.EXCLUSION_VIOLATION);
            problems.add(place
                    + (breaksConstraint
                            ? e.field(DatabaseException.Field.DETAIL)
                            : e.requireDamage().getMessage()));
            return false;
        } finally {
            transaction.rollBackLevel(level);
            transaction.releaseLevel(level);
        }
    }

    private void readLargeValues(ReadView view) {
        StoredRowScan rows = new StoredRowScan(storage, table, view);
        while (rows.nextRow()) {
            for (int column = 0; column < table.columns().size(); column++) {
                if (!table.columns().get(column).dropped()) {
                    rows.select(column);
                }
            }
        }
    }

    /** Builds the index anew and walks the two side by side. They may differ only in entries for rows that are dead. */
    private void compareWithRows(ReadView view, Index index, String place) {
        BTree rebuilt = storage.createBTree(context.transaction(), false);
        IndexBuilder.build(context, table, index.withFile(rebuilt.fileId()));
        Entries due = new Entries(rebuilt);
        Entries found = new Entries(storage.btree(index.fileId()));
        Heap heap = storage.heap(table.fileId());
        RowBuffer row = new RowBuffer();
        int limit = problems.size() + MAX_PROBLEMS_PER_INDEX;
        while ((due.key != null || found.key != null) && problems.size() < limit) {
            context.checkInterrupt();
            int order = due.compareTo(found);
            long address = order < 0 ? due.address : found.address;
            if (order != 0 && heap.lookUp(view, address, row) == Heap.Lookup.FOUND) {
                problems.add(place + "row (" + RowAddress.page(address) + "," + RowAddress.slot(address) + ") "
                        + (order < 0 ? "has no entry" : "has an entry with a wrong key"));
            }
            if (order <= 0) {
                due.advance();
            }
            if (order >= 0) {
                found.advance();
            }
        }
    }

    /** A tree's entries in their order. The key is null past the last. */
    private static final class Entries {
        private final BTree.Cursor cursor;
        byte @Nullable [] key;
        long address;

        Entries(BTree tree) {
            cursor = tree.cursor();
            cursor.seek(new ByteSink(0), true, new ByteSink(0), true, false);
            advance();
        }

        void advance() {
            key = cursor.next() ? cursor.key() : null;
            address = key == null ? RowAddress.NONE : cursor.address();
        }

        int compareTo(Entries other) {
            if (key == null || other.key == null) {
                return key == null ? 1 : -1;
            }
            int order = Arrays.compareUnsigned(key, other.key);
            return order != 0 ? order : Long.compare(address, other.address);
        }
    }
}
