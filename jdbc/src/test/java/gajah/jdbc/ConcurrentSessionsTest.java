package gajah.jdbc;

import static gajah.jdbc.CatalogDurabilityTest.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts cannot show: values passed between sessions, lost connections, and races. */
class ConcurrentSessionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"repeatable read", "serializable"})
    void anImportedSnapshotOutlivesItsExporter(String level) throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection exporter = database.connect();
                Connection importer = database.connect();
                Connection writer = database.connect()) {
            run(writer, "create table t as select 1 as n");
            run(exporter, "begin isolation level " + level);
            String adopt = "begin isolation level " + level + "; set transaction snapshot '"
                    + run(exporter, "select pg_export_snapshot()") + "'";
            run(writer, "update t set n = 2");
            run(importer, adopt);
            run(exporter, "insert into t values (10); commit");
            run(writer, "vacuum t");
            assertThat(run(importer, "select sum(n) from t")).isEqualTo("1");
            assertThatThrownBy(() -> run(writer, adopt)).hasFieldOrPropertyWithValue("SQLState", "42704");
        }
    }

    @Test
    void aClientThatVanishesInMidStatementLosesItsLocks() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection other = database.connect();
                Connection vanishing = DriverManager.getConnection(
                        database.listenWithoutPassword(0).jdbcUrl())) {
            run(vanishing, "set client_connection_check_interval = 5");
            assertThat(run(vanishing, "select 'still here', pg_advisory_lock(1), pg_sleep(0.05)"))
                    .isEqualTo("still here");
            Thread.ofPlatform().daemon().start(new FutureTask<>(() -> run(vanishing, "select pg_sleep(600)")));
            while (run(other, "select pid from pg_stat_activity where wait_event = 'PgSleep'") == null) {
                Thread.sleep(1);
            }
            vanishing.abort(Runnable::run);
            run(other, "set lock_timeout = '20s'; select pg_advisory_lock(1)");
        }
    }

    @Test
    void aConflictWithASummarizedTransactionIsStillFound() throws Exception {
        try (Gajah database = Gajah.inMemory(Map.of("max_pred_locks_per_transaction", "10"));
                Connection old = database.connect();
                Connection busy = database.connect()) {
            run(busy, "create table a (n int); create table b (n int); create table noise (n int)");
            run(busy, "set default_transaction_isolation = serializable");
            run(old, "begin isolation level serializable; select 1");
            run(busy, "insert into b select count(*) from a");
            for (int i = 0; i < 1000; i++) {
                run(busy, "insert into noise select count(*) from noise where false or n = 0");
            }
            assertThat(Integer.parseInt(run(busy, "select count(*) from pg_locks where mode = 'SIReadLock'")))
                    .isBetween(1, 400);
            assertThatThrownBy(() -> run(old, "insert into a select count(*) from b"))
                    .hasFieldOrPropertyWithValue("SQLState", "40001");
            assertThat(run(busy, "select count(*) from pg_locks where mode = 'SIReadLock'"))
                    .isEqualTo("0");
        }
    }

    @Test
    void anIndexThatIsBuiltBesideWritersMissesNoRow() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(connection, """
                    create table t (id int primary key, v int, other int, pad char(100) default '');
                    insert into t select n, n, 0 from generate_series(0, 1999) n""");
            AtomicBoolean stopping = new AtomicBoolean();
            FutureTask<Boolean> writers = new FutureTask<>(() -> {
                Sessions.race(database, 3, (statement, random) -> {
                    while (!stopping.get()) {
                        write(statement, random);
                    }
                });
                return true;
            });
            Thread.ofPlatform().daemon().start(writers);
            try {
                for (int round = 0; round < Integer.getInteger("rounds", 8); round++) {
                    run(connection, "create unique index concurrently t_v on t (v)");
                    expectSameRows(connection);
                    run(connection, "reindex table concurrently t");
                    expectSameRows(connection);
                    run(connection, "drop index concurrently t_v");
                }
            } finally {
                stopping.set(true);
            }
            writers.get();
        }
    }

    /** Every v stays congruent to its id, and so unique. */
    private static void write(Statement statement, Random random) throws SQLException {
        int id = random.nextInt(2000);
        String change = switch (random.nextInt(3)) {
            case 0 -> "update t set v = v + 2000 where id = " + id;
            case 1 -> "update t set other = other + 1 where id = " + id;
            default -> "with gone as (delete from t where id = " + id + " returning *) insert into t table gone";
        };
        statement.execute("begin; " + change);
        statement.execute(random.nextInt(5) == 0 ? "rollback" : "commit");
    }

    private static void expectSameRows(Connection connection) throws SQLException {
        String digest = "select count(*) || ' ' || sum(v) from t where ";
        run(connection, "begin isolation level repeatable read");
        String scanned = run(connection, digest + "true");
        run(connection, "set local enable_seqscan = off");
        assertThat(run(connection, digest + "v >= 0")).isEqualTo(scanned).startsWith("2000 ");
        assertThat(run(connection, digest + "id >= 0")).isEqualTo(scanned);
        run(connection, "commit");
    }

    @Test
    void strangersNeitherSeeNorStopOthersStatements() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection admin = database.connect();
                Connection stranger = database.connect()) {
            String pid = run(admin, "select pg_backend_pid()");
            run(stranger, "create role stranger in role pg_signal_backend; set role stranger");
            assertThat(run(stranger, "select (usename, state, query) from pg_stat_activity where pid = " + pid))
                    .isEqualTo("(postgres,,\"<insufficient privilege>\")");
            assertThatThrownBy(() -> run(stranger, "select pg_terminate_backend(" + pid + ")"))
                    .hasFieldOrPropertyWithValue("SQLState", "42501");
        }
    }
}
