package gajah.storage.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.wal.WalReader;
import gajah.storage.wal.WalRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransactionTest {
    private final TestEngine engine = new TestEngine(32);
    private final Transactions transactions = engine.transactions;

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aWriteUnderAHundredLevelsTakesTwoIdsAndLogsNothingForThem() {
        long firstId = transactions.nextId();
        long lsn = engine.wal.insertLsn();
        Transaction transaction = engine.begin();
        for (int level = 1; level <= 100; level++) {
            assertThat(transaction.beginLevel()).isEqualTo(level);
        }
        assertThat(transactions.nextId()).isEqualTo(firstId);
        long stamp = transaction.openView().writerStamp();
        assertThat(transactions.nextId()).isEqualTo(firstId + 2);
        assertThat(transactions.topOf(stamp)).isEqualTo(firstId);
        assertThat(transaction.owns(stamp)).isTrue();
        assertThat(engine.wal.insertLsn()).isEqualTo(lsn);
        assertThat(transaction.locks().mark()).isZero();
    }

    @Test
    void statusesFollowRandomSavepointsOverMorePagesThanThePoolHolds() {
        Random random = new Random(1);
        Map<Long, TransactionStatus> expected = new HashMap<>();
        for (int round = 0; round < 6; round++) {
            Transaction transaction = engine.begin();
            List<Long> kept = new ArrayList<>(List.of(transaction.xid()));
            List<Integer> marks = new ArrayList<>();
            for (int step = 0; step < 5000; step++) {
                int choice = marks.isEmpty() ? 0 : random.nextInt(10);
                int level = Math.max(1, marks.size() - random.nextInt(3));
                if (choice < 4) {
                    transaction.beginLevel();
                    marks.add(kept.size());
                } else if (choice < 8) {
                    long id = transaction.levelXid();
                    if (expected.put(id, TransactionStatus.RUNNING) == null) {
                        kept.add(id);
                    }
                    transactions.open.takeIds(random.nextInt(40));
                } else if (choice == 8) {
                    transaction.releaseLevel(level);
                    marks.subList(level - 1, marks.size()).clear();
                } else {
                    transaction.rollBackLevel(level);
                    marks.subList(level, marks.size()).clear();
                    List<Long> undone = kept.subList(marks.getLast(), kept.size());
                    undone.forEach(id -> expected.put(id, TransactionStatus.ABORTED));
                    undone.clear();
                }
            }
            assertThat(kept).allMatch(id -> transactions.status(id) == TransactionStatus.RUNNING);
            TransactionStatus outcome = round % 3 == 2 ? TransactionStatus.ABORTED : TransactionStatus.COMMITTED;
            kept.forEach(id -> expected.put(id, outcome));
            if (outcome == TransactionStatus.COMMITTED) {
                transaction.commit(true, null);
            }
            transaction.close();
        }
        assertThat(expected.keySet()).allMatch(id -> transactions.status(id) == expected.get(id));
    }

    @Test
    void anAbortAmongManyCommitsIsNeverTakenForOne() {
        Random random = new Random(2);
        Map<Long, Boolean> committed = new HashMap<>();
        for (int i = 0; i < 5000; i++) {
            Transaction transaction = engine.begin();
            boolean commits = random.nextInt(40) > 0;
            committed.put(transaction.xid(), commits);
            if (commits) {
                transaction.commit(false, null);
            }
            transaction.close();
        }
        ReadView view = engine.begin().openView();
        // The second pass meets what the first has remembered.
        for (int pass = 0; pass < 2; pass++) {
            committed.forEach((xid, commits) -> assertThat(view.sees(xid)).isEqualTo(commits));
        }
    }

    @Test
    void rollingBackALevelUndoesItsActionsViewsAndLocks() {
        List<String> events = new ArrayList<>();
        Transaction transaction = engine.begin();
        Transaction other = engine.begin();
        ReadView outer = transaction.openView();
        transaction.onCommit(() -> events.add("kept"));
        other.xid();
        other.commit(true, null);
        int level = transaction.beginLevel();
        ReadView inner = transaction.openView();
        transaction.onRollback(() -> events.add("first"));
        transaction.releaseLevel(transaction.beginLevel());
        transaction.onRollback(() -> events.add("second"));
        transaction.onCommit(() -> events.add("lost"));
        transaction.lock(LockSpace.ADVISORY, 1, LockMode.EXCLUSIVE);
        other.begin(Isolation.READ_COMMITTED);
        other.xid();
        other.commit(true, null);

        transaction.rollBackLevel(level);

        assertThat(outer.snapshot().isInUse()).isTrue();
        assertThat(inner.snapshot().isInUse()).isFalse();
        other.begin(Isolation.READ_COMMITTED);
        assertThat(other.tryLock(LockSpace.ADVISORY, 1, LockMode.EXCLUSIVE)).isTrue();
        transaction.commit(true, null);
        assertThat(events).containsExactly("second", "first", "kept");
        assertThat(outer.snapshot().isInUse()).isFalse();
    }

    @Test
    void anExportedSnapshotLastsAsLongAsItsExporterOrImporter() {
        Transaction exporter = engine.begin();
        Transaction writer = engine.begin();
        long xid = writer.xid();
        Snapshot snapshot;
        try (ReadView view = exporter.openView()) {
            snapshot = exporter.exportSnapshot(view);
        }
        writer.commit(true, null);
        Transaction importer = engine.begin(Isolation.REPEATABLE_READ);
        assertThat(importer.importSnapshot(snapshot)).isTrue();
        exporter.close();
        assertThat(importer.openView().sees(xid)).isFalse();
        assertThat(importer.openLatestView().sees(xid)).isTrue();
        importer.close();
        assertThat(engine.begin(Isolation.REPEATABLE_READ).importSnapshot(snapshot))
                .isFalse();
    }

    @Test
    void theLogTellsADecoderWhatWasRolledBackAndCommitted() {
        long start = engine.wal.holdFromNow("test");
        Transaction transaction = engine.begin();
        long first = transaction.log(new byte[] {1});
        int level = transaction.beginLevel();
        long second = transaction.log(new byte[] {2});
        long undoneId = transaction.levelXid();
        transaction.rollBackLevel(level);
        assertThat(transactions.decodingPosition().restartLsn()).isBetween(start, first);
        long xid = transaction.xid();
        transaction.commit(true, new byte[] {7});
        long end = engine.wal.insertLsn();
        assertThat(transactions.decodingPosition()).isEqualTo(new DecodingPosition(end, end));
        assertThat(engine.attachments).containsExactly(new byte[] {7});

        try (WalReader reader = engine.wal.newReader()) {
            reader.seek(second);
            assertThat(reader.next(end)).isTrue();
            WalRecord record = reader.record();
            assertThat(record.ownXid()).isEqualTo(undoneId);
            assertThat(record.copyPayload()).containsExactly(2);
            assertThat(reader.next(end)).isTrue();
            assertThat(record.kind()).isEqualTo(TransactionRecords.LEVEL_ROLLBACK);
            assertThat(TransactionRecords.rollbackCutLsn(record)).isBetween(first + 1, second);
            assertThat(TransactionRecords.runCount(record)).isOne();
            assertThat(TransactionRecords.runStart(record, 0)).isEqualTo(undoneId);
            assertThat(TransactionRecords.runEnd(record, 0)).isEqualTo(undoneId + 1);
            assertThat(reader.next(end)).isTrue();
            assertThat(record.topXid()).isEqualTo(xid);
            assertThat(TransactionRecords.databaseId(record)).isEqualTo(5);
            assertThat(TransactionRecords.copyAttachment(record)).containsExactly(7);
        }
    }
}
