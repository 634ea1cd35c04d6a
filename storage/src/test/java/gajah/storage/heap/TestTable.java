package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.btree.BTree;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageKind;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.lock.RowLockMode;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.TestEngine;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A heap of rows with a key, a value and padding, and an index on the key. */
final class TestTable {
    record Row(long address, int key, long value) {
        static Row of(RowBuffer buffer) {
            return at(buffer.address, buffer.payload.array(), 0);
        }

        static Row at(long address, byte[] bytes, int offset) {
            return new Row(address, Bytes.getInt(bytes, offset), Bytes.getLong(bytes, offset + Integer.BYTES));
        }
    }

    final Heap heap;
    final BTree index;

    TestTable(Heap heap, BTree index) {
        this.heap = heap;
        this.index = index;
    }

    TestTable(TestEngine engine, Heaps heaps) {
        this(
                heaps.create(engine.pool.createFile(PageKind.HEAP, true)),
                new BTree(engine.pool.createFile(PageKind.INDEX, true)));
    }

    TestTable(TestEngine engine) {
        this(engine, new Heaps(engine.transactions));
    }

    /** Commits the keys from 0 up to the count, each with the value 0. */
    TestTable load(TestEngine engine, int count) {
        try (Transaction transaction = engine.begin()) {
            ReadView view = transaction.openView();
            RowBatch batch = new RowBatch();
            for (int key = 0; key < count; key++) {
                encode(batch.payloads(), key, 0, 88);
                batch.endRow();
            }
            heap.insert(view, batch, true);
            for (int key = 0; key < count; key++) {
                addEntry(key, batch.address(key));
            }
            transaction.commit(true, null);
        }
        return this;
    }

    long insert(ReadView view, int key, long value, int padding) {
        RowBatch batch = new RowBatch();
        encode(batch.payloads(), key, value, padding);
        batch.endRow();
        heap.insert(view, batch, true);
        addEntry(key, batch.address(0));
        return batch.address(0);
    }

    WriteResult update(ReadView view, Row row, long value) {
        return update(view, row, value, 88, false, false);
    }

    WriteResult update(ReadView view, Row row, long value, int padding, boolean indexed, boolean keyChanged) {
        Placement placed = new Placement();
        ByteSink payload = encode(new ByteSink(), row.key(), value, padding);
        WriteResult result = heap.update(view, row.address(), payload, indexed, keyChanged, null, placed);
        if (result == WriteResult.DONE && placed.needsIndexEntries) {
            addEntry(row.key(), placed.address);
        }
        return result;
    }

    /** As a statement at read committed does it. */
    void add(Transaction transaction, int key, long amount, boolean indexed) {
        try (ReadView view = transaction.openView()) {
            Row row = get(view, key);
            WriteResult result = update(view, row, row.value() + amount, 88, indexed, false);
            if (result == WriteResult.UPDATED) {
                RowBuffer newest = new RowBuffer();
                assertThat(heap.lockNewest(view, row.address(), RowLockMode.NO_KEY_UPDATE, true, newest))
                        .isEqualTo(WriteResult.DONE);
                row = Row.of(newest);
                assertThat(row.key()).isEqualTo(key);
                result = update(view, row, row.value() + amount, 88, indexed, false);
            }
            assertThat(result).isEqualTo(WriteResult.DONE);
        }
    }

    Row get(ReadView view, int key) {
        List<Row> rows = lookUp(view, key, key);
        assertThat(rows).as("rows with key %d", key).hasSize(1);
        return rows.getFirst();
    }

    List<Row> lookUp(ReadView view, int firstKey, int lastKey) {
        List<Row> rows = new ArrayList<>();
        RowBuffer buffer = new RowBuffer();
        BTree.Cursor cursor = index.cursor();
        cursor.seek(keyOf(firstKey), true, keyOf(lastKey), true, false);
        while (cursor.next()) {
            switch (heap.lookUp(view, cursor.address(), buffer)) {
                case FOUND -> rows.add(Row.of(buffer));
                case GONE -> cursor.markGone();
                case INVISIBLE, SUPERSEDED -> {}
            }
        }
        return rows;
    }

    List<Row> scan(ReadView view) {
        List<Row> rows = new ArrayList<>();
        HeapScan scan = heap.scan(view, 0, heap.pageCount());
        while (scan.nextPage()) {
            int before = rows.size();
            decode(scan, rows);
            if (!scan.validate()) {
                rows.subList(before, rows.size()).clear();
                scan.stabilize();
                decode(scan, rows);
            }
        }
        return rows;
    }

    static Map<Integer, Long> values(List<Row> rows) {
        return rows.stream().collect(Collectors.toMap(Row::key, Row::value));
    }

    void vacuum() {
        heap.vacuum(List.of(index), new Waiter());
    }

    /** How many slots of one of {@link HeapPage}'s kinds the heap has. */
    int slots(int kind) {
        byte[] page = new byte[Page.SIZE];
        int count = 0;
        for (int number = 0; number < heap.pageCount(); number++) {
            heap.copyPage(number, page);
            for (int slot = HeapPage.slotCount(page); slot > 0; slot--) {
                count += HeapPage.kind(HeapPage.entry(page, slot)) == kind ? 1 : 0;
            }
        }
        return count;
    }

    private static void decode(HeapScan scan, List<Row> rows) {
        for (int row = 0; row < scan.count(); row++) {
            rows.add(Row.at(scan.address(row), scan.page(), scan.payloadOffsets()[row]));
        }
    }

    void addEntry(int key, long address) {
        index.insert(keyOf(key).array(), 0, Integer.BYTES, address);
    }

    private static ByteSink keyOf(int key) {
        return new ByteSink(Integer.BYTES).putIntBigEndian(key);
    }

    private static ByteSink encode(ByteSink sink, int key, long value, int padding) {
        return sink.putInt(key).putLong(value).put(new byte[padding]);
    }
}
