package gajah.jdbc;

import static gajah.jdbc.Sql.assertFails;
import static gajah.jdbc.Sql.one;
import static gajah.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class EmbeddedTest {
    @Test
    void aMemoryDatabaseLivesUntilItIsClosed() throws SQLException {
        String url = "jdbc:gajah:mem:lifetime";
        try (Connection connection = DriverManager.getConnection(url)) {
            run(connection, "create table kept as select 7 as n");
        }
        try (Connection connection = DriverManager.getConnection(url + "?ApplicationName=a%20b")) {
            assertThat(one(connection, "select n from kept")).isEqualTo("7");
            assertThat(one(connection, "show application_name")).isEqualTo("a b");
        }
        GajahDriver.close(url);
        try (Connection connection = DriverManager.getConnection(url)) {
            assertFails("42P01", () -> one(connection, "select n from kept"));
        }
        GajahDriver.close(url);
    }

    @Test
    void aDirectoryKeepsItsDataAndRefusesASecondOpen(@TempDir Path directory) throws Exception {
        Set<Thread> others = Thread.getAllStackTraces().keySet();
        try (Gajah database = Gajah.open(directory)) {
            Connection connection = database.connect();
            run(connection, "create table kept (id serial primary key); insert into kept default values");
            run(connection, "begin; insert into kept default values");
            assertThatThrownBy(() -> Gajah.open(directory)).isInstanceOf(SQLException.class);
        }
        try (Gajah database = Gajah.open(directory)) {
            assertThat(one(database.connect(), "select count(*) from kept")).isEqualTo("1");
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            // An executor reports its end a moment before its thread is gone.
            if (thread.getName().startsWith("gajah-") && !others.contains(thread)) {
                assertThat(thread.join(Duration.ofSeconds(5)))
                        .as(thread.getName())
                        .isTrue();
            }
        }
    }

    @Test
    void valuesSurviveTheSwitchToBinary() throws SQLException {
        List<Object> values = List.of(
                7,
                1L << 40,
                1.5f,
                -2.25d,
                true,
                "ünï",
                new BigDecimal("-12345678901234567890.0100"),
                Timestamp.valueOf("2026-05-06 07:08:09.123456"),
                java.sql.Date.valueOf("1969-12-31"),
                new UUID(1, 2));
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(
                    connection,
                    "create table every (a int, b bigint, c real, d float8, e bool, f text, g numeric, h timestamp, i date, j uuid)");
            try (PreparedStatement insert =
                    connection.prepareStatement("insert into every values (?,?,?,?,?,?,?,?,?,?) returning *")) {
                for (int round = 0; round < 8; round++) {
                    for (int i = 0; i < values.size(); i++) {
                        insert.setObject(i + 1, values.get(i));
                    }
                    try (ResultSet row = insert.executeQuery()) {
                        row.next();
                        for (int i = 0; i < values.size(); i++) {
                            assertThat(row.getObject(i + 1)).isEqualTo(values.get(i));
                        }
                    }
                }
                // The driver prepares again when it is told that the result's shape has changed.
                run(connection, "alter table every add column k int");
                assertThat(insert.executeQuery().getMetaData().getColumnCount()).isEqualTo(11);
            }
        }
    }

    @Test
    void aLargeBatchWithNoticesDoesNotDeadlockAndFailsAsAWhole() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(connection, "create table loud (n int primary key)");
            run(
                    connection,
                    "create function shout(n int) returns int language plpgsql as $$ begin raise notice '%', repeat('x', 2000); return n; end $$");
            try (PreparedStatement insert = connection.prepareStatement("insert into loud values (shout(?))")) {
                for (int n = 0; n < 2000; n++) {
                    insert.setInt(1, n);
                    insert.addBatch();
                }
                assertThat(insert.executeBatch()).hasSize(2000).containsOnly(1);
                for (int n : new int[] {-1, 0, -2}) {
                    insert.setInt(1, n);
                    insert.addBatch();
                }
                assertFails("23505", insert::executeBatch);
            }
            assertThat(one(connection, "select count(*) from loud")).isEqualTo("2000");
        }
    }

    @Test
    void aFetchSizeMakesRowsOnDemandFromOneSnapshot() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement endless = connection.createStatement();
                Statement scan = connection.createStatement()) {
            run(connection, "create table numbers as select generate_series(1, 1000) as n");
            connection.setAutoCommit(false);
            endless.setFetchSize(10);
            scan.setFetchSize(10);
            ResultSet series = endless.executeQuery("select generate_series(1, 9000000000000)");
            ResultSet rows = scan.executeQuery("select n from numbers");
            run(connection, "delete from numbers");
            int count = 0;
            while (rows.next() && series.next()) {
                assertThat(series.getLong(1)).isEqualTo(++count);
            }
            assertThat(count).isEqualTo(1000);
        }
    }

    @Test
    void cancelAndTimeoutsStopAStatement() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertFails("57014", () -> statement.execute("select count(*) from generate_series(1, 9000000000000)"));
            assertThat(connection.isValid(5)).isTrue();
            connection.setNetworkTimeout(Runnable::run, 50);
            assertFails("08006", () -> run(connection, "select pg_sleep(600)"));
        }
    }

    @Test
    void aForcedDropEndsIdleConnectionsAndTheirSlots() throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection admin = database.connect()) {
            run(admin, "create database doomed");
            Properties properties = new Properties();
            properties.setProperty("database", "doomed");
            Connection idle = database.connect(properties);
            run(idle, "select from pg_create_logical_replication_slot('doomed', 'test_decoding')");
            run(admin, "drop database doomed with (force)");
            assertThat(one(admin, "select count(*) from pg_replication_slots")).isEqualTo("0");
            assertFails("57P01", () -> one(idle, "select 1"));
        }
    }

    @Test
    void deepRecursionNeedsLittleOfTheCallersStack() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(
                    connection,
                    "create function down(n int) returns int language plpgsql as $$ begin if n = 0 then return 0; end if; return (select down(n - 1) + 1); end $$");
            FutureTask<String> deep = new FutureTask<>(() -> one(connection, "select down(2000)"));
            Thread.ofPlatform().stackSize(256 * 1024).start(deep);
            assertThat(deep.get()).isEqualTo("2000");
            assertFails("54001", () -> one(connection, "select down(1000000)"));
            assertThat(one(connection, "select down(3)")).isEqualTo("3");
        }
    }

    @Test
    void anInterruptedThreadStillCommits(@TempDir Path directory) throws SQLException {
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            Thread.currentThread().interrupt();
            run(connection, "create table kept as select generate_series(1, 5000) as n");
            run(connection, "checkpoint");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(one(database.connect(), "select count(*) from kept")).isEqualTo("5000");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "case when a > 1 and b < 2 then a * b when a is null or not (b = 0) then -a else coalesce(b, a, 9) end",
                "(a = b) is not true",
                "(a > b or b > 1) is unknown",
                "nullif(a, b) + greatest(a, b)",
                "a is distinct from b",
                "length(coalesce(a::text || 'x', repeat('y', b))) * 1.5::float8 + (a / 4.0::float4)::float4",
                "a in (1, b, 3)",
                "a::numeric / 3 + b::smallint",
                "case b when 1 then 'one' when 2 then null else md5(a::text) end"
            })
    void compiledExpressionsAnswerAsInterpretedOnesDo(String expression) throws SQLException {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(
                    connection,
                    "create table pairs as select nullif(n % 5, 4) as a, nullif(n / 5 % 4, 3) as b from generate_series(0, 24999) n");
            // The first rows are interpreted and the last compiled, and each pair of inputs is among both.
            assertThat(one(
                            connection,
                            "select count(*) from (select distinct a, b, " + expression + " from pairs) answers"))
                    .isEqualTo("20");
        }
    }
}
