package gajah.storage.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SnapshotTest {
    @Test
    void membershipMatchesASetAtEverySizeAndSpread() {
        for (long seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int gap = 1 << random.nextInt(20);
            long[] ids = new long[random.nextInt(1 << random.nextInt(11))];
            Set<Long> running = new HashSet<>();
            long id = random.nextLong(3, 1L << 40);
            for (int i = 0; i < ids.length; i++) {
                id += 1 + random.nextInt(gap);
                ids[i] = id;
                running.add(id);
            }
            long xmax = id + 1 + random.nextInt(gap);
            Snapshot snapshot = new Snapshot(0, xmax, ids, ids.length);
            List<Long> probes = new ArrayList<>(List.of(1L, xmax - 1, xmax, xmax + 1));
            running.forEach(xid -> probes.addAll(List.of(xid - 1, xid, xid + 1, xid + 64)));
            assertThat(probes)
                    .as("seed %d", seed)
                    .allMatch(xid -> snapshot.isRunning(xid) == (xid >= xmax || running.contains(xid)));
        }
    }

    @Test
    void buildsNothingUntilTheBoundsFailToAnswer() {
        long[] ids = LongStream.range(0, 100).map(n -> 1000 + 2 * n).toArray();
        Snapshot snapshot = new Snapshot(0, 2000, ids, ids.length);
        assertThat(snapshot.isRunning(999)).isFalse();
        assertThat(snapshot.isRunning(2000)).isTrue();
        assertThat(snapshot.hasTable()).isFalse();
        assertThat(snapshot.isRunning(1001)).isFalse();
        assertThat(snapshot.hasTable()).isTrue();
    }

    @Test
    void findsASnapshotBetweenTwoCommitsExactlyWhenOneIsOpen() {
        for (long seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            try (TestEngine engine = new TestEngine(32)) {
                List<Transaction> writers = new ArrayList<>();
                List<Long> commits = new ArrayList<>();
                Map<ReadView, Integer> commitsSeen = new LinkedHashMap<>();
                Transaction reader = engine.begin();
                for (int step = 0; step < 600; step++) {
                    int choice = random.nextInt(10);
                    if (choice < 3) {
                        writers.add(engine.begin());
                        writers.getLast().xid();
                    } else if (choice < 6 && !writers.isEmpty()) {
                        Transaction writer = writers.remove(random.nextInt(writers.size()));
                        commits.add(writer.xid());
                        writer.commit(true, null);
                    } else if (choice == 6) {
                        commitsSeen.put(reader.openView(), commits.size());
                    } else if (choice == 7 && !commitsSeen.isEmpty()) {
                        ReadView view = List.copyOf(commitsSeen.keySet()).get(random.nextInt(commitsSeen.size()));
                        view.close();
                        commitsSeen.remove(view);
                    } else if (!commits.isEmpty()) {
                        int deleter = random.nextInt(commits.size());
                        int creator = random.nextInt(deleter + 1);
                        assertThat(engine.transactions
                                        .liveSnapshots()
                                        .anyBetween(commits.get(creator), commits.get(deleter)))
                                .as("seed %d", seed)
                                .isEqualTo(commitsSeen.values().stream().anyMatch(n -> n > creator && n <= deleter));
                    }
                }
            }
        }
    }
}
