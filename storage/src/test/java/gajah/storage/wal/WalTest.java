package gajah.storage.wal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.storage.error.DatabaseException;
import gajah.storage.file.DiskFileSystem;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.file.MemoryFileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WalTest {
    private final FaultyFileSystem files = new FaultyFileSystem();

    private Wal newLog() {
        Wal wal = new Wal(files, Wal.MIN_SEGMENT_BYTES);
        wal.resume(Wal.FIRST_LSN);
        return wal;
    }

    private static RecordBuilder record(long xid, byte[] payload) {
        RecordBuilder record = new RecordBuilder();
        record.begin(RecordKind.CLIENT_STATE, xid, xid + xid % 2).put(payload);
        return record;
    }

    private static long append(Wal wal, long xid, int size) {
        long lsn = wal.insertLsn();
        wal.append(record(xid, payload(xid, size)));
        return lsn;
    }

    private static byte[] payload(long xid, int size) {
        byte[] payload = new byte[size];
        new Random(xid).nextBytes(payload);
        return payload;
    }

    private List<Long> recoveredXids() {
        List<Long> xids = new ArrayList<>();
        try (Wal wal = new Wal(files, Wal.MIN_SEGMENT_BYTES)) {
            wal.recover(Wal.FIRST_LSN, 0, record -> xids.add(record.topXid()));
        }
        return xids;
    }

    @Test
    void recordsOfAnySizeAreReadInOrderAndAfterSeeks() {
        Random random = new Random(1);
        long[] positions = new long[5000];
        int[] sizes = new int[positions.length];
        try (Wal wal = newLog();
                WalReader reader = wal.newReader()) {
            for (int xid = 1; xid < positions.length; xid++) {
                sizes[xid] = random.nextInt(xid % 1000 == 0 ? 1_500_000 : xid % 20 == 0 ? 9000 : 200);
                positions[xid] = append(wal, xid, sizes[xid]);
                if (random.nextInt(4) == 0) {
                    // The reader meets blocks that were cached while the log ended inside them.
                    wal.flush(wal.insertLsn());
                    int first = random.nextBoolean() ? 1 + random.nextInt(xid) : Math.max(1, xid - 3);
                    reader.seek(positions[first]);
                    for (int at = first; at < first + 5 && reader.next(wal.flushedLsn()); at++) {
                        reader.verify();
                        assertThat(reader.record().topXid()).isEqualTo(at);
                        assertThat(reader.record().ownXid()).isEqualTo(at + at % 2);
                        assertThat(Arrays.mismatch(reader.record().copyPayload(), payload(at, sizes[at])))
                                .isEqualTo(-1);
                    }
                }
            }
            wal.flush(wal.insertLsn());
        }
        files.losePower(random);
        assertThat(recoveredXids()).hasSize(positions.length - 1).isSorted();
        assertThat(files.openFiles()).isZero();
    }

    @Test
    void bulkAppendsAndSmallFlushesOnDiskAreAllRecovered(@TempDir Path directory) {
        int records = 120;
        IntUnaryOperator sizeOf = xid -> xid % 3 == 0 ? new Random(xid).nextInt(1_200_000) : xid;
        try (FileSystem disk = new DiskFileSystem(directory)) {
            try (Wal wal = Wal.create(disk)) {
                for (int xid = 1; xid <= records; xid++) {
                    append(wal, xid, sizeOf.applyAsInt(xid));
                    // An interrupt closes the channel of a write that passes the cache by.
                    if (xid % 30 == 0) {
                        Thread.currentThread().interrupt();
                    }
                    wal.flush(xid % 5 == 1 ? 0 : wal.insertLsn());
                    assertThat(Thread.interrupted()).isEqualTo(xid % 30 == 0);
                }
            }
            List<Long> intact = new ArrayList<>();
            try (Wal wal = new Wal(disk, Wal.MAX_SEGMENT_BYTES)) {
                wal.recover(Wal.FIRST_LSN, 0, record -> {
                    long xid = record.topXid();
                    if (Arrays.equals(record.copyPayload(), payload(xid, sizeOf.applyAsInt((int) xid)))) {
                        intact.add(xid);
                    }
                });
            }
            assertThat(intact).hasSize(records).isSorted();
        }
    }

    @Test
    void damageBeforeAFlushedPositionIsCorruption() {
        for (int within : new int[] {0, 3, 5, 9, 12, 14, 40}) {
            files.list("wal").forEach(name -> files.delete("wal/" + name));
            try (Wal wal = newLog()) {
                long lsn = append(wal, 1, 100);
                wal.flush(wal.insertLsn());
                append(wal, 2, 100);
                wal.flush(wal.insertLsn());
                files.damage(Segments.path(0), lsn + within);
            }
            assertThatThrownBy(this::recoveredXids).hasMessageContaining("invalid WAL record at 0/10");
        }
    }

    @Test
    void aMissingSegmentIsCorruption() {
        try (Wal wal = newLog()) {
            for (int xid = 1; xid < 40; xid++) {
                append(wal, xid, 9000);
                wal.flush(wal.insertLsn());
            }
        }
        files.delete(Segments.path(1));
        assertThatThrownBy(this::recoveredXids).hasMessageContaining("invalid WAL record");
    }

    @Test
    void whatFollowsATornRecordNeverComesBack() {
        try (Wal wal = newLog()) {
            append(wal, 2, 100);
            long torn = append(wal, 4, 100);
            append(wal, 6, 100);
            wal.flush(wal.insertLsn());
            files.damage(Segments.path(0), torn + 50);
        }
        try (Wal wal = new Wal(files, Wal.MIN_SEGMENT_BYTES)) {
            wal.recover(Wal.FIRST_LSN, 0, record -> {});
            append(wal, 8, 100);
            wal.flush(wal.insertLsn());
        }
        assertThat(recoveredXids()).containsExactly(2L, 8L);
    }

    @Test
    void commitsArePublishedInOrderAndOnlyOnceFlushed() throws Exception {
        List<Long> published = new ArrayList<>();
        try (Wal wal = newLog();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            wal.setCommitPublisher(group -> {
                for (PendingCommit commit : group) {
                    assertThat(!commit.needsFlush || wal.isFlushed(commit.endLsn()))
                            .isTrue();
                    published.add(commit.endLsn());
                }
            });
            Callable<Void> committer = () -> {
                PendingCommit commit = new PendingCommit();
                for (int i = 1; i <= 500; i++) {
                    long endLsn = wal.commit(record(i, new byte[50]), i % 3 != 0, commit);
                    assertThat(i % 3 == 0 || wal.isFlushed(endLsn)).isTrue();
                    if (i % 50 == 0) {
                        wal.flush(wal.insertLsn());
                    }
                }
                return null;
            };
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(16, committer))) {
                done.get();
            }
        }
        assertThat(published).hasSize(16 * 500).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void anAsynchronousCommitIsFlushedInTheBackground() throws InterruptedException {
        try (Wal wal = newLog()) {
            wal.setCommitPublisher(group -> {});
            long endLsn = wal.commit(record(1, new byte[1]), false, new PendingCommit());
            while (!wal.isFlushed(endLsn)) {
                Thread.sleep(5);
            }
        }
        files.losePower(new Random(1));
        assertThat(recoveredXids()).containsExactly(1L);
    }

    @Test
    void aFailedSyncStopsTheLogForGood() {
        try (Wal wal = newLog()) {
            List<PendingCommit> published = new ArrayList<>();
            wal.setCommitPublisher(published::addAll);
            files.failSyncs("wal/");
            assertThatThrownBy(() -> wal.commit(record(1, new byte[1]), true, new PendingCommit()))
                    .hasMessageContaining("the database has stopped");
            files.mend();
            assertThatThrownBy(() -> wal.flush(wal.insertLsn())).hasMessageContaining("the database has stopped");
            assertThatThrownBy(() -> wal.commit(record(2, new byte[1]), false, new PendingCommit()))
                    .isInstanceOfSatisfying(
                            DatabaseException.class,
                            e -> assertThat(e.isFatal()).isTrue());
            assertThat(published).isEmpty();
        }
    }

    @Test
    void aHoldKeepsSegmentsFromBeingRecycled() {
        try (Wal wal = newLog();
                WalReader reader = wal.newReader()) {
            append(wal, 1, 200_000);
            long held = wal.holdFromNow("slot");
            append(wal, 2, 200_000);
            wal.flush(wal.insertLsn());
            wal.recycle(wal.insertLsn(), 0);
            reader.seek(held);
            assertThat(reader.next(wal.flushedLsn())).isTrue();
            reader.verify();
            assertThatThrownBy(() -> wal.hold("late", Wal.FIRST_LSN)).hasMessageContaining("already been removed");
            wal.release("slot");
            wal.recycle(wal.insertLsn(), 0);
            assertThat(files.list("wal")).hasSize(1);
        }
    }

    @Test
    void inMemoryOnlyWhatIsHeldIsKept() {
        FileSystem memory = new MemoryFileSystem();
        try (Wal wal = Wal.create(memory);
                WalReader reader = wal.newReader()) {
            for (int round = 0; round < 2; round++) {
                append(wal, 1, 1_000_000);
                assertThat(wal.flushedLsn()).isEqualTo(wal.insertLsn());
                assertThat(memory.list("wal")).isEmpty();
                reader.seek(wal.holdFromNow("slot"));
                for (int xid = 2; xid < 2000; xid++) {
                    append(wal, xid, 1000);
                    assertThat(reader.next(wal.flushedLsn())).isTrue();
                    assertThat(reader.record().copyPayload()).isEqualTo(payload(xid, 1000));
                    wal.hold("slot", reader.position());
                }
                assertThat(memory.list("wal")).hasSize(1);
                wal.release("slot");
            }
        }
    }
}
