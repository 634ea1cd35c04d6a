package gajah.storage.btree;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PageKind;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.file.FileSystem;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.lock.Waiter;
import gajah.storage.wal.Wal;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class BTreeTest {
    private record Entry(byte[] key, long address) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            int order = Arrays.compareUnsigned(key, other.key);
            return order != 0 ? order : Long.compare(address, other.address);
        }
    }

    private final FileSystem files = new MemoryFileSystem();
    private final Wal wal = Wal.create(files);
    private final BufferPool pool = new BufferPool(files, wal, 32 * Page.SIZE);
    private final BTree tree = new BTree(pool.createFile(PageKind.INDEX, true));

    @AfterEach
    void close() {
        pool.close();
        wal.close();
    }

    /** Few distinct bytes give long shared prefixes and duplicates; the closing zero keeps keys prefix-free. */
    private static byte[] randomKey(Random random, int maxLength) {
        byte[] key = new byte[1 + random.nextInt(maxLength)];
        int varyFrom = random.nextBoolean() ? 0 : key.length - 6;
        for (int at = 0; at < key.length - 1; at++) {
            key[at] = at < varyFrom ? 7 : new byte[] {1, 7, -128, -1}[random.nextInt(4)];
        }
        return key;
    }

    private static byte[] key(int number, int length) {
        byte[] key = new byte[length];
        Bytes.putIntBigEndian(key, length - Integer.BYTES, number);
        return key;
    }

    private static int comparePrefix(byte[] key, ByteSink bound) {
        return Arrays.compareUnsigned(key, 0, Math.min(key.length, bound.length()), bound.array(), 0, bound.length());
    }

    private static ByteSink randomBound(Random random, int maxLength) {
        byte[] key = randomKey(random, maxLength);
        return new ByteSink().put(key, 0, random.nextBoolean() ? key.length : random.nextInt(key.length));
    }

    private BTree.Cursor all(boolean backward) {
        BTree.Cursor cursor = tree.cursor();
        cursor.seek(new ByteSink(), true, new ByteSink(), true, backward);
        return cursor;
    }

    private static CompletableFuture<Void> start(Runnable action) {
        return CompletableFuture.runAsync(action, task -> new Thread(task).start());
    }

    private static void inParallel(int threads, IntConsumer work) {
        IntStream.range(0, threads)
                .mapToObj(thread -> start(() -> work.accept(thread)))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 6, 3000, false",
        "2, 14, 3000, true",
        "3, 200, 800, false",
        "4, 2700, 150, false",
        "5, 2700, 150, true"
    })
    void agreesWithASortedSet(long seed, int maxLength, int batch, boolean bulk) {
        Random random = new Random(seed);
        TreeSet<Entry> model = new TreeSet<>();
        if (bulk) {
            while (model.size() < 5 * batch) {
                model.add(new Entry(randomKey(random, maxLength), 1 + random.nextLong(1L << 47)));
            }
            BTree.Builder builder = tree.builder();
            model.forEach(entry -> builder.add(entry.key, 0, entry.key.length, entry.address));
            builder.finish();
        }
        BTree.Writer writer = tree.writer();
        for (int round = 0; round < 12; round++) {
            for (int scan = 0; scan < 12; scan++) {
                compareScan(random, maxLength, model);
            }
            for (int added = 0; added < batch; added++) {
                Entry entry =
                        new Entry(randomKey(random, maxLength), 1 + random.nextLong(1L << (1 + random.nextInt(47))));
                writer.insert(entry.key, 0, entry.key.length, entry.address);
                model.add(entry);
            }
            if (round % 4 == 3) {
                int survivors = 2 + random.nextInt(round * 30);
                tree.removeIf(address -> address % survivors != 0, new Waiter());
                model.removeIf(entry -> entry.address % survivors != 0);
            }
            assertThat(tree.check()).isEqualTo(model.size());
        }
    }

    private void compareScan(Random random, int maxLength, NavigableSet<Entry> model) {
        ByteSink lower = randomBound(random, maxLength);
        ByteSink upper = random.nextInt(4) == 0 ? lower : randomBound(random, maxLength);
        boolean lowerInclusive = random.nextInt(3) > 0;
        boolean upperInclusive = random.nextInt(3) > 0;
        boolean backward = random.nextBoolean();
        int gonePercent = new int[] {0, 0, 0, 0, 20, 100}[random.nextInt(6)];
        BTree.Cursor cursor = tree.cursor();
        cursor.seek(lower, lowerInclusive, upper, upperInclusive, backward);
        for (Iterator<Entry> entries = backward ? model.descendingIterator() : model.iterator(); entries.hasNext(); ) {
            Entry entry = entries.next();
            if (comparePrefix(entry.key, lower) > (lowerInclusive ? -1 : 0)
                    && comparePrefix(entry.key, upper) < (upperInclusive ? 1 : 0)) {
                assertThat(cursor.next() && new Entry(cursor.key(), cursor.address()).compareTo(entry) == 0)
                        .isTrue();
                if (random.nextInt(100) < gonePercent) {
                    cursor.markGone();
                    entries.remove();
                }
            }
        }
        assertThat(cursor.next()).isFalse();
    }

    @Test
    void aQueueStaysSmall() {
        BTree.Writer writer = tree.writer();
        for (int id = 1; id <= 50_000; id++) {
            assertThat(writer.insertUnique(key(id, 40), 0, 40, id, other -> true))
                    .isZero();
            if (id > 500) {
                BTree.Cursor head = all(false);
                assertThat(head.next()).isTrue();
                assertThat(head.address()).isEqualTo(id - 500);
                head.markGone();
            }
        }
        assertThat(tree.check()).isEqualTo(500);
        assertThat(tree.pageCount()).isLessThan(10);
    }

    @Test
    void ascendingKeysFillTheirPages() {
        BTree.Writer writer = tree.writer();
        for (int id = 1; id <= 40_000; id++) {
            writer.insert(key(id, 4), 0, 4, id);
        }
        assertThat(tree.pageCount()).isLessThan(105);
    }

    @Test
    void markGoneSparesAnEntryForAReusedHeapSlot() {
        tree.insert(key(1, 4), 0, 4, 9);
        BTree.Cursor cursor = all(false);
        assertThat(cursor.next()).isTrue();
        tree.removeIf(address -> address == 9, new Waiter());
        tree.insert(key(1, 4), 0, 4, 9);
        cursor.markGone();
        assertThat(tree.check()).isEqualTo(1);
    }

    @Test
    void exactlyOneInsertOfEachKeyWins() {
        AtomicIntegerArray winners = new AtomicIntegerArray(1500);
        for (int id = 0; id < winners.length(); id += 3) {
            for (int dead = 0; dead < 4; dead++) {
                tree.insert(key(id, 600), 0, 600, 2L * dead + 1);
            }
        }
        inParallel(4, thread -> {
            BTree.Writer writer = tree.writer();
            for (int id = 0; id < winners.length(); id++) {
                if (writer.insertUnique(key(id, 600), 0, 600, 2L * thread + 2, other -> other % 2 == 0) == 0) {
                    winners.incrementAndGet(id);
                }
            }
        });
        assertThat(IntStream.range(0, winners.length()).map(winners::get)).containsOnly(1);
        assertThat(tree.check()).isEqualTo(1500 + 500 * 4);
    }

    @Test
    void scansAndSweepsMissNothingWhilePagesSplitAndVanish() {
        int permanent = 200;
        for (int id = 0; id < permanent; id++) {
            tree.insert(key(id * 1000, 300), 0, 300, 1);
        }
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> reader = start(() -> {
            for (boolean backward = false; !stop.get(); backward = !backward) {
                int found = 0;
                for (BTree.Cursor cursor = all(backward); cursor.next(); ) {
                    if (cursor.address() == 1) {
                        assertThat(cursor.key()).isEqualTo(key((backward ? permanent - 1 - found : found) * 1000, 300));
                        found++;
                    } else if (cursor.address() == 2) {
                        cursor.markGone();
                    }
                }
                assertThat(found).isEqualTo(permanent);
            }
        });
        try {
            inParallel(3, thread -> {
                Random random = new Random(thread);
                BTree.Writer writer = tree.writer();
                long own = 2L + thread;
                for (int round = 0; round < 15; round++) {
                    int base = random.nextInt(permanent * 1100);
                    for (int added = 0; added < 600; added++) {
                        writer.insert(key(base + random.nextInt(5000), 300), 0, 300, own);
                    }
                    tree.removeIf(address -> address == own, new Waiter());
                    for (BTree.Cursor cursor = all(false); cursor.next(); ) {
                        assertThat(cursor.address()).isNotEqualTo(own);
                    }
                }
            });
        } finally {
            stop.set(true);
        }
        reader.join();
        assertThat(tree.check()).isEqualTo(permanent);
    }
}
