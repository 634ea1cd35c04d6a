package gajah.sql.table;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.heap.Heap;
import gajah.storage.heap.Placement;
import gajah.storage.heap.RowBatch;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Changes a table's rows, keeping NOT NULL, its indexes and its large values right. Reused by one session. */
public final class TableWriter {
    private static final int BATCH_BYTES = 32 * 1024;
    private static final int BATCH_ROWS = 1024;
    private static final int KEPT_BYTES = 4 * BATCH_BYTES;

    private final Context context;
    private final Table table;
    private final boolean decodable;
    private final Heap heap;
    private final Cleaner cleaner;
    private final Counts counts;
    private final Column[] definitions;
    private final IndexWriter[] indexes;
    private final BitSet indexedColumns = new BitSet();
    private final BitSet uniqueColumns = new BitSet();
    private final LargeValues largeValues;
    private final OldIdentity identity;

    private final RowBatch batch = new RowBatch();
    private final RowBuilder batchBuilder;

    private final RowBuffer oldRow = new RowBuffer();
    private final RowFields oldFields;
    private final ByteSink newRow = new ByteSink(128);
    private final RowBuilder newBuilder;
    private final RowFields newFields;
    private final BitSet changedColumns = new BitSet();
    private final Placement placement = new Placement();
    private long flushedRows;
    private @Nullable ReadView view;

    private boolean keepsEqualLargeValues;
    private @Nullable RowChange change;
    private @Nullable Consumer<RowChange> insertObserver;
    private @Nullable Consumer<RowChange> updateObserver;
    private @Nullable Consumer<RowChange> deleteObserver;

    private TableWriter(Context context, Table table, List<Index> keptUp, boolean decodable) {
        Storage storage = context.instance().storage();
        Type[] types = RowFormat.types(table);
        this.context = context;
        this.table = table;
        this.decodable = decodable;
        this.heap = storage.heap(table.fileId());
        // A rewrite changes no row.
        this.counts = decodable ? context.tally().of(table.oid()) : new Counts();
        this.cleaner = context.instance().service(Cleaner.class);
        this.definitions = table.columns().toArray(new Column[0]);
        this.largeValues = new LargeValues(storage, table);
        this.identity = new OldIdentity(table, types, largeValues);
        this.batchBuilder = new RowBuilder(types, batch.payloads());
        this.newBuilder = new RowBuilder(types, newRow);
        this.oldFields = new RowFields(table);
        this.newFields = new RowFields(table);
        List<IndexWriter> writers = new ArrayList<>();
        for (Index index : keptUp) {
            if (index.state() != Index.State.UNUSED) {
                writers.add(new IndexWriter(context, table, index, heap));
            }
            for (int column = 0; column < definitions.length; column++) {
                if (index.covers(column)) {
                    indexedColumns.set(column);
                    // Only these can be referenced, so only their change must wait for key-share locks.
                    if ((index.unique() || index.isTemporal()) && index.isPlain()) {
                        uniqueColumns.set(column);
                    }
                }
            }
        }
        this.indexes = writers.toArray(new IndexWriter[0]);
    }

    public static TableWriter of(Context context, Table table) {
        return new TableWriter(context, table, table.indexes(), true);
    }

    /** For filling a table's new files: the inserts are not decoded, and the indexes are left to be built. */
    public static TableWriter forRewrite(Context context, Table table) {
        return new TableWriter(context, table, List.of(), false);
    }

    /** Starts a statement, forgetting rows that a failed one left unflushed. */
    public void begin(ReadView statementView) {
        view = statementView;
        flushedRows = 0;
        batch.clear();
        for (IndexWriter index : indexes) {
            index.begin(statementView);
        }
    }

    /** Tells the observer of each change of this kind, once the row and its index entries are written. */
    public void observe(RowChange.Kind kind, Consumer<RowChange> observer) {
        if (change == null) {
            change = new RowChange(table, largeValues, indexes);
        }
        switch (kind) {
            case INSERT -> insertObserver = observer;
            case UPDATE -> updateObserver = observer;
            case DELETE -> deleteObserver = observer;
        }
    }

    /** The lock that an update of these columns may need. */
    public RowLockMode lockMode(int[] columns) {
        for (int column : columns) {
            if (uniqueColumns.get(column)) {
                return RowLockMode.UPDATE;
            }
        }
        return RowLockMode.NO_KEY_UPDATE;
    }

    /** Queues a row, with one slot for each of the table's columns (-1: NULL). A full batch is flushed. */
    public void insert(Values row, int[] slots) {
        int start = batch.payloads().length();
        build(row, slots);
        for (IndexWriter index : indexes) {
            index.queue(batch.count(), row, slots);
        }
        if (endRow(start)) {
            flush();
        }
    }

    private void build(Values row, int[] slots) {
        int start = batch.payloads().length();
        batchBuilder.begin();
        for (int column = 0; column < definitions.length; column++) {
            int slot = slots[column];
            if (slot >= 0 && !row.nulls[slot]) {
                batchBuilder.add(row, slot);
            } else if (definitions[column].notNull()) {
                // A duplicate key in an earlier row is the error to report.
                batch.payloads().truncate(start);
                flush();
                throw RowErrors.nullViolation(context, table, column, row, slots);
            } else {
                batchBuilder.addNull();
            }
        }
    }

    /** Returns whether the batch is full. */
    private boolean endRow(int start) {
        ByteSink payloads = batch.payloads();
        boolean full = payloads.length() >= BATCH_BYTES || batch.count() + 1 == BATCH_ROWS;
        if (payloads.length() - start > RowShrinker.TARGET_BYTES) {
            shrink(payloads, start);
            // A decoder holds chunks in memory until their row comes.
            full |= RowFormat.hasLarge(payloads.array(), start);
        }
        batch.endRow();
        return full;
    }

    /** Writes the queued rows: at the statement's end, and before anything that could look for them. */
    public void flush() {
        if (batch.count() == 0) {
            return;
        }
        try {
            writeBatch();
            indexBatch(indexes);
            flushedRows += batch.count();
        } finally {
            clearBatch();
        }
    }

    private void writeBatch() {
        cleaner.noteWrite();
        PredicateLocks.insertRows(view(), table);
        heap.insert(view(), batch, decodable);
        counts.add(Counter.INSERTS, batch.count());
        placement.address = batch.address(batch.count() - 1);
    }

    private void indexBatch(IndexWriter[] pending) {
        Consumer<RowChange> observer = insertObserver;
        for (int row = 0; (pending.length > 0 || observer != null) && row < batch.count(); row++) {
            for (IndexWriter index : pending) {
                try {
                    index.insertQueued(batch, row, observer != null);
                } catch (DatabaseException e) {
                    throw e.inRow(flushedRows + row);
                }
            }
            if (observer != null) {
                observer.accept(change().ofInsert(batch, row));
            }
        }
    }

    private void clearBatch() {
        batch.clear();
        batch.payloads().clearAndTrim(KEPT_BYTES);
    }

    /** Puts one row in the heap only. Nothing may be queued, and {@link #finishAlone} must follow. */
    long writeAlone(Values row, int[] slots) {
        build(row, slots);
        endRow(0);
        writeBatch();
        return placement.address;
    }

    void finishAlone(IndexWriter[] pending, Values row, int[] slots) {
        try {
            for (IndexWriter index : pending) {
                index.queue(0, row, slots);
            }
            indexBatch(pending);
        } finally {
            clearBatch();
        }
    }

    void requireNoNulls(Values row, int[] slots) {
        for (int column = 0; column < definitions.length; column++) {
            if (definitions[column].notNull() && (slots[column] < 0 || row.nulls[slots[column]])) {
                throw RowErrors.nullViolation(context, table, column, row, slots);
            }
        }
    }

    List<IndexWriter> indexes() {
        return List.of(indexes);
    }

    Table table() {
        return table;
    }

    Heap heap() {
        return heap;
    }

    private RowChange change() {
        return Objects.requireNonNull(change);
    }

    /** Sets the given columns, ascending, of the version at the address; the others are copied undecoded. */
    public WriteResult update(long address, int[] columns, Values row, int[] slots) {
        flush();
        readOld(address);
        return keepsEqualLargeValues && RowFormat.hasLarge(oldRow.payload.array(), 0)
                ? replaceDiffering(address, columns, row, slots)
                : replace(address, columns, row, slots);
    }

    /** For updates that set every column, as after a BEFORE trigger: a large value that is the same stays put. */
    public void keepEqualLargeValues() {
        keepsEqualLargeValues = true;
    }

    private WriteResult replaceDiffering(long address, int[] columns, Values row, int[] slots) {
        buildUpdated(columns, row, slots);
        newFields.parse(newRow.array(), 0);
        int[] differing = new int[columns.length];
        int[] theirSlots = new int[columns.length];
        int count = 0;
        for (int n = 0; n < columns.length; n++) {
            if (oldFields.isPlain(columns[n]) || !largeValues.areSame(oldFields, newFields, columns[n])) {
                differing[count] = columns[n];
                theirSlots[count++] = slots[n];
            }
        }
        return replace(address, Arrays.copyOf(differing, count), row, theirSlots);
    }

    private WriteResult replace(long address, int[] columns, Values row, int[] slots) {
        buildUpdated(columns, row, slots);
        findChanges(columns);
        boolean keyChanged = uniqueColumns.intersects(changedColumns);
        if (newRow.length() > RowShrinker.TARGET_BYTES) {
            // Chunks are written first, so the update must be sure to succeed.
            RowLockMode mode = keyChanged ? RowLockMode.UPDATE : RowLockMode.NO_KEY_UPDATE;
            WriteResult locked = heap.lock(view(), address, mode, true);
            if (locked != WriteResult.DONE) {
                return locked;
            }
            shrink(newRow, 0);
        }
        ByteSink oldIdentity = identity.ofUpdate(oldFields, changedColumns);
        WriteResult result =
                heap.update(view(), address, newRow, !changedColumns.isEmpty(), keyChanged, oldIdentity, placement);
        if (result == WriteResult.DONE) {
            PredicateLocks.writeRow(view(), table, oldRow);
            counts.add(Counter.UPDATES, 1);
            counts.add(Counter.HEAP_ONLY_UPDATES, placement.needsIndexEntries ? 0 : 1);
            if (placement.needsIndexEntries) {
                for (IndexWriter index : indexes) {
                    index.insertUpdated(newRow, placement.address, changedColumns, updateObserver != null);
                }
            }
            if (updateObserver != null) {
                updateObserver.accept(change().ofUpdate(oldRow, newRow, placement.address));
            }
            deleteLargeValues(columns);
        }
        newRow.clearAndTrim(KEPT_BYTES);
        return result;
    }

    /** Where the last update, or the last flushed insert, put its row. */
    public long lastAddress() {
        return placement.address;
    }

    /** The error for a row to be inserted that fails the check; an earlier row's fault or a NULL is thrown first. */
    public DatabaseException checkViolation(String check, Values row, int[] slots) {
        flush();
        requireNoNulls(row, slots);
        return RowErrors.checkViolation(context, table, check, row, slots);
    }

    /** The same for the row that {@link #update} would make. */
    public DatabaseException checkViolation(String check, long address, int[] columns, Values row, int[] slots) {
        readOld(address);
        buildUpdated(columns, row, slots);
        return checkViolation(check, decodeUpdated(), allColumns());
    }

    public WriteResult delete(long address) {
        return delete(address, false);
    }

    /** {@code moving} says that the row goes on in another partition. */
    public WriteResult delete(long address, boolean moving) {
        flush();
        readOld(address);
        ByteSink old = identity.ofDelete(oldFields);
        WriteResult result = moving ? heap.moveAway(view(), address, old) : heap.delete(view(), address, old);
        if (result == WriteResult.DONE) {
            PredicateLocks.writeRow(view(), table, oldRow);
            counts.add(Counter.DELETES, 1);
            if (deleteObserver != null) {
                deleteObserver.accept(change().ofDelete(oldRow));
            }
            deleteLargeValues(null);
        }
        return result;
    }

    /** Copies out a version that the statement sees or has locked. */
    public void read(long address, RowBuffer row) {
        if (!heap.read(address, row)) {
            throw new AssertionError("a version that is visible or locked was pruned");
        }
    }

    private void readOld(long address) {
        cleaner.noteWrite();
        read(address, oldRow);
        oldFields.parse(oldRow.payload.array(), 0);
    }

    private void buildUpdated(int[] columns, Values row, int[] slots) {
        int nullColumn = -1;
        newRow.clear();
        newBuilder.begin();
        for (int column = 0, n = 0; column < definitions.length; column++) {
            if (n < columns.length && columns[n] == column) {
                int slot = slots[n++];
                if (slot >= 0 && !row.nulls[slot]) {
                    newBuilder.add(row, slot);
                } else {
                    newBuilder.addNull();
                    nullColumn = nullColumn < 0 && definitions[column].notNull() ? column : nullColumn;
                }
            } else if (definitions[column].dropped()) {
                newBuilder.addNull();
            } else {
                newBuilder.copy(oldFields);
            }
        }
        if (nullColumn >= 0) {
            throw RowErrors.nullViolation(context, table, nullColumn, decodeUpdated(), allColumns());
        }
    }

    private Values decodeUpdated() {
        Values row = new Values(definitions.length);
        RowReader.of(context.instance().storage(), table, allColumns()).read(newRow.array(), 0, row, allColumns());
        return row;
    }

    private int[] allColumns() {
        int[] columns = new int[definitions.length];
        Arrays.setAll(columns, column -> column);
        return columns;
    }

    /** Finds the indexed columns whose stored bytes differ. */
    private void findChanges(int[] assigned) {
        changedColumns.clear();
        boolean parsed = false;
        for (int column : assigned) {
            if (indexedColumns.get(column)) {
                if (!parsed) {
                    newFields.parse(newRow.array(), 0);
                    parsed = true;
                }
                changedColumns.set(column, !largeValues.areSame(oldFields, newFields, column));
            }
        }
    }

    /** Deletes the old row's out-of-line values: all, or those that an update of these columns left behind. */
    private void deleteLargeValues(int @Nullable [] assigned) {
        if (!RowFormat.hasLarge(oldRow.payload.array(), 0)) {
            return;
        }
        for (int column = 0; column < definitions.length; column++) {
            if (oldFields.form(column) == RowFields.Form.EXTERNAL
                    && (assigned == null
                            || definitions[column].dropped()
                            || Arrays.binarySearch(assigned, column) >= 0)) {
                largeValues.delete(view(), oldFields.bytes(column), oldFields.offset(column));
            }
        }
    }

    private void shrink(ByteSink sink, int start) {
        RowBatch single = new RowBatch();
        new RowShrinker(table, chunk -> {
                    context.checkInterrupt();
                    single.clear();
                    single.payloads().put(chunk.array(), 0, chunk.length());
                    single.endRow();
                    largeValues.heap().insert(view(), single, decodable);
                    return single.address(0);
                })
                .shrink(sink, start);
    }

    ReadView view() {
        return Objects.requireNonNull(view);
    }
}
