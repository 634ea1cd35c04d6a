package gajah.storage;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.error.DatabaseException;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Writers with savepoints, file changes, vacuums and checkpoints work in a tiny pool until the disk dies, also during
 * recovery and shutdown. The seed fixes every choice but the threads' timing. {@code -Dgajah.crashSeeds=N} runs more.
 */
class CrashTest {
    private static final Storage.Options OPTIONS = new Storage.Options(24 * 8192, 512 * 1024, 60_000, true);
    private static final int WRITERS = 3;
    private static final int CRASHES = 12;

    private final FaultyFileSystem files = new FaultyFileSystem();
    private final List<RandomWriter> writers = new ArrayList<>();
    private long heapFile;
    private long indexFile;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("gajah.crashSeeds", 8));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void exactlyTheCommittedWorkSurvives(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        createTable(random);
        for (int crash = 0; crash < CRASHES; crash++) {
            if (random.nextInt(3) == 0) {
                files.failAfter(random.nextInt(40));
                untilTheDiskFails(
                        () -> Storage.open(files, OPTIONS, new Ledger()).abandon());
                restart(random);
            }
            Storage storage = openAndVerify();
            files.failAfter(random.nextInt(random.nextBoolean() ? 200 : 2000));
            work(storage, random.nextInt(80));
            untilTheDiskFails(random.nextInt(4) == 0 ? storage::close : storage::abandon);
            assertThat(files.openFiles()).isZero();
            restart(random);
        }
        openAndVerify().close();
    }

    private void createTable(Random random) {
        try (Storage storage = Storage.open(files, OPTIONS, new Ledger());
                Transaction transaction = storage.newTransaction(1, 1)) {
            transaction.begin(Isolation.READ_COMMITTED);
            heapFile = storage.createHeap(transaction, true).fileId();
            transaction.commit(true, Ledger.attachment(WRITERS, heapFile, 0));
            transaction.begin(Isolation.READ_COMMITTED);
            indexFile = storage.createBTree(transaction, true).fileId();
            transaction.commit(true, Ledger.attachment(WRITERS, indexFile, 0));
        }
        for (int id = 0; id < WRITERS; id++) {
            writers.add(new RandomWriter(id, heapFile, indexFile, random.nextLong()));
        }
    }

    private void work(Storage storage, int transactions) throws Exception {
        List<Callable<Object>> jobs = new ArrayList<>();
        for (RandomWriter writer : writers) {
            jobs.add(Executors.callable(() -> writer.run(storage, transactions)));
        }
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Object> done : threads.invokeAll(jobs)) {
                done.get();
            }
        }
    }

    private static void untilTheDiskFails(Runnable action) {
        try {
            action.run();
        } catch (DatabaseException e) {
            assertThat(e).hasMessageContaining("injected");
        }
    }

    private void restart(Random random) {
        if (random.nextInt(4) == 0) {
            files.mend();
        } else {
            files.losePower(random);
        }
    }

    private Storage openAndVerify() {
        Ledger ledger = new Ledger();
        Storage storage = Storage.open(files, OPTIONS, ledger);
        try (Transaction transaction = storage.newTransaction(1, 1)) {
            transaction.begin(Isolation.REPEATABLE_READ);
            ReadView view = transaction.openView();
            Map<Integer, Integer> scanned = RandomWriter.scan(storage.heap(heapFile), view);
            for (RandomWriter writer : writers) {
                writer.verify(storage, ledger, view, scanned);
            }
            assertThat(storage.btree(indexFile).check()).isGreaterThanOrEqualTo(scanned.size());
        }
        assertThat(ledger.files)
                .containsAll(files.list("data").stream().map(Long::valueOf).toList());
        return storage;
    }
}
