package gajah.storage.heap;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.Storage;
import gajah.storage.StorageClient;
import gajah.storage.buffer.Page;
import gajah.storage.file.DiskFileSystem;
import gajah.storage.heap.TestTable.Row;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Crashes again and again amid savepoints, pruning, vacuum and checkpoints, with pages evicted at any time. */
class HeapRecoveryTest {
    private static final Storage.Options OPTIONS = new Storage.Options(32L * Page.SIZE, 1 << 22, 3_600_000, false);

    /** Has no state but the list of its files. */
    private record Client(Set<Long> liveFiles) implements StorageClient {
        @Override
        public byte[] saveState() {
            return new byte[0];
        }

        @Override
        public void restoreState(byte[] state) {}

        @Override
        public void committed(byte[] attachment, long commitEndLsn) {}

        @Override
        public void redoState(byte[] payload) {}
    }

    private final Client client = new Client(new HashSet<>());
    private final Random random = new Random(1);
    private Map<Integer, Long> committed = new HashMap<>();
    private int counter;

    @Test
    void whatWasCommittedIsThereAndNothingElse(@TempDir Path directory) {
        long heapId = 0;
        long indexId = 0;
        for (int life = 0; life < 12; life++) {
            try (DiskFileSystem files = new DiskFileSystem(directory)) {
                Storage storage = Storage.open(files, OPTIONS, client);
                Transaction writer = storage.newTransaction(1, 1);
                if (life == 0) {
                    writer.begin(Isolation.READ_COMMITTED);
                    heapId = storage.createHeap(writer, true).fileId();
                    indexId = storage.createBTree(writer, true).fileId();
                    client.liveFiles().addAll(List.of(heapId, indexId));
                    writer.commit(true, null);
                }
                TestTable table = new TestTable(storage.heap(heapId), storage.btree(indexId));
                Transaction reader = storage.newTransaction(2, 1);
                reader.begin(Isolation.REPEATABLE_READ);
                ReadView old = reader.openView();
                assertThat(TestTable.values(table.scan(old))).isEqualTo(committed);
                assertThat(TestTable.values(table.lookUp(old, 0, counter))).isEqualTo(committed);
                if (life % 2 == 0) {
                    reader.abort();
                }
                for (int round = 0; round < 60; round++) {
                    Map<Integer, Long> rows = work(storage, table, writer);
                    if (random.nextInt(5) == 0) {
                        writer.abort();
                    } else {
                        writer.commit(true, null);
                        committed = rows;
                    }
                }
                if (life % 4 == 3) {
                    table = rewrite(storage, table, writer);
                    heapId = table.heap.fileId();
                    indexId = table.index.fileId();
                }
                work(storage, table, writer);
                storage.flush(storage.insertLsn());
                storage.abandon();
            }
        }
    }

    @Test
    void oldStatusFilesGoAndTheirRowsStayRight(@TempDir Path directory) throws IOException {
        long[] fileIds = new long[2];
        long aborted;
        try (DiskFileSystem files = new DiskFileSystem(directory)) {
            Storage storage = Storage.open(files, OPTIONS, client);
            Transaction writer = storage.newTransaction(1, 1);
            writer.begin(Isolation.READ_COMMITTED);
            TestTable table = new TestTable(storage.createHeap(writer, true), storage.createBTree(writer, true));
            fileIds[0] = table.heap.fileId();
            fileIds[1] = table.index.fileId();
            client.liveFiles().addAll(List.of(fileIds[0], fileIds[1]));
            int level = writer.beginLevel();
            table.insert(writer.openView(), 1, 1, 0);
            aborted = writer.levelXid();
            writer.rollBackLevel(level);
            table.insert(writer.openView(), 2, 2, 0);
            while (writer.levelXid() < Heaps.MAX_UNSETTLED_IDS + 100_000) {
                writer.releaseLevel(level);
                writer.beginLevel();
            }
            writer.commit(true, null);
            storage.checkpoint(writer.waiter());
            long before = sizeOf(directory);
            assertThat(table.heap.needsVacuum()).isTrue();
            table.vacuum();
            writer.begin(Isolation.READ_COMMITTED);
            writer.beginLevel();
            table.insert(writer.openView(), 3, 3, 0);
            writer.commit(true, null);
            storage.checkpoint(writer.waiter());
            assertThat(sizeOf(directory)).isLessThan(before / 2);
            storage.abandon();
        }
        try (DiskFileSystem files = new DiskFileSystem(directory);
                Storage storage = Storage.open(files, OPTIONS, client);
                Transaction reader = storage.newTransaction(1, 1)) {
            reader.begin(Isolation.READ_COMMITTED);
            TestTable table = new TestTable(storage.heap(fileIds[0]), storage.btree(fileIds[1]));
            assertThat(TestTable.values(table.scan(reader.openView()))).isEqualTo(Map.of(2, 2L, 3, 3L));
            assertThat(storage.transactions().status(aborted)).isEqualTo(TransactionStatus.FORGOTTEN);
        }
    }

    private static long sizeOf(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.mapToLong(path -> path.toFile().length()).sum();
        }
    }

    /** Leaves a transaction open, and returns the rows that it sees. */
    private Map<Integer, Long> work(Storage storage, TestTable table, Transaction writer) {
        Map<Integer, Long> rows = new HashMap<>(committed);
        writer.begin(Isolation.READ_COMMITTED);
        for (int step = random.nextInt(8); step >= 0; step--) {
            Map<Integer, Long> before = new HashMap<>(rows);
            int level = writer.beginLevel();
            for (int write = random.nextInt(4); write >= 0; write--) {
                write(table, writer, rows);
            }
            if (random.nextInt(150) == 0) {
                storage.checkpoint(writer.waiter());
            } else if (random.nextInt(40) == 0) {
                table.vacuum();
            }
            if (random.nextInt(4) == 0) {
                writer.rollBackLevel(level);
                rows = before;
            }
        }
        return rows;
    }

    private void write(TestTable table, Transaction writer, Map<Integer, Long> rows) {
        try (ReadView view = writer.openView()) {
            int number = counter++;
            if (rows.size() < 200 && (rows.isEmpty() || random.nextBoolean())) {
                table.insert(view, number, number, random.nextInt(2000));
                rows.put(number, (long) number);
                return;
            }
            Row row = table.get(view, List.copyOf(rows.keySet()).get(random.nextInt(rows.size())));
            if (random.nextInt(10) == 0) {
                table.heap.delete(view, row.address(), null);
                rows.remove(row.key());
            } else {
                table.update(view, row, number, random.nextInt(2000), random.nextInt(3) == 0, false);
                rows.put(row.key(), (long) number);
            }
        }
    }

    private TestTable rewrite(Storage storage, TestTable table, Transaction writer) {
        writer.begin(Isolation.READ_COMMITTED);
        TestTable copy = new TestTable(storage.createHeap(writer, true), storage.createBTree(writer, true));
        ReadView view = writer.openView();
        table.heap.feedVersions(view, (life, bytes, at, length) -> {
            long address = copy.heap.insertCopy(view, life, bytes, at, length);
            copy.addEntry(Row.at(address, bytes, at).key(), address);
        });
        client.liveFiles().addAll(List.of(copy.heap.fileId(), copy.index.fileId()));
        writer.commit(true, null);
        return copy;
    }
}
