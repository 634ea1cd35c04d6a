package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.session.Engine;
import gajah.sql.table.Cleaner;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FaultyFileSystem;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiskSpaceTest {
    private static final String GROW =
            "insert into %s select i, repeat(md5(i::text), 10) from generate_series(1, %d) i";

    private final FaultyFileSystem disk = new FaultyFileSystem();

    private Engine open(String poolSize, String walSize) {
        return Client.open(disk, Map.of("shared_buffers", poolSize, "max_wal_size", walSize));
    }

    private static void create(Client client) {
        client.run("create table kept (id int, pad text); create table doomed (like kept); create index on kept (id)");
        client.run(GROW.formatted("kept", 3000));
    }

    /** Returns how many rows went in. */
    private static int fill(Client client, String table, int batch) {
        for (int rows = 0; ; rows += batch) {
            try {
                client.run(GROW.formatted(table, batch));
            } catch (DatabaseException e) {
                assertThat(e.code()).as(e.getMessage()).isEqualTo("53100");
                assertThat(e.isFatal()).as(e.getMessage()).isFalse();
                return rows;
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"128kB,2MB,10", "1MB,2MB,100000", "32MB,64MB,100", "2MB,1GB,100000"})
    void aFullDiskRefusesWritesUntilATableIsDropped(String poolSize, String walSize, int batch) {
        try (Engine engine = open(poolSize, walSize);
                Client client = new Client(engine)) {
            create(client);
            client.run(GROW.formatted("doomed", 20_000));
            client.run("checkpoint");
            disk.leaveFree(2_000_000);
            int added = fill(client, "doomed", batch);
            assertThat(client.value("select count(*) from doomed")).isEqualTo("" + (20_000 + added));
            assertThat(client.value("select count(*) from kept where id between 10 and 19"))
                    .isEqualTo("10");
            client.run("drop table doomed");
            client.run(GROW.formatted("kept", 100));
            assertThat(client.value("select count(*) from kept")).isEqualTo("3100");
            assertThat(client.problems()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select nextval('s')",
                "select setval('s', 5)",
                "select pg_logical_emit_message(false, 'p', 'text')",
                "select pg_switch_wal()",
                "comment on table kept is 'text'",
                "create role r"
            })
    void nothingElseUsesUpTheReserve(String statement) {
        try (Engine engine = open("1MB", "2MB");
                Client client = new Client(engine)) {
            create(client);
            client.run("create sequence s");
            disk.leaveFree(100_000);
            fill(client, "doomed", 50);

            assertThatThrownBy(() -> client.run(statement)).hasMessage("could not write: no space left on device");

            disk.mend();
            client.run(statement);
        }
    }

    @Test
    void aSlotThatFilledTheDiskCanBeConsumed() {
        try (Engine engine = open("1MB", "2MB");
                Client client = new Client(engine)) {
            create(client);
            client.run("select pg_create_logical_replication_slot('feed', 'test_decoding')");
            disk.leaveFree(8_000_000);
            int added = fill(client, "doomed", 50);
            assertThat(
                            client.value(
                                    "select count(*) from pg_logical_slot_get_changes('feed', null, null) where data like 'table%'"))
                    .isEqualTo("" + added);
            client.run(GROW.formatted("kept", 100));
        }
    }

    @Test
    void afterACrashItOpensOnADiskThatIsStillFull() {
        int added;
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine)) {
            create(client);
            disk.leaveFree(4_000_000);
            added = fill(client, "doomed", 50);
            assertThatThrownBy(() -> client.run("delete from kept")).hasMessageContaining("no space left");
            engine.storage().abandon();
        }
        disk.losePower(new Random(1));
        disk.leaveFree(0);
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine)) {
            assertThat(client.value("select count(*) from doomed")).isEqualTo("" + added);
            client.run("truncate doomed");
            disk.mend();
            client.run(GROW.formatted("doomed", 100));
            assertThat(client.problems()).isEmpty();
        }
    }

    @Test
    void writersWaitSoThatRecoveryReplaysLessThanMaxWalSize() {
        long maxWalBytes = 2 << 20;
        // Its checkpointer never gets a turn.
        try (Engine engine = Client.open(new SteppedJobs(disk), Map.of("max_wal_size", "2MB"));
                Client client = new Client(engine)) {
            create(client);
            for (int round = 0; round < 12; round++) {
                client.run(GROW.formatted("kept", 500 * round));
                assertThat(engine.storage().insertLsn() - engine.storage().wal().redoLsn())
                        .isLessThan(maxWalBytes);
            }
            assertThat(engine.storage().insertLsn()).isGreaterThan(5 * maxWalBytes);
        }
    }

    @Test
    void aFailedSyncStopsReadersToo() {
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine);
                Client reader = new Client(engine)) {
            create(client);
            disk.failSyncs("wal/");
            assertThatThrownBy(() -> client.run("delete from kept")).hasMessageStartingWith("the database has stopped");
            disk.mend();
            assertThatThrownBy(() -> reader.run("table kept")).hasMessageStartingWith("the database has stopped");
        }
    }

    @Test
    void freeSpaceIsUsedAgainAfterARestart() {
        String size = "select pg_relation_size('kept')";
        String before;
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine)) {
            create(client);
            client.run("delete from kept where id < 2000");
            client.run("vacuum kept");
            before = client.value(size);
        }
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine)) {
            client.run(GROW.formatted("kept", 1900));
            assertThat(client.value(size)).isEqualTo(before);
        }
    }

    @Test
    void aTableStaysLevelThroughManyShortRuns() {
        long largest = 0;
        for (int run = 0; run < 40; run++) {
            try (Engine engine = open("8MB", "64MB");
                    Client client = new Client(engine)) {
                client.run("create table if not exists kept (id int, pad text); delete from kept;"
                        + GROW.formatted("kept", 40));
                largest = Math.max(largest, Long.parseLong(client.value("select pg_relation_size('kept') / 8192")));
            }
        }
        // Each run writes two pages of rows.
        assertThat(largest).isLessThan(16);
    }

    @Test
    void aCrashDoesNotForgetThatAVacuumIsDue() {
        long fileId;
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine)) {
            engine.service(Cleaner.class).close();
            create(client);
            client.run("vacuum");
            client.run("checkpoint");
            client.run("delete from kept where id < 2000");
            fileId = Long.parseLong(client.value("select pg_relation_filenode('kept')"));
            engine.storage().abandon();
        }
        for (int crash = 0; crash < 2; crash++) {
            try (Engine engine = open("8MB", "64MB")) {
                assertThat(engine.storage().heap(fileId).needsVacuum()).isTrue();
                engine.storage().abandon();
            }
        }
    }

    @Test
    void vacuumGivesBackTheEndOfAFileThatNobodyUses() {
        try (Engine engine = open("8MB", "64MB");
                Client client = new Client(engine);
                Client reader = new Client(engine)) {
            create(client);
            client.run("delete from kept where id > 10");
            client.run("checkpoint");
            String size = "select pg_relation_size('kept') / 8192";
            String before = client.value(size);
            reader.run("begin; select from kept");
            client.run("vacuum kept");
            reader.run("commit");
            client.run("vacuum (truncate off) kept");
            client.run("alter table kept set (vacuum_truncate = no)");
            client.run("vacuum kept");
            client.run("alter table kept reset (vacuum_truncate)");
            assertThat(client.value(size)).isEqualTo(before);
            long usedBytes = disk.usedBytes();
            client.run("vacuum kept");
            assertThat(client.value(size)).isEqualTo("1");
            assertThat(disk.usedBytes()).isLessThan(usedBytes - 800_000);
            assertThat(client.run("select from kept where ctid = '(5,1)'")).isEmpty();
            client.run(GROW.formatted("kept", 500));
            assertThat(client.value("select count(*) from kept")).isEqualTo("510");
            assertThat(client.problems()).isEmpty();
        }
    }
}
