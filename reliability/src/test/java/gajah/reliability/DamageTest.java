package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.session.Engine;
import gajah.storage.btree.BTree;
import gajah.storage.buffer.Page;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FaultyFileSystem;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.heap.RowAddress;
import gajah.storage.lock.Waiter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A flipped bit is reported with its place, and is never taken for data or for the end of the log. */
class DamageTest {
    private static final Map<String, String> SETTINGS = Map.of("max_wal_size", "64MB");
    private static final String READ_ALL = "select count(*), sum(length(pad)), min(md5(pad)) from t;"
            + "set enable_seqscan = off; select sum(id) from (select id from t order by id) s; reset all";

    private final FaultyFileSystem disk = new FaultyFileSystem();
    private final Random random = new Random(1);

    private static void load(Client client) {
        client.run("""
                create table t (id int primary key, pad text);
                insert into t select i, md5(i::text) from generate_series(1, 1500) i;
                insert into t select -1, string_agg(md5(i::text), '') from generate_series(1, 1000) i""");
    }

    @Test
    void inAnyPageItFailsTheReadAndIsFoundByTheCheck() {
        List<String> truth;
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            load(client);
            truth = client.run(READ_ALL);
        }
        for (String name : disk.list("data")) {
            String path = "data/" + name;
            for (int block = 0; block < size(path) / Page.SIZE; block++) {
                long bit = 8L * block * Page.SIZE + random.nextInt(8 * Page.SIZE);
                String report = "invalid page in block " + block + " of file \"" + path + "\"";
                disk.flip(path, bit);
                try (Engine engine = Client.open(disk, SETTINGS);
                        Client client = new Client(engine)) {
                    assertThatThrownBy(() -> client.run(READ_ALL)).hasMessage(report);
                    assertThat(client.problems()).singleElement().asString().endsWith(report);
                    assertThatThrownBy(() -> client.run("select count(*) from gajah_backup()"))
                            .hasMessage(report);
                }
                disk.flip(path, bit);
            }
        }
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            assertThat(client.run(READ_ALL)).isEqualTo(truth);
            assertThat(client.problems()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPageOfZerosAndAFileThatIsShortOrMissingAreDamageToo(boolean crashed) {
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            load(client);
            if (crashed) {
                client.run("vacuum");
                client.run("checkpoint");
                engine.storage().abandon();
            }
        }
        for (String name : disk.list("data")) {
            String path = "data/" + name;
            int blocks = (int) (size(path) / Page.SIZE);
            int block = random.nextInt(blocks);
            assertReported(
                    path, block, file -> file.write((long) block * Page.SIZE, new byte[Page.SIZE], 0, Page.SIZE));
            assertReported(path, blocks - 1, file -> file.truncate((blocks - 1L) * Page.SIZE));
            FaultyFileSystem without = disk.copy();
            without.delete(path);
            assertThatThrownBy(() -> readAll(without))
                    .hasMessageMatching("invalid page in block \\d+ of file \"" + path + "\"");
        }
        assertReported("status/0", 0, file -> file.write(0, new byte[Page.SECTOR_BYTES], 0, Page.SECTOR_BYTES));
        assertReported("status/0", 0, file -> file.truncate(0));
        assertReported("status/0", 0, file -> file.write(Page.HEADER_BYTES, new byte[] {-1}, 0, 1));
    }

    private void assertReported(String path, int block, Consumer<RandomFile> damage) {
        FaultyFileSystem damaged = disk.copy();
        try (RandomFile file = damaged.open(path)) {
            damage.accept(file);
        }
        assertThatThrownBy(() -> readAll(damaged))
                .hasMessageEndingWith("invalid page in block " + block + " of file \"" + path + "\"");
    }

    private static void readAll(FileSystem files) {
        try (Engine engine = Client.open(files, SETTINGS);
                Client client = new Client(engine)) {
            client.run(READ_ALL);
        }
    }

    @Test
    void inTheLastFlushBeforeACrashItIsMended() {
        long start;
        long end;
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            client.run("create table t (id int primary key, pad text); insert into t values (1, '')");
            client.run("checkpoint");
            start = engine.storage().insertLsn();
            client.run("insert into t values (2, 'last')");
            end = engine.storage().insertLsn();
            engine.storage().abandon();
        }
        for (int trial = 0; trial < 200; trial++) {
            FaultyFileSystem damaged = disk.copy();
            // Each bit of the first header, and then any.
            damaged.flip("wal/0000000000000000", trial < 128 ? 8 * start + trial : random.nextLong(8 * start, 8 * end));
            try (Engine engine = Client.open(damaged, SETTINGS);
                    Client client = new Client(engine)) {
                assertThat(client.run("select pad from t where id = 2")).containsExactly("last");
            }
        }
    }

    @Test
    void theCheckReadsTheDiskEvenIfThePoolHasThePage() {
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            load(client);
            client.run("vacuum");
            client.run("checkpoint");
            disk.flip("status/0", 500);
            disk.flip("control", 20);
            assertThat(client.problems())
                    .containsExactly(
                            "invalid page in block 0 of file \"status/0\"",
                            "file \"control\" has an incorrect checksum");
        }
    }

    @Test
    void inTheLogItStopsRecoveryAndNothingIsErased() {
        long start;
        long end;
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            start = engine.storage().insertLsn();
            load(client);
            end = engine.storage().insertLsn();
            client.run("insert into t values (0, 'shows that all before was flushed')");
            engine.storage().abandon();
        }
        String segment = "wal/0000000000000000";
        for (int trial = 0; trial < 60; trial++) {
            // The first and the last bytes are where a log is most easily thought to end.
            long bit = trial < 20
                    ? 8 * start + 7L * trial
                    : trial < 30 ? 8 * end - trial : random.nextLong(8 * start, 8 * end);
            disk.flip(segment, bit);
            assertThatThrownBy(() -> Client.open(disk, SETTINGS))
                    .hasMessageMatching("invalid WAL record at 0/\\w+ in file \"" + segment + "\"");
            disk.flip(segment, bit);
        }
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            assertThat(client.value("select count(*) from t")).isEqualTo("1502");
        }
    }

    @Test
    void inTheLogThatASlotHoldsItFailsTheConsumer() {
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            client.run("select pg_create_logical_replication_slot('feed', 'test_decoding')");
            long start = engine.storage().insertLsn();
            load(client);
            long end = engine.storage().insertLsn();
            client.run("checkpoint");
            String peek = "select data from pg_logical_slot_peek_changes('feed', null, null)";
            List<String> truth = client.run(peek);
            for (int trial = 0; trial < 150; trial++) {
                long bit = random.nextLong(8 * start, 8 * end);
                disk.flip("wal/0000000000000000", bit);
                assertThat(client.run("select gajah_check()"))
                        .singleElement()
                        .asString()
                        .startsWith("invalid WAL record at");
                try {
                    assertThat(client.run(peek).equals(truth))
                            .as("a record that is not decoded")
                            .isTrue();
                } catch (DatabaseException e) {
                    assertThat(e).hasMessageStartingWith("invalid WAL record at");
                }
                disk.flip("wal/0000000000000000", bit);
            }
        }
    }

    @Test
    void theCheckReadsLargeObjects() {
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            client.run("select lo_from_bytea(0, 'content')");
            client.run("checkpoint");
            disk.list("data").forEach(name -> disk.flip("data/" + name, 500));

            assertThat(client.problems()).hasSameSizeAs(disk.list("data")).isNotEmpty();
        }
    }

    @Test
    void theCheckComparesIndexesWithRows() {
        try (Engine engine = Client.open(disk, SETTINGS);
                Client client = new Client(engine)) {
            load(client);
            client.run("delete from t where id between 100 and 200");
            assertThat(client.problems()).isEmpty();
            Table table = engine.service(CatalogStore.class)
                    .committed()
                    .catalog(Integer.parseInt(client.value("select oid from pg_database where datname = 'postgres'")))
                    .table(Integer.parseInt(client.value("select 't'::regclass::oid")));
            BTree index = engine.storage().btree(table.indexes().getFirst().fileId());
            index.removeIf(address -> address == RowAddress.of(0, 7), new Waiter());
            index.insert(new byte[] {1, -1, -1, -1, -1}, 0, 5, RowAddress.of(0, 9));
            assertThat(client.problems())
                    .containsExactly(
                            "index \"t_pkey\": row (0,7) has no entry",
                            "index \"t_pkey\": row (0,9) has an entry with a wrong key");
        }
    }

    private long size(String path) {
        try (RandomFile file = disk.open(path)) {
            return file.size();
        }
    }
}
