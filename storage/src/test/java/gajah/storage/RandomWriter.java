package gajah.storage;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.heap.Placement;
import gajah.storage.heap.RowBatch;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Runs random transactions on its own keys of a shared, indexed heap, and knows what a recovery may show of them. */
final class RandomWriter {
    static final int KEYS = 150;

    private static final int KEY_BYTES = 120;

    /** Rows by key, and a file of its own that it replaces now and then, holding one row. */
    private record State(Map<Integer, Integer> rows, long sideFile) {}

    private final int id;
    private final long heapFile;
    private final long indexFile;
    private final Random random;

    /** The state after each commit that may be the last to survive; a synchronous commit rules out those before. */
    private final TreeMap<Long, State> possible = new TreeMap<>();

    private Storage storage;
    private Transaction transaction;
    private Map<Integer, Integer> rows;
    private long sideFile;

    RandomWriter(int id, long heapFile, long indexFile, long seed) {
        this.id = id;
        this.heapFile = heapFile;
        this.indexFile = indexFile;
        this.random = new Random(seed);
        possible.put(0L, new State(Map.of(), 0));
    }

    /** Works until the disk fails, or for so many transactions. Leaves the last one open. */
    void run(Storage open, int transactions) {
        storage = open;
        try {
            transaction = storage.newTransaction(id, 1);
            for (int i = 0; i < transactions; i++) {
                transact();
            }
            begin();
            write();
        } catch (DatabaseException e) {
            assertThat(e.code()).as("%s", e).isEqualTo(SqlState.IO_ERROR.code());
        }
    }

    private void begin() {
        rows = new HashMap<>(possible.lastEntry().getValue().rows);
        sideFile = possible.lastEntry().getValue().sideFile;
        transaction.begin(Isolation.READ_COMMITTED);
    }

    private void transact() {
        begin();
        List<Map<Integer, Integer>> savepoints = new ArrayList<>();
        for (int steps = 1 + random.nextInt(12); steps > 0; steps--) {
            int choice = random.nextInt(10);
            int level = savepoints.isEmpty() ? 0 : 1 + random.nextInt(savepoints.size());
            if (choice < 2) {
                transaction.beginLevel();
                savepoints.add(new HashMap<>(rows));
            } else if (choice == 2 && level > 0) {
                transaction.rollBackLevel(level);
                savepoints.subList(level, savepoints.size()).clear();
                rows = new HashMap<>(savepoints.getLast());
            } else if (choice == 3 && level > 0) {
                transaction.releaseLevel(level);
                savepoints.subList(level - 1, savepoints.size()).clear();
            } else {
                write();
            }
        }
        long dropped = random.nextInt(8) == 0 ? replaceSideFile() : 0;
        if (random.nextInt(6) == 0) {
            transaction.abort();
        } else {
            commit(dropped);
        }
        if (id == 0 && random.nextInt(10) == 0) {
            storage.heap(heapFile).vacuum(List.of(storage.btree(indexFile)), transaction.waiter());
        } else if (random.nextInt(30) == 0) {
            storage.checkpoint(transaction.waiter());
        }
    }

    private void commit(long droppedFile) {
        long number = possible.lastKey() + 1;
        boolean synchronous = random.nextInt(4) != 0;
        possible.put(number, new State(rows, sideFile));
        transaction.commit(synchronous, Ledger.attachment(id, sideFile, droppedFile));
        if (synchronous) {
            possible.headMap(number).clear();
        }
    }

    private long replaceSideFile() {
        long old = sideFile;
        Heap heap = storage.createHeap(transaction, true);
        sideFile = heap.fileId();
        try (ReadView view = transaction.openView()) {
            insert(heap, view, row(id, (int) sideFile));
        }
        if (old != 0) {
            storage.dropAtCommit(transaction, old);
        }
        return old;
    }

    private void write() {
        int key = id * KEYS + random.nextInt(KEYS);
        int value = random.nextInt(1_000_000);
        Heap heap = storage.heap(heapFile);
        try (ReadView view = transaction.openView()) {
            RowBuffer found = find(view, key);
            assertThat(found == null ? null : Bytes.getInt(found.payload.array(), 4))
                    .isEqualTo(rows.get(key));
            if (found == null) {
                index(key, insert(heap, view, row(key, value)));
                rows.put(key, value);
            } else if (random.nextInt(4) == 0) {
                assertThat(heap.delete(view, found.address, null)).isEqualTo(WriteResult.DONE);
                rows.remove(key);
            } else {
                Placement placed = new Placement();
                assertThat(heap.update(view, found.address, row(key, value), false, false, null, placed))
                        .isEqualTo(WriteResult.DONE);
                if (placed.needsIndexEntries) {
                    index(key, placed.address);
                }
                rows.put(key, value);
            }
        }
    }

    static long insert(Heap heap, ReadView view, ByteSink row) {
        RowBatch batch = new RowBatch();
        batch.payloads().put(row.toByteArray());
        batch.endRow();
        heap.insert(view, batch, true);
        return batch.address(0);
    }

    static ByteSink row(int key, int value) {
        byte[] filler = new byte[value % 1500];
        Arrays.fill(filler, (byte) value);
        return new ByteSink().putInt(key).putInt(value).put(filler);
    }

    private static ByteSink indexKey(int key) {
        return new ByteSink().putIntBigEndian(key).put(new byte[KEY_BYTES - Integer.BYTES]);
    }

    private void index(int key, long address) {
        storage.btree(indexFile).insert(indexKey(key).array(), 0, KEY_BYTES, address);
    }

    private RowBuffer find(ReadView view, int key) {
        BTree.Cursor cursor = storage.btree(indexFile).cursor();
        cursor.seek(indexKey(key), true, indexKey(key), true, false);
        RowBuffer found = null;
        while (cursor.next()) {
            RowBuffer row = new RowBuffer();
            Heap.Lookup lookup = storage.heap(heapFile).lookUp(view, cursor.address(), row);
            if (lookup == Heap.Lookup.FOUND) {
                assertThat(found).as("second version of key %d", key).isNull();
                assertThat(Bytes.getInt(row.payload.array(), 0)).isEqualTo(key);
                found = row;
            } else if (lookup == Heap.Lookup.GONE) {
                cursor.markGone();
            }
        }
        return found;
    }

    /** The heap's visible rows by key, each checked byte for byte. */
    static Map<Integer, Integer> scan(Heap heap, ReadView view) {
        Map<Integer, Integer> found = new HashMap<>();
        HeapScan scan = heap.scan(view, 0, heap.pageCount());
        while (scan.nextPage()) {
            scan.stabilize();
            for (int i = 0; i < scan.count(); i++) {
                int at = scan.payloadOffsets()[i];
                int key = Bytes.getInt(scan.page(), at);
                int value = Bytes.getInt(scan.page(), at + Integer.BYTES);
                assertThat(Arrays.copyOfRange(scan.page(), at, at + scan.payloadLength(i)))
                        .isEqualTo(row(key, value).toByteArray());
                assertThat(found.put(key, value)).isNull();
            }
        }
        return found;
    }

    /** Checks that heap, index and files all show the commit that the ledger names, and goes on from there. */
    void verify(Storage recovered, Ledger ledger, ReadView view, Map<Integer, Integer> scanned) {
        storage = recovered;
        long number = ledger.commits[id];
        assertThat(possible).as("surviving commit of writer %d", id).containsKey(number);
        State state = possible.get(number);
        possible.clear();
        possible.put(number, state);
        for (int key = id * KEYS; key < (id + 1) * KEYS; key++) {
            RowBuffer row = find(view, key);
            assertThat(scanned.get(key)).as("key %d by scan", key).isEqualTo(state.rows.get(key));
            assertThat(row == null ? null : Bytes.getInt(row.payload.array(), 4))
                    .as("key %d by index", key)
                    .isEqualTo(state.rows.get(key));
        }
        if (state.sideFile != 0) {
            assertThat(scan(storage.heap(state.sideFile), view)).isEqualTo(Map.of(id, (int) state.sideFile));
        }
    }
}
