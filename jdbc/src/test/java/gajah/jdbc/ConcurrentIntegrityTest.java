package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions race on a few keys; whatever order they commit in, the constraints must hold. */
class ConcurrentIntegrityTest {
    private static final int SESSIONS = 4;
    private static final int STEPS = 1200;

    private final Gajah database = Gajah.inMemory(Map.of("deadlock_timeout", "1ms"));

    ConcurrentIntegrityTest() throws SQLException {}

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "deferrable initially deferred", "on delete cascade on update cascade", "on delete set null"
            })
    void noChildOutlivesItsParent(String clause) throws Exception {
        execute("create table parents (id int primary key, note int);"
                + "create table indexed (id int, parent int references parents " + clause + ");"
                + "create table plain (id int, parent int references parents " + clause + ");"
                + "create index on indexed (parent)");
        race(
                Set.of("23503", "23505", "40001", "40P01"),
                "select 1 from (select parent from indexed union all select parent from plain) c"
                        + " where parent not in (select id from parents) and parent is not null",
                "insert into parents values (#, 0) on conflict do nothing",
                "insert into parents values (#, 0) on conflict (id) do update set note = parents.note + 1",
                "delete from parents where id in (#, #)",
                "update parents set id = # where id = #",
                "insert into indexed values (#, #)",
                "insert into plain values (#, #)",
                "update indexed set parent = # where id = #",
                "savepoint s; delete from plain; rollback to s",
                "delete from indexed where parent < #; delete from plain where parent < #");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "deferrable", "initially deferred"})
    void noTwoRowsConflict(String clause) throws Exception {
        execute("create extension btree_gist");
        execute("create table spans (id int, room int, span int4range, note int, unique (id) " + clause
                + ", exclude using gist (span with &&, room with =) " + clause + ")");
        race(
                Set.of("23P01", "23505", "40001", "40P01"),
                "select 1 from spans a, spans b where a.ctid <> b.ctid"
                        + " and (a.id = b.id or (a.room = b.room and a.span && b.span))",
                "insert into spans select #, # % 2, int4range(n, n + # / 2 + 1) from (select 2 * # n) s",
                "insert into spans select #, # % 2, int4range(n, n + 1) from (select 2 * # n) s",
                "update spans set room = 1 - room where id = #",
                "update spans set id = #, note = 1 where id = #",
                "update spans set note = 2 where id > #",
                "savepoint s; delete from spans; rollback to s",
                "delete from spans where id = #");
    }

    @Test
    void upsertsLoseNothingAndLogOnlyTheRowsThatStay() throws Exception {
        execute("create table counters (id int primary key, hits int); create table seen (a int unique, b int unique)");
        execute("select pg_create_logical_replication_slot('upserts', 'test_decoding')");
        inEachSession((statement, random) -> {
            for (int step = 0; step < STEPS; step++) {
                statement.execute("insert into counters values (" + step / 3 + ", 1)"
                        + " on conflict (id) do update set hits = counters.hits + 1");
                statement.execute("insert into seen values (" + (step + random.nextInt(3)) + ", "
                        + (step + random.nextInt(3)) + ") on conflict do nothing");
            }
        });
        assertThat(count("select 1 from counters where hits = " + 3 * SESSIONS)).isEqualTo(STEPS / 3);
        assertThat(count("select 1 from pg_logical_slot_get_changes('upserts', null, null) where data like '%INSERT%'"))
                .isEqualTo(STEPS / 3 + count("select 1 from seen"));
    }

    /** Runs transactions of two random statements, at both isolation levels. The query must never find a row. */
    private void race(Set<String> allowed, String violations, String... statements) throws Exception {
        AtomicInteger commits = new AtomicInteger();
        inEachSession((statement, random) -> {
            for (int step = 0; step < STEPS / 2; step++) {
                String sql = "begin isolation level " + (random.nextBoolean() ? "read committed;" : "repeatable read;")
                        + pick(statements, random) + ";" + pick(statements, random) + "; commit";
                try {
                    statement.execute(sql);
                    commits.incrementAndGet();
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s: %s", sql, e).isIn(allowed);
                    statement.execute("rollback");
                }
                try (ResultSet rows = statement.executeQuery(violations)) {
                    assertThat(rows.next()).as("a violation after %s", sql).isFalse();
                }
            }
        });
        assertThat(commits.get()).isGreaterThan(STEPS / 4);
    }

    private static String pick(String[] statements, Random random) {
        String sql = statements[random.nextInt(statements.length)];
        while (sql.contains("#")) {
            sql = sql.replaceFirst("#", Integer.toString(random.nextInt(8)));
        }
        return sql;
    }

    private void inEachSession(Sessions.Work work) throws Exception {
        Sessions.race(database, SESSIONS, work);
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = database.connect()) {
            connection.createStatement().execute(sql);
        }
    }

    private long count(String query) throws SQLException {
        return Sessions.count(database, query);
    }
}
