package gajah.jdbc;

import static gajah.jdbc.Sql.assertFails;
import static gajah.jdbc.Sql.one;
import static gajah.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** The replication protocol, as the PostgreSQL driver speaks it. */
@Timeout(60)
final class ReplicationProtocolTest {
    private Gajah database;
    private Connection sql;

    private void open(Gajah opened) throws SQLException {
        database = opened;
        sql = database.connect();
        run(sql, "create table if not exists herd (id int primary key, story text)");
    }

    @BeforeEach
    void open() throws SQLException {
        open(Gajah.inMemory(Map.of("max_wal_senders", "3")));
    }

    @AfterEach
    void close() {
        database.close();
    }

    private Connection replicate(boolean overSocket, String... extra) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user",
                "postgres",
                "replication",
                "database",
                "preferQueryMode",
                "simple",
                "assumeMinServerVersion",
                "18"));
        for (int i = 0; i < extra.length; i += 2) {
            properties.setProperty(extra[i], extra[i + 1]);
        }
        return overSocket
                ? DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:"
                                + database.listenWithoutPassword(0).port() + "/postgres",
                        properties)
                : database.connect(properties);
    }

    private static PGReplicationStream start(Connection connection, long lsn) throws SQLException {
        return connection
                .unwrap(PGConnection.class)
                .getReplicationAPI()
                .replicationStream()
                .logical()
                .withSlotName("feed")
                .withStartPosition(LogSequenceNumber.valueOf(lsn))
                .withSlotOption("include-xids", false)
                .withSlotOption("skip-empty-xacts", true)
                .start();
    }

    /** Reads a transaction of one insert, and returns where it ends. */
    private static long expectInsert(PGReplicationStream stream, int id) throws SQLException {
        for (String line :
                List.of("BEGIN", "table public.herd: INSERT: id[integer]:" + id + " story[text]:null", "COMMIT")) {
            assertThat(StandardCharsets.UTF_8.decode(stream.read()).toString()).isEqualTo(line);
        }
        return stream.getLastReceiveLSN().asLong();
    }

    private void await(String query) throws Exception {
        while (!"t".equals(one(sql, query))) {
            Thread.sleep(5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatIsUnconfirmedComesAgainAtTheSamePosition(boolean overSocket) throws Exception {
        Connection connection = replicate(overSocket);
        run(connection, "CREATE_REPLICATION_SLOT feed LOGICAL test_decoding NOEXPORT_SNAPSHOT");
        PGReplicationStream stream = start(connection, 0);
        run(sql, "insert into herd values (1)");
        LogSequenceNumber first = LogSequenceNumber.valueOf(expectInsert(stream, 1));
        run(sql, "insert into herd values (2)");
        long second = expectInsert(stream, 2);
        assertFails("55006", () -> run(sql, "select pg_drop_replication_slot('feed')"));
        assertThat(
                        one(
                                sql,
                                "select state || backend_type from pg_stat_replication join (select pid, backend_type from pg_stat_activity) a using (pid)"))
                .isIn("streamingwalsender", "catchupwalsender");
        stream.setFlushedLSN(first);
        stream.forceUpdateStatus();
        stream.close();
        assertThat(one(connection, "select confirmed_flush_lsn from pg_replication_slots"))
                .isEqualTo(first.asString());

        stream = start(connection, 0);
        assertThat(expectInsert(stream, 2)).isEqualTo(second);
        connection.close();
        await("select not active from pg_replication_slots");

        run(sql, "insert into herd values (3)");
        expectInsert(start(replicate(overSocket), second), 3);
    }

    @Test
    void anExportedSnapshotLastsUntilTheNextCommand() throws Exception {
        run(sql, "insert into herd values (1)");
        Connection connection = replicate(false);
        String snapshot;
        try (Statement statement = connection.createStatement();
                ResultSet made =
                        statement.executeQuery("CREATE_REPLICATION_SLOT \"feed\" TEMPORARY LOGICAL test_decoding;")) {
            made.next();
            snapshot = made.getString("snapshot_name");
        }
        run(sql, "insert into herd values (2)");
        String adopt = "begin isolation level repeatable read; set transaction snapshot '" + snapshot + "'";
        run(sql, adopt);
        assertThat(one(sql, "select max(id) from herd")).isEqualTo("1");
        run(sql, "commit");
        expectInsert(start(connection, 0), 2);
        assertFails("42704", () -> run(sql, adopt));
    }

    @Test
    void aUsedSnapshotIsThatOfTheTransaction() throws Exception {
        Connection connection = replicate(false);
        String create = "CREATE_REPLICATION_SLOT feed LOGICAL test_decoding (SNAPSHOT 'use', TWO_PHASE)";
        assertFails("25000", () -> run(connection, create));
        run(connection, "begin read only isolation level repeatable read");
        run(sql, "insert into herd values (1)");
        run(connection, create);
        run(sql, "insert into herd values (2)");
        assertThat(one(connection, "select max(id) from herd")).isEqualTo("1");
        run(connection, "commit");
        run(connection, "ALTER_REPLICATION_SLOT feed (TWO_PHASE false, FAILOVER)");
        assertThat(one(sql, "select not two_phase and failover from pg_replication_slots"))
                .isEqualTo("t");
        expectInsert(start(connection, 0), 2);
    }

    @Test
    void refusesWhatItCannotDo() throws Exception {
        Connection connection = replicate(false);
        assertThat(one(connection, "IDENTIFY_SYSTEM")).isEqualTo(one(connection, "identify_system ;"));
        assertFails("0A000", () -> run(connection, "CREATE_REPLICATION_SLOT feed PHYSICAL"));
        assertFails("0A000", () -> run(connection, "START_REPLICATION 0/0"));
        assertFails("42601", () -> run(connection, "START_REPLICATION SLOT feed LOGICAL"));
        assertFails("42601", () -> run(connection, "DROP_REPLICATION_SLOT feed now"));
        assertFails("42602", () -> run(connection, "CREATE_REPLICATION_SLOT \"../feed\" LOGICAL pgoutput"));
        assertFails("42704", () -> start(connection, 0));
        assertFails("42601", () -> run(sql, "IDENTIFY_SYSTEM"));
        assertFails("0A000", () -> replicate(false, "replication", "true"));
        run(sql, "create role reader login");
        assertFails("42501", () -> replicate(false, "user", "reader"));
        replicate(false);
        replicate(false);
        assertFails("53300", () -> replicate(false));
    }

    @Test
    void aSilentClientLosesItsSlotEvenInTheMiddleOfAWrite() throws Exception {
        run(sql, "select pg_create_logical_replication_slot('feed', 'test_decoding')");
        run(sql, "insert into herd select n, repeat('x', 100000) from generate_series(1, 300) n");
        start(replicate(true, "options", "-c wal_sender_timeout=200"), 0);
        run(replicate(true), "DROP_REPLICATION_SLOT feed WAIT");
        assertThat(one(sql, "select count(*) from pg_replication_slots")).isEqualTo("0");
    }

    @Test
    void aStalledSlotIsLostOnlyPastTheLimit(@TempDir Path directory) throws Exception {
        String fill =
                "insert into herd select n, repeat(md5(n::text), 50) from generate_series(1, 12000) n; truncate herd";
        String status = "select concat_ws(' ', wal_status, invalidation_reason) from pg_replication_slots";
        database.close();
        open(Gajah.open(directory, Map.of("max_wal_size", "2MB", "fsync", "off")));
        run(sql, "select pg_create_logical_replication_slot('feed', 'test_decoding')");
        run(sql, fill);
        run(sql, "checkpoint");
        assertThat(one(sql, status)).isEqualTo("extended");
        assertThat(one(sql, "select count(*) from pg_logical_slot_peek_changes('feed', null, null)"))
                .isEqualTo("12003");
        for (String limit : List.of("1MB", "-1")) {
            database.close();
            open(Gajah.open(directory, Map.of("max_slot_wal_keep_size", limit, "fsync", "off")));
            run(sql, "checkpoint");
            assertThat(one(sql, status)).isEqualTo("lost wal_removed");
            assertFails("55000", () -> start(replicate(false), 0));
        }
    }

    @Test
    void aPreparedTransactionThatHasRolledBackIsToldOfThoughTheSlotMovesThroughIt() throws Exception {
        database.close();
        open(Gajah.inMemory(Map.of("max_prepared_transactions", "1")));
        run(sql, "select pg_create_logical_replication_slot('feed', 'test_decoding', false, true)");
        run(sql, "begin; insert into herd select n, repeat('x', 100) from generate_series(1, 10000) n");
        String beforePrepare = one(sql, "select pg_current_wal_lsn()");
        run(sql, "prepare transaction 'undone'");
        String afterPrepare = one(sql, "select pg_current_wal_lsn()");
        run(sql, "rollback prepared 'undone'");
        String read =
                "select string_agg(data, ', ') from pg_logical_slot_get_changes('feed', '%s', null, 'include-xids', '0')";
        assertThat(one(sql, read.formatted(beforePrepare))).isNull();
        assertThat(one(sql, read.formatted(afterPrepare))).isEqualTo("BEGIN, PREPARE TRANSACTION 'undone'");
        assertThat(one(sql, read.formatted("F/0"))).isEqualTo("ROLLBACK PREPARED 'undone'");
    }

    @Test
    void anOriginKeepsItsProgressAcrossRestarts(@TempDir Path directory) throws Exception {
        database.close();
        open(Gajah.open(directory));
        run(sql, "select pg_replication_origin_create('far'), pg_replication_origin_session_setup('far')");
        run(sql, "select pg_replication_origin_xact_setup('5/A', now()); insert into herd values (1)");
        run(sql, "begin; select pg_replication_origin_xact_setup('6/0', now()); insert into herd values (2); rollback");
        database.close();
        open(Gajah.open(directory));
        assertThat(one(sql, "select pg_replication_origin_progress('far', false)"))
                .isEqualTo("5/A");
    }

    @Test
    void aPluginIsFoundOnTheClassPath() throws Exception {
        run(sql, "select pg_create_logical_replication_slot('feed', 'table_names')");
        run(sql, "insert into herd values (1)");
        assertThat(one(sql, "select data from pg_logical_slot_get_changes('feed', null, null)"))
                .isEqualTo("INSERT herd");
    }
}
