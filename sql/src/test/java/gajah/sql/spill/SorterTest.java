package gajah.sql.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.usage.Counts;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SorterTest {
    private static final long BUDGET_BYTES = 1 << 20;

    private record Entry(byte[] key, int number) {}

    private final MemoryBudget budget = new MemoryBudget(BUDGET_BYTES);
    private final Waiter waiter = new Waiter();

    private Sorter sorter(long limitBytes) {
        return new Sorter(new Workspace(new MemoryFileSystem(), budget, waiter, new Counts(), () -> limitBytes));
    }

    /** Ends in the only zero, so that no key is a prefix of another. */
    private static byte[] key(Random random, int sharedBytes, int alphabet) {
        int length = random.nextInt(5000) == 0 ? 140_000 : sharedBytes + random.nextInt(12);
        byte[] key = new byte[length + 1];
        for (int i = 0; i < length; i++) {
            key[i] = (byte) (i < sharedBytes ? 7 : 255 - random.nextInt(alphabet));
        }
        return key;
    }

    @Test
    void agreesWithAStableSortAtAnySizeOfMemoryAndLimit() {
        for (int seed = 0; seed < 24; seed++) {
            Random random = new Random(seed);
            Sorter sorter = sorter(seed % 2 == 0 ? 64 << 10 : 1 << 30);
            for (int count : new int[] {random.nextInt(25_000), random.nextInt(60)}) {
                int limit = seed % 3 == 0 ? 1 + random.nextInt(4000) : Integer.MAX_VALUE;
                int sharedBytes = random.nextInt(20);
                int alphabet = random.nextBoolean() ? 2 : 255;
                List<Entry> entries = new ArrayList<>();
                sorter.limit(limit);
                for (int number = 0; number < count; number++) {
                    entries.add(new Entry(key(random, sharedBytes, alphabet), number));
                    sorter.add(new ByteSink().put(entries.getLast().key()), new ByteSink().putInt(number));
                }
                entries.sort(Comparator.comparing(Entry::key, Arrays::compareUnsigned));
                assertThat(drain(sorter))
                        .as("seed %d", seed)
                        .isEqualTo(
                                entries.stream().limit(limit).map(Entry::number).toList());
                sorter.close();
                assertThat(budget.freeBytes()).isEqualTo(BUDGET_BYTES);
            }
        }
    }

    private static List<Integer> drain(Sorter sorter) {
        List<Integer> numbers = new ArrayList<>();
        sorter.sort();
        while (sorter.next()) {
            numbers.add(Bytes.getInt(sorter.record().bytes(), sorter.record().payloadOffset()));
        }
        return numbers;
    }

    @Test
    void stopsWhenCancelledAndGivesItsMemoryBack() {
        Sorter sorter = sorter(1 << 30);
        for (int number = 0; number < 10_000; number++) {
            sorter.add(new ByteSink().putInt(number), new ByteSink());
        }
        assertThat(budget.freeBytes()).isLessThan(BUDGET_BYTES);
        DatabaseException cancel = new DatabaseException(SqlState.QUERY_CANCELED, "canceled");
        waiter.interrupt(cancel);
        assertThatThrownBy(sorter::sort).isSameAs(cancel);
        sorter.close();
        assertThat(budget.freeBytes()).isEqualTo(BUDGET_BYTES);
    }
}
