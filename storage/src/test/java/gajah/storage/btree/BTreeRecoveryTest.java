package gajah.storage.btree;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.storage.Storage;
import gajah.storage.StorageClient;
import gajah.storage.buffer.Page;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.file.DiskFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BTreeRecoveryTest {
    private static final int KEY_BYTES = 400;

    private final Set<Long> files = new HashSet<>();
    private final StorageClient client = new StorageClient() {
        @Override
        public byte[] saveState() {
            return Bytes.EMPTY;
        }

        @Override
        public void restoreState(byte[] state) {}

        @Override
        public void committed(byte[] attachment, long commitEndLsn) {}

        @Override
        public void redoState(byte[] payload) {}

        @Override
        public Set<Long> liveFiles() {
            return files;
        }
    };

    /** Long separators make the tree deep. The number is also the entry's address. */
    private static byte[] key(long number) {
        byte[] key = new byte[KEY_BYTES];
        Bytes.putLongBigEndian(key, KEY_BYTES - Long.BYTES, number);
        return key;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void everyKindOfChangeIsRedone(long seed, @TempDir Path directory) {
        Random random = new Random(seed);
        TreeSet<Long> model = new TreeSet<>();
        int mostPages = 0;
        for (int life = 0; life < 10; life++) {
            try (FileSystem disk = new DiskFileSystem(directory)) {
                Storage storage =
                        Storage.open(disk, new Storage.Options(48 * Page.SIZE, 1 << 30, 600_000, false), client);
                BTree tree = life == 0
                        ? build(storage, model)
                        : storage.btree(files.iterator().next());
                assertThat(tree.check()).isEqualTo(model.size());
                assertThat(addresses(tree)).isEqualTo(List.copyOf(model));
                for (int added = 0; added < 1200; added++) {
                    long number = 1L + random.nextInt(5000);
                    tree.insert(key(number), 0, KEY_BYTES, number);
                    model.add(number);
                    if (random.nextInt(1500) == 0) {
                        storage.checkpoint(new Waiter());
                    }
                }
                long from = life % 3 == 2 ? 0 : random.nextInt(2500);
                LongPredicate dead = number -> number >= from && number < (from == 0 ? 6000 : from + 2500);
                tree.removeIf(dead, new Waiter());
                model.removeIf(dead::test);
                storage.flush(storage.insertLsn());
                mostPages = Math.max(mostPages, tree.pageCount());
                storage.abandon();
            }
        }
        // Pages that were freed before a crash are found and used again.
        assertThat(mostPages).isLessThan(400);
    }

    private BTree build(Storage storage, Set<Long> model) {
        try (Transaction transaction = storage.newTransaction(1, 1)) {
            transaction.begin(Isolation.READ_COMMITTED);
            BTree tree = storage.createBTree(transaction, true);
            files.add(tree.fileId());
            BTree.Builder builder = tree.builder();
            for (long number = 1; number < 5000; number += 5) {
                builder.add(key(number), 0, KEY_BYTES, number);
                model.add(number);
            }
            builder.finish();
            transaction.commit(true, null);
            return tree;
        }
    }

    private static List<Long> addresses(BTree tree) {
        List<Long> found = new ArrayList<>();
        BTree.Cursor cursor = tree.cursor();
        for (cursor.seek(new ByteSink(), true, new ByteSink(), true, false); cursor.next(); ) {
            found.add(cursor.address());
        }
        return found;
    }
}
