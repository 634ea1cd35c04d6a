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

    private static final List<String> DEPENDENT_STATEMENTS = List.of(
            "create type e# as enum ('a')",
            "alter type e# add value if not exists 'b#'",
            "alter type e# rename to e#",
            "drop type if exists e# cascade",
            "create table if not exists p# (id int primary key, e e# default 'a') partition by list (id)",
            "create table if not exists c# partition of p# for values in (#)",
            "alter table p# detach partition c#",
            "create table if not exists h# (id int references c#) inherits (h#)",
            "create table if not exists h# (id int)",
            "alter table h# add if not exists e e#",
            "create index on p# ((id + 1))",
            "create or replace view v# as select id, e::text from p#",
            "alter table p# rename to p#",
            "comment on table p# is 'x'",
            "insert into p# values (#) on conflict do nothing",
            "update h# set id = #",
            "select * from v#, h#",
            "drop table if exists p# cascade",
            "drop table if exists c# cascade",
            "drop table if exists h# cascade");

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
                String sql = randomStatement(STATEMENTS, random) + ";" + randomStatement(STATEMENTS, random);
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
    void racingChangesOfTypesViewsAndPartitionsFailOnlyAsUsersExpect() throws Exception {
        inEachSession((statement, random) -> {
            for (int step = 0; step < 600; step++) {
                String sql = randomStatement(DEPENDENT_STATEMENTS, random) + ";"
                        + randomStatement(DEPENDENT_STATEMENTS, random);
                try {
                    statement.execute(sql);
                } catch (SQLException e) {
                    assertThat(e.getSQLState()).as("%s: %s", sql, e).matches("42...|23...|40P01");
                }
            }
        });
        assertThat(
                        count(
                                "select 1 from pg_attribute where not attisdropped and atttypid not in (select oid from pg_type)"))
                .isZero();
        assertThat(count("select pg_get_viewdef(oid) from pg_class where relname like 'v_'"))
                .isEqualTo(count("select 1 from pg_views where viewname like 'v_'"));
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

    private static String randomStatement(List<String> choices, Random random) {
        StringBuilder sql = new StringBuilder();
        for (char next : choices.get(random.nextInt(choices.size())).toCharArray()) {
            sql.append(next == '#' ? (char) ('0' + random.nextInt(2)) : next);
        }
        return sql.toString();
    }

    private long count(String query) throws SQLException {
        return Sessions.count(database, query);
    }
}
