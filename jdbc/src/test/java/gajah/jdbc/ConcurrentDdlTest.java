package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConcurrentDdlTest {
    private static final int SESSIONS = 4;

    private static final List<String> STATEMENTS = List.of(
            "create schema if not exists s",
            "create table if not exists s.t# (id serial primary key, note text)",
            "create table if not exists t# (id serial primary key, note text)",
            "create table if not exists user# (id int default nextval('s.t#_id_seq'))",
            "create index on s.t# (note)",
            "insert into s.t# (note) values ('x')",
            "insert into user# default values",
            "alter table s.t# rename to t#",
            "alter table t# set schema s",
            "truncate s.t# restart identity",
            "create publication p# for table s.t#, t#",
            "drop publication p#",
            "drop table if exists s.t# cascade",
            "drop table if exists user#",
            "drop schema if exists s cascade",
            "select count(*) from pg_class");

    /** Something is missing, is there already, or is part of a deadlock. */
    private static final Set<String> RACES = Set.of("3F000", "42P01", "42P07", "42704", "42710", "40P01");

    private final Gajah database = Gajah.inMemory(Map.of("deadlock_timeout", "1ms"));

    ConcurrentDdlTest() throws SQLException {}

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void racingDdlLeavesNothingThatClashesOrDangles() throws Exception {
        inEachSession((statement, random) -> {
            for (int step = 0; step < 600; step++) {
                String sql = randomStatement(random) + ";" + randomStatement(random);
                try {
                    statement.execute(sql);
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s: %s", sql, e).isIn(RACES);
                }
            }
        });
        assertThat(count("select 1 from pg_class group by relnamespace, relname having count(*) > 1"))
                .isZero();
        assertThat(count("select 1 from pg_class where relnamespace not in (select oid from pg_namespace)"))
                .isZero();
    }

    @Test
    void sessionsNeverGetTheSameSequenceValue() throws Exception {
        try (Connection connection = database.connect()) {
            connection.createStatement().execute("create table t (id serial)");
        }
        inEachSession((statement, random) -> statement.execute("insert into t select from generate_series(1, 20000)"));
        assertThat(count("select distinct id from t where id <= " + SESSIONS * 20_000))
                .isEqualTo(SESSIONS * 20_000);
    }

    private void inEachSession(Sessions.Work work) throws Exception {
        Sessions.race(database, SESSIONS, work);
    }

    private static String randomStatement(Random random) {
        StringBuilder sql = new StringBuilder();
        for (char next : STATEMENTS.get(random.nextInt(STATEMENTS.size())).toCharArray()) {
            sql.append(next == '#' ? (char) ('0' + random.nextInt(2)) : next);
        }
        return sql.toString();
    }

    private long count(String query) throws SQLException {
        return Sessions.count(database, query);
    }
}
