package gajah.server;

import static gajah.server.Served.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.metrics.MetricsServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** Settings files, the log, statistics and metrics. */
@Timeout(60)
class OperationTest {
    @TempDir
    Path data;

    private Served serve(Map<String, String> commandLine) {
        return new Served(Engines.open(data, commandLine), UnaryOperator.identity());
    }

    @Test
    void aSettingsFileInAnotherEncodingIsRefused() throws IOException {
        for (Charset charset : List.of(StandardCharsets.UTF_16, StandardCharsets.ISO_8859_1)) {
            Files.writeString(data.resolve("postgresql.conf"), "app.motto = 'café'\n", charset);
            assertThatThrownBy(() -> serve(Map.of())).hasMessageContainingAll("line 1", "not UTF-8");
        }
    }

    @Test
    void theCommandLineWinsOverAlterSystemAndThatOverTheFile() throws IOException, SQLException {
        Files.writeString(
                data.resolve("postgresql.conf"),
                "\uFEFF# notes\r\nwork_mem=5MB\r\n\r\nLock_Timeout\u00A03s # why\r\nstatement_timeout = 1min\r\napp.motto = 'gajah''s \\\\ # 🐘'");
        String values =
                "select current_setting('work_mem'), current_setting('lock_timeout'), current_setting('statement_timeout')";
        try (Served server = serve(Map.of("statement_timeout", "2min"));
                Connection session = server.connect()) {
            assertThat(answer(session, values)).isEqualTo("5MB 3s 2min");
            assertThat(answer(session, "show app.motto")).isEqualTo("gajah's \\ # 🐘");
            assertThat(answer(
                            session,
                            "select source, sourcefile, sourceline from pg_settings where name = 'lock_timeout'"))
                    .isEqualTo("configuration file postgresql.conf 4");
            for (String change : List.of(
                    "work_mem = '6MB'", "lock_timeout = 4000", "max_connections = 7", "app.motto = E'a\\nb = ''c'")) {
                assertThat(answer(session, "alter system set " + change)).isEmpty();
            }
            assertThat(answer(session, "alter system set work_mem = 'much'")).isEqualTo("22023");
            assertThat(answer(session, "alter system set block_size = 1")).isEqualTo("55P02");
            assertThat(answer(session, "alter system set work_men = 1")).isEqualTo("42704");
            assertThat(answer(session, "set lock_timeout = '9s'; select pg_reload_conf()"))
                    .isEqualTo("t");
            assertThat(answer(session, values)).isEqualTo("6MB 9s 2min");
            assertThat(answer(session, "reset lock_timeout; show lock_timeout")).isEqualTo("4s");
            assertThat(answer(session, "select name, setting from pg_settings where pending_restart"))
                    .isEqualTo("max_connections 100");
            assertThat(answer(session, "select applied from pg_file_settings where name = 'work_mem'"))
                    .isEqualTo("f t");
            assertThat(answer(session, "select name, applied, error from pg_file_settings where error is not null"))
                    .isEqualTo("max_connections f setting could not be applied");
            answer(session, "alter system reset work_mem");
        }
        try (Served server = serve(Map.of());
                Connection session = server.connect()) {
            assertThat(answer(session, values + ", current_setting('max_connections'), current_setting('app.motto')"))
                    .isEqualTo("5MB 4s 1min 7 a\nb = 'c");
            Files.writeString(data.resolve("postgresql.conf"), "work_mem = 8MB\nwork_men = 1\n");
            assertThat(answer(session, "select pg_reload_conf()")).isEqualTo("f");
            assertThat(answer(session, "show work_mem")).isEqualTo("5MB");
        }
        assertThatThrownBy(() -> serve(Map.of()))
                .hasMessage("unrecognized configuration parameter \"work_men\" in file \"postgresql.conf\" line 2");
    }

    @Test
    void rolesAndPoliciesOutliveARestartInFilesOfTheOwnerAlone() throws IOException, SQLException {
        try (Served server = serve(Map.of());
                Connection admin = server.connect()) {
            answer(admin, """
                    create user ann password 'a'; create role team role ann; alter role ann set work_mem = '9MB';
                    create table t (a int, b int); insert into t values (1), (2); grant select (a) on t to team;
                    alter table t enable row level security; create policy p on t to team using (a > 1);
                    alter default privileges grant select on tables to ann; grant set on parameter log_statement to ann""");
            answer(admin, "alter system set work_mem = '6MB'");
        }
        try (Served server = serve(Map.of())) {
            server.answer("postgres", "secret", "", "create table u as select 7");
            assertThat(server.answer(
                            "ann",
                            "a",
                            "",
                            "set log_statement = none; select a, u.*, current_setting('work_mem') from t, u"))
                    .isEqualTo("2 7 9MB");
            assertThat(server.answer("ann", "a", "", "table t")).isEqualTo("42501");
        }
        if (data.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (Stream<Path> files = Files.walk(data)) {
                for (Path file : files.toList()) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .as("%s", file)
                            .endsWith("------");
                }
            }
        }
    }

    @Test
    void theLogHasSlowStatementsAndLockWaitsButNoPassword() throws Exception {
        BlockingQueue<String> entries = new LinkedBlockingQueue<>();
        Logger logger = Logger.getLogger("gajah.session");
        logger.setFilter(entry -> !entries.add(entry.getMessage()));
        try (Served server = new Served(Map.of("log_lock_waits", "on", "deadlock_timeout", "20"));
                Connection holder = server.connect();
                Connection waiter = server.connect()) {
            answer(holder, "set log_min_duration_statement = 5; create table t ()");
            answer(holder, "select pg_sleep(0.01), '\r\nforged'");
            assertThat(entries)
                    .anyMatch(entry -> entry.matches(
                            "(?s).*duration: .* ms  statement: select pg_sleep\\(0.01\\), '\\\\x0d\n\tforged'"));
            answer(holder, "reset log_min_duration_statement; begin; lock t");
            entries.clear();
            CompletableFuture<String> read = CompletableFuture.supplyAsync(() -> answer(waiter, "table t"));
            assertThat(entries.take()).contains("still waiting for AccessShareLock on relation", "statement: table t");
            answer(
                    holder,
                    "commit; set log_statement = 'all'; set log_min_duration_statement = 0; set log_min_error_statement = error");
            read.join();
            entries.clear();
            for (String sql : List.of(
                    "create user ann password 'hunter2'",
                    "alter user ann PASSWORD hunter2",
                    "alter user ann password \"hunter2\"",
                    "do $$ begin alter user ann password 'hunter2' flying; end $$")) {
                answer(holder, sql);
            }
            server.answer("ann", "hunter2!", "", "");
            assertThat(entries)
                    .anyMatch(entry -> entry.contains("create user ann password"))
                    .anyMatch(entry -> entry.contains("28P01"));
            assertThat(entries).noneMatch(entry -> entry.contains("hunter2"));
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void statisticsCountTheWorkOfEverySession() throws SQLException {
        try (Served server = new Served(Map.of());
                Connection session = server.connect()) {
            answer(
                    session,
                    "create table t (id int primary key, v int) with (autovacuum_enabled = off); select pg_stat_reset()");
            server.answer("postgres", "secret", "", "insert into t select g, 0 from generate_series(1, 30) g");
            answer(
                    session,
                    "set enable_seqscan = off; update t set v = 1 where id = 1; delete from t where id between 2 and 4; reset all");
            answer(session, "select sum(v) from t");
            answer(session, "select 1 / 0");
            answer(session, "vacuum analyze t");
            String table =
                    "select seq_scan, seq_tup_read, idx_scan, idx_tup_fetch, n_tup_ins, n_tup_upd, n_tup_hot_upd, n_tup_del,"
                            + " n_live_tup, n_dead_tup, vacuum_count, analyze_count from pg_stat_user_tables";
            assertThat(answer(session, table)).isEqualTo("1 27 2 4 30 1 1 3 27 0 1 1");
            assertThat(answer(session, "select indexrelname, idx_scan from pg_stat_user_indexes"))
                    .isEqualTo("t_pkey 2");
            answer(session, "select pg_stat_reset_single_table_counters('t'::regclass)");
            assertThat(answer(session, table)).isEqualTo("0 0 2 4 0 0 0 0 27 0 0 0");
            assertThat(
                            answer(
                                    session,
                                    "select xact_rollback, tup_inserted, sessions from pg_stat_database where datname = 'postgres'"))
                    .isEqualTo("1 30 1");
        }
    }

    @Test
    void statisticsOutliveACleanShutdownOnly() throws SQLException {
        String counted =
                "select n_tup_ins, n_mod_since_analyze, n_ins_since_vacuum, analyze_count, last_analyze is null,"
                        + " (select sum(calls) from pg_stat_statements where query like 'insert%') from pg_stat_user_tables";
        try (Served server = serve(Map.of());
                Connection session = server.connect()) {
            answer(session, "create extension pg_stat_statements");
            answer(session, "create table t (id int) with (autovacuum_enabled = off)");
            answer(session, "insert into t values (1), (2)");
            answer(session, "analyze t");
            answer(session, "insert into t values (3)");
        }
        try (Served server = serve(Map.of())) {
            assertThat(server.answer("postgres", "secret", "", counted)).isEqualTo("3 1 3 1 f 2");
            server.engine.storage().abandon();
        }
        try (Served server = serve(Map.of())) {
            assertThat(server.answer("postgres", "secret", "", counted)).isEqualTo("0 0 0 0 t null");
        }
    }

    @Test
    void rowsThatWereRolledBackAreNotLive() throws SQLException {
        try (Served server = new Served(Map.of());
                Connection session = server.connect()) {
            answer(session, "create table t as select generate_series(1, 5) as id");
            answer(session, "begin; insert into t values (6), (7), (8); delete from t where id = 1; rollback");
            assertThat(answer(session, "select n_tup_ins, n_tup_del, n_live_tup from pg_stat_user_tables"))
                    .isEqualTo("8 1 5");
        }
    }

    @Test
    void aPageIsReadOnceAndThenHit() throws SQLException {
        try (Served server = serve(Map.of())) {
            server.answer(
                    "postgres",
                    "secret",
                    "",
                    "create table t (id int primary key) with (autovacuum_enabled = off); insert into t select generate_series(1, 10000)");
        }
        try (Served server = serve(Map.of());
                Connection session = server.connect()) {
            answer(session, "select pg_stat_reset()");
            int pages = Integer.parseInt(answer(session, "select pg_relation_size('t') / 8192"));
            answer(session, "select sum(id) from t");
            answer(session, "select sum(id) from t");
            answer(session, "select ctid from t where id = 5000");
            // Planning has sampled some pages already.
            String counted = "select heap_blks_read + heap_blks_hit, heap_blks_read between 1 and " + pages
                    + ", idx_blks_read + idx_blks_hit from pg_statio_user_tables";
            assertThat(answer(session, counted)).isEqualTo((2 * pages + 1) + " t 2");
            assertThat(answer(session, "select blks_read + blks_hit from pg_stat_database where datname = 'postgres'"))
                    .isEqualTo(String.valueOf(2 * pages + 3));
            assertThat(answer(session, "explain (analyze, buffers) select ctid from t where id = 5000"))
                    .contains("shared hit=3 read=0");
        }
    }

    @Test
    void copiesAndTheProbesOfUpsertsAreScans() throws SQLException, IOException {
        try (Served server = new Served(Map.of());
                Connection session = server.connect()) {
            answer(session, "create table t (id int primary key); insert into t values (1), (2)");
            answer(session, "select pg_stat_reset()");
            answer(session, "insert into t values (2), (3) on conflict do nothing");
            session.unwrap(PGConnection.class).getCopyAPI().copyOut("copy t to stdout", Writer.nullWriter());
            assertThat(answer(
                            session, "select seq_scan, seq_tup_read, idx_scan, idx_tup_fetch from pg_stat_user_tables"))
                    .isEqualTo("1 3 2 1");
        }
    }

    @Test
    void spillsAreCounted() throws SQLException {
        try (Served server = new Served(Map.of("work_mem", "64kB"));
                Connection session = server.connect()) {
            String spilled =
                    "select temp_files > 0, temp_bytes > 320000 from pg_stat_database where datname = 'postgres'";
            assertThat(answer(session, spilled)).isEqualTo("f f");
            answer(
                    session,
                    "select count(*) from (select md5(g::text) from generate_series(1, 20000) g order by 1 offset 1) s");
            assertThat(answer(session, spilled)).isEqualTo("t t");
        }
    }

    @Test
    void statementsThatDifferInLiteralsCountTogether() throws SQLException {
        try (Served server = new Served(Map.of());
                Connection session = server.connect("postgres", "secret", "preferQueryMode=simple")) {
            answer(session, "create extension pg_stat_statements");
            answer(session, "create user ann password 'hunter2'");
            answer(session, "select generate_series(1, 2), 'a'");
            answer(session, "select 0 where false; select generate_series(1, 5), 'b';");
            String counted =
                    "select query, calls, rows from public.pg_stat_statements where query ~ '^(select gen|create user)' order by 1";
            assertThat(answer(session, counted))
                    .isEqualTo("create user ann password $1 1 0 select generate_series($1, $2), $3 2 7");
            assertThat(server.answer(
                            "ann", "hunter2", "", "select distinct query from pg_stat_statements where userid = 10"))
                    .isEqualTo("<insufficient privilege>");
            answer(session, "select pg_stat_statements_reset()");
            assertThat(answer(session, counted)).isEmpty();
        }
    }

    @Test
    void aSlotMayHaveTheNameOfADeviceOnWindows() {
        try (Served server = serve(Map.of())) {
            server.answer(
                    "postgres", "secret", "", "select pg_create_logical_replication_slot('aux', 'test_decoding')");
        }
        assertThat(data.resolve("slots").toFile().list()).contains("aux-").doesNotContain("aux");
        try (Served server = serve(Map.of())) {
            assertThat(server.answer("postgres", "secret", "", "select slot_name from pg_replication_slots"))
                    .isEqualTo("aux");
        }
    }

    @Test
    void aNewDirectoryIsHealthyBeforeItsFirstRow() throws IOException {
        try (Served server = serve(Map.of());
                MetricsServer metrics =
                        new MetricsServer(server.engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            assertThat(get(metrics, "/health")).isEqualTo("200 ok\n");
        }
    }

    @Test
    void metricsAndHealthAreServed() throws IOException, SQLException {
        try (Served server = new Served(Map.of());
                MetricsServer metrics =
                        new MetricsServer(server.engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                Connection session = server.connect()) {
            answer(session, "create database \"a\"\"b\"");
            answer(session, "select pg_create_logical_replication_slot('feed', 'test_decoding')");
            answer(session, "create table t as select generate_series(1, 5)");
            assertThat(get(metrics, "/metrics"))
                    .contains(
                            "# TYPE gajah_commits_total counter\n",
                            "gajah_rows_inserted_total{database=\"postgres\"} 5\n",
                            "gajah_connections{database=\"postgres\"} 1\n",
                            "gajah_connections{database=\"a\\\"b\"} 0\n")
                    .containsPattern("gajah_slot_lag_bytes\\{slot=\"feed\"} [1-9]");
            assertThat(get(metrics, "/health")).isEqualTo("200 ok\n");
            assertThat(get(metrics, "/other")).startsWith("404");
        }
    }

    private static String get(MetricsServer metrics, String path) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                URI.create("http://localhost:" + metrics.port() + path).toURL().openConnection();
        try (InputStream body = request.getResponseCode() < 400 ? request.getInputStream() : request.getErrorStream()) {
            return request.getResponseCode() + " " + new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
