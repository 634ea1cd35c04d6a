package gajah.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.bytes.ByteSink;
import gajah.storage.file.DiskFileSystem;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.heap.Heap;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.wal.WalReader;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class StorageTest {
    private static final Storage.Options OPTIONS = new Storage.Options(32 * 8192, 512 * 1024, 60_000, true);

    private final FaultyFileSystem files = new FaultyFileSystem();

    private Storage open() {
        return Storage.open(files, OPTIONS, new Ledger());
    }

    private static long createHeap(Storage storage, boolean logged, int rows) {
        try (Transaction transaction = storage.newTransaction(1, 1)) {
            transaction.begin(Isolation.READ_COMMITTED);
            Heap heap = storage.createHeap(transaction, logged);
            ReadView view = transaction.openView();
            for (int key = 0; key < rows; key++) {
                RandomWriter.insert(heap, view, RandomWriter.row(key, 1000));
            }
            transaction.commit(true, Ledger.attachment(0, heap.fileId(), 0));
            return heap.fileId();
        }
    }

    private static int countRows(Storage storage, long fileId) {
        try (Transaction transaction = storage.newTransaction(1, 1)) {
            transaction.begin(Isolation.READ_COMMITTED);
            return RandomWriter.scan(storage.heap(fileId), transaction.openView())
                    .size();
        }
    }

    private static void awaitCheckpoints(Storage storage, long count) throws InterruptedException {
        while (storage.counters().get("checkpoints") < count) {
            Thread.sleep(2);
        }
    }

    @Test
    void dataLargerThanThePoolSurvivesOnARealDisk(@TempDir Path directory) {
        try (FileSystem disk = new DiskFileSystem(directory)) {
            Storage first = Storage.open(disk, OPTIONS, new Ledger());
            long fileId = createHeap(first, true, 3000);
            first.abandon();
            try (Storage storage = Storage.open(disk, OPTIONS, new Ledger())) {
                assertThat(countRows(storage, fileId)).isEqualTo(3000);
            }
        }
    }

    @Test
    void dataLargerThanThePoolWorksInMemoryWithNoLog() {
        FileSystem memory = new MemoryFileSystem();
        try (Storage storage = Storage.open(memory, OPTIONS, new Ledger())) {
            assertThat(countRows(storage, createHeap(storage, true, 3000))).isEqualTo(3000);
            assertThat(memory.list("wal")).isEmpty();
        }
    }

    @Test
    void anUnloggedHeapSurvivesAShutdownButNotACrash() {
        long fileId;
        try (Storage storage = open()) {
            fileId = createHeap(storage, false, 500);
            assertThat(storage.insertLsn()).isLessThan(1000);
        }
        files.losePower(new Random(1));
        Storage crashing = open();
        assertThat(countRows(crashing, fileId)).isEqualTo(500);
        crashing.abandon();
        try (Storage storage = open()) {
            assertThat(countRows(storage, fileId)).isZero();
        }
    }

    @Test
    void stateRecordsAreReplayedAndFileIdsAreNotReused() {
        Storage crashing = open();
        Transaction transaction = crashing.newTransaction(1, 1);
        transaction.begin(Isolation.READ_COMMITTED);
        long lostFile = crashing.createHeap(transaction, true).fileId();
        crashing.flush(crashing.logState(new ByteSink().putLong(4001).toByteArray()));
        crashing.abandon();
        Ledger ledger = new Ledger();
        try (Storage storage = Storage.open(files, OPTIONS, ledger)) {
            assertThat(ledger.files).containsExactly(4001L);
            assertThat(createHeap(storage, true, 0)).isGreaterThan(lostFile);
        }
    }

    @Test
    void aGrowingLogStartsCheckpointsThatBoundIt() throws InterruptedException {
        try (Storage storage = open()) {
            for (int round = 0; round < 10; round++) {
                createHeap(storage, true, 300);
            }
            // The first is the one at creation.
            awaitCheckpoints(storage, 2);
            storage.checkpoint(new Waiter());
            assertThat(files.list("wal")).hasSizeLessThanOrEqualTo(4);
        }
    }

    @Test
    void theTimeoutStartsACheckpoint() throws InterruptedException {
        try (Storage storage = Storage.open(files, new Storage.Options(1 << 20, 1 << 30, 30, true), new Ledger())) {
            createHeap(storage, true, 1);
            awaitCheckpoints(storage, 2);
            assertThat(files.list("data")).hasSize(1);
        }
    }

    @Test
    void heldLogOutlivesRecoveryAndAnOpenThatIsGivenUp() {
        Storage crashing = open();
        long held = crashing.wal().holdFromNow("slot");
        createHeap(crashing, true, 2000);
        crashing.checkpoint(new Waiter());
        crashing.abandon();
        open().close();
        try (Storage storage = open();
                WalReader reader = storage.wal().newReader()) {
            storage.wal().hold("slot", held);
            reader.seek(held);
            while (reader.next(storage.wal().flushedLsn())) {
                reader.verify();
            }
            assertThat(reader.position()).isEqualTo(storage.insertLsn());
        }
    }

    @Test
    void aTornStatusPageKeepsItsNewSectors() {
        Storage crashing = open();
        Transaction transaction = crashing.newTransaction(1, 1);
        for (int i = 0; i < 70_000; i++) {
            transaction.begin(Isolation.READ_COMMITTED);
            transaction.xid();
            transaction.commit(true, null);
        }
        crashing.transactions().pool().writeAll(false, done -> {});
        crashing.abandon();
        // Its first sector is new, and the later ones are as before its first write.
        try (RandomFile file = files.open("status/0")) {
            file.write(8192 + 512, new byte[8192 - 512], 0, 8192 - 512);
        }
        open().close();
        try (Storage storage = open()) {
            assertThat(storage.transactions().status(32_000)).isEqualTo(TransactionStatus.COMMITTED);
        }
    }

    @Test
    void aLostControlFileIsNotMistakenForANewDirectory() {
        try (Storage storage = open()) {
            createHeap(storage, true, 1);
        }
        files.delete("control");
        assertThatThrownBy(this::open).hasMessageContaining("has data but no \"control\" file");
    }

    @Test
    void aCrashWhileCreatingLeavesADirectoryThatOpens() {
        for (int changes = 0; changes < 12; changes++) {
            FaultyFileSystem disk = new FaultyFileSystem();
            disk.failAfter(changes);
            assertThatThrownBy(() -> Storage.open(disk, OPTIONS, new Ledger())).hasMessageContaining("injected");
            disk.losePower(new Random(changes * 7919L));
            try (Storage storage = Storage.open(disk, OPTIONS, new Ledger())) {
                assertThat(countRows(storage, createHeap(storage, true, 1))).isEqualTo(1);
            }
        }
    }
}
