package gajah.storage.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.bytes.Bytes;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BufferPoolTest {
    private static final int FRAMES = 64;
    private static final int NUMBER = Page.HEADER_BYTES;
    private static final int COUNT = NUMBER + Integer.BYTES;
    private static final int COUNT_AGAIN = Page.SIZE - Integer.BYTES;

    private final FaultyFileSystem files = new FaultyFileSystem();
    private final Wal wal = Wal.create(files);
    private final BufferPool pool = new BufferPool(files, wal, FRAMES * Page.SIZE);

    @AfterEach
    void close() {
        pool.close();
        wal.close();
    }

    private PagedFile fill(PageKind kind, int pages) {
        return fill(pool.createFile(kind, true), pages);
    }

    private PagedFile fill(PagedFile file, int pages) {
        for (int i = 0; i < pages; i++) {
            Frame frame = file.extend();
            Bytes.putInt(frame.bytes(), NUMBER, frame.pageNumber());
            PageLogger logger = new PageLogger(pool);
            logger.begin(RecordKind.HEAP, 0, 0);
            logger.newPage(frame).append();
            frame.unlatch();
        }
        return file;
    }

    /** Returns the record's length. */
    private int increment(PagedFile file, int page) {
        Frame frame = file.latch(page);
        int count = Bytes.getInt(frame.bytes(), COUNT) + 1;
        Bytes.putInt(frame.bytes(), COUNT, count);
        Bytes.putInt(frame.bytes(), COUNT_AGAIN, count);
        PageLogger logger = new PageLogger(pool);
        logger.begin(RecordKind.HEAP, 0, 0);
        logger.page(frame).append();
        frame.unlatch();
        return logger.length();
    }

    private long counter(String name) {
        Map<String, Long> counters = new HashMap<>();
        pool.report(counters);
        return counters.get(name);
    }

    @Test
    void evictionLosesNoChangeAndValidatedReadsAreTrue() throws Exception {
        PagedFile file = fill(PageKind.HEAP, 3 * FRAMES);
        List<Callable<Void>> workers = new ArrayList<>();
        for (int seed = 0; seed < 6; seed++) {
            Random random = new Random(seed);
            workers.add(() -> {
                for (int i = 0; i < 2000; i++) {
                    increment(file, random.nextInt(random.nextBoolean() ? 4 : file.pageCount()));
                    if (i % 500 == 0) {
                        pool.shrink();
                    }
                    int page = random.nextInt(file.pageCount());
                    Frame frame = i % 2 == 0 ? file.frame(page) : file.frameForScan(page);
                    long stamp = frame.beginRead(file, page);
                    int number = Bytes.getInt(frame.bytes(), NUMBER);
                    int difference = Bytes.getInt(frame.bytes(), COUNT) - Bytes.getInt(frame.bytes(), COUNT_AGAIN);
                    assertThat(!frame.validate(stamp) || (number == page && difference == 0))
                            .isTrue();
                }
                return null;
            });
        }
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Void> done : threads.invokeAll(workers)) {
                done.get();
            }
        }
        int total = 0;
        for (int page = 0; page < file.pageCount(); page++) {
            Frame frame = file.latchShared(page);
            total += Bytes.getInt(frame.bytes(), COUNT);
            frame.unlatchShared();
        }
        assertThat(total).isEqualTo(6 * 2000);
    }

    @Test
    void aShrunkPoolHasWrittenItsPagesAndGrowsAgain() {
        PagedFile file = fill(PageKind.INDEX, FRAMES / 2);
        pool.shrink();
        assertThat(pool.frames().all()).hasSize(FRAMES / 4);
        for (int page = 0; page < file.pageCount(); page++) {
            Frame frame = file.latch(page);
            assertThat(Bytes.getInt(frame.bytes(), NUMBER)).isEqualTo(page);
            frame.unlatch();
        }
        assertThat(pool.frames().all()).hasSize(FRAMES / 2);
    }

    @Test
    void aLargeScanOrLoadLeavesOtherPagesResident() {
        PagedFile large = fill(PageKind.HEAP, 5 * FRAMES);
        PagedFile index = fill(PageKind.INDEX, FRAMES / 4);
        for (int page = 0; page < 3 * index.pageCount(); page++) {
            index.frame(page % index.pageCount());
        }
        long resident = counter("pool_index_pages");
        for (int page = 0; page < 3 * large.pageCount(); page++) {
            large.frameForScan(page % large.pageCount());
        }
        fill(large, 5 * FRAMES);
        assertThat(counter("pool_index_pages")).isEqualTo(resident).isEqualTo(FRAMES / 4);
    }

    @Test
    void theNewestStatusPageStaysResident() {
        pool.statusFile().latch(7).unlatch();
        fill(PageKind.INDEX, 10 * FRAMES);
        assertThat(counter("pool_status_pages")).isEqualTo(1);
    }

    @Test
    void onlyTheFirstChangeAfterACheckpointLogsAnImage() {
        PagedFile file = fill(PageKind.HEAP, 1);
        assertThat(increment(file, 0)).isLessThan(100);
        wal.beginCheckpoint();
        assertThat(increment(file, 0)).isGreaterThan(Page.SIZE);
        assertThat(increment(file, 0)).isLessThan(100);
    }

    @Test
    void noPageIsWrittenBeforeItsRecord() {
        fill(PageKind.HEAP, 1);
        files.failSyncs("wal");
        assertThatThrownBy(() -> pool.writeAll(false, done -> {})).hasMessageContaining("stopped");
        assertThat(files.list("data")).isEmpty();
    }

    @Test
    void aFailedWriteIsRetriedButAFailedSyncStops() {
        PagedFile file = fill(PageKind.HEAP, 2);
        files.failWrites("data/");
        assertThatThrownBy(() -> pool.writeAll(false, done -> {})).hasMessageContaining("injected");
        files.mend();
        pool.writeAll(false, done -> {});
        assertThat(counter("pool_heap_writes")).isEqualTo(2);
        increment(file, 0);
        files.failSyncs("data/");
        assertThatThrownBy(() -> pool.writeAll(false, done -> {})).hasMessageContaining("stopped");
    }

    @Test
    void aLongCheckpointSyncsAsItGoesAndStopsAtAFailure() {
        try (BufferPool large = new BufferPool(files, wal, 1000 * Page.SIZE)) {
            fill(large.createFile(PageKind.HEAP, true), 600);
            files.failSyncs("data/");
            assertThatThrownBy(
                            () -> large.writeAll(false, done -> assertThat(done).isLessThan(0.5)))
                    .hasMessageContaining("stopped");
        }
    }

    @Test
    void aFileWhoseLastPageWasSyncedEarlyKeepsItsName() {
        try (BufferPool large = new BufferPool(files, wal, 1000 * Page.SIZE)) {
            for (int page = 0; page < BufferPool.PAGES_PER_SYNC; page++) {
                Frame frame = large.statusFile().latch(page);
                frame.markDirty(0);
                frame.unlatch();
            }
            large.writeAll(false, done -> {});
            files.losePower(new Random(4096));
            assertThat(files.list("status")).containsExactly("0");
        }
    }

    @Test
    void whileWritesFailALoneCleanFrameIsNotEvictedForEver() {
        PagedFile file = fill(PageKind.INDEX, 20);
        pool.writeAll(false, done -> {});
        files.failWrites("data/");
        try (BufferPool tiny = new BufferPool(files, wal, 16 * Page.SIZE)) {
            PagedFile reopened = tiny.file(file.id());
            for (int page = 0; page < 15; page++) {
                increment(reopened, page);
            }
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            reopened.frame(15 + i % 2);
                        }
                    })
                    .hasMessageContaining("injected");
        }
    }

    @Test
    void aDamagedPageIsRefused() {
        PagedFile file = fill(PageKind.HEAP, 2);
        pool.writeAll(false, done -> {});
        files.damage("data/" + file.id(), Page.SIZE + 4000);
        try (BufferPool cold = new BufferPool(files, wal, 0)) {
            PagedFile reopened = cold.file(file.id());
            assertThat(reopened.frame(0).bytes()).hasSize(Page.SIZE);
            assertThatThrownBy(() -> reopened.frame(1)).hasMessageContaining("invalid page in block 1");
            assertThatThrownBy(() -> reopened.frame(2)).hasMessageContaining("past the end");
        }
    }

    @Test
    void aFileMayBeDroppedDuringACheckpoint() {
        PagedFile file = fill(PageKind.HEAP, 10);
        pool.writeAll(false, done -> {
            if (done == 0.5) {
                pool.dropFile(file.id());
            }
        });
        assertThat(files.list("data")).isEmpty();
        assertThat(counter("pool_heap_pages")).isZero();
    }

    @Test
    void oldStatusSegmentsAreRemoved() {
        for (int page : new int[] {3, 300, 600}) {
            Frame frame = pool.statusFile().latch(page);
            frame.bytes()[NUMBER] = 1;
            frame.markDirty(0);
            frame.unlatch();
        }
        pool.writeAll(false, done -> {});
        pool.statusFile().dropBefore(400);
        assertThat(files.list("status")).containsExactly("1", "2");
        assertThat(pool.statusFile().frame(300).bytes()[NUMBER]).isEqualTo((byte) 1);
    }
}
