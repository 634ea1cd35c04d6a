package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogDurabilityTest {
    @Test
    void aCleanRestartKeepsDefinitionsAndExactSequenceValues(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            run(
                    connection,
                    "create table t (id serial primary key, n int check (n > 0)); insert into t (n) values (1)");
            run(connection, "alter table t add note text default 'old'; analyze t");
        }
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            assertThat(run(connection, "insert into t (n) values (2) returning id"))
                    .isEqualTo("2");
            assertThat(run(connection, "select note from t where id = 1")).isEqualTo("old");
            assertThatThrownBy(() -> run(connection, "insert into t (n) values (0)"))
                    .hasFieldOrPropertyWithValue("SQLState", "23514");
        }
    }

    @Test
    void aRestartKeepsCollationsAndRangeTypes(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            run(connection, """
                    create collation caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                    create type letters as range (subtype = text, collation = "en-x-icu");
                    create table t (word text collate caseless primary key, span letters);
                    insert into t values ('Gajah', '[a,C]')""");
        }
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            assertThat(run(connection, "select multirange(span) from t where word = 'GAJAH' and span @> 'B'::text"))
                    .isEqualTo("{[a,C]}");
            assertThatThrownBy(() -> run(connection, "insert into t values ('gajah')"))
                    .hasFieldOrPropertyWithValue("SQLState", "23505");
        }
    }

    @Test
    void aCrashLosesOpenDdlAndRepeatsNoOidOrSequenceValue(@TempDir Path directory) throws Exception {
        Path crashed = directory.resolve("crashed");
        long lostOid;
        long lastValue;
        try (Gajah database = Gajah.open(directory.resolve("live"));
                Connection connection = database.connect();
                Connection open = database.connect()) {
            run(connection, "create sequence s; create table before_checkpoint as select nextval('s') as n");
            run(connection, "checkpoint");
            run(open, "begin; create table lost (n int); alter sequence s restart");
            lostOid = Long.parseLong(run(open, "select 'lost'::regclass::oid"));
            run(open, "rollback; begin; create table lost (n int); truncate before_checkpoint");
            run(connection, "create table after_checkpoint as select 7 as n");
            lastValue = Long.parseLong(run(
                    connection,
                    "select max(n), txid_current() from (select nextval('s') n from generate_series(1, 100)) q"));
            copyFiles(directory.resolve("live"), crashed);
        }
        try (Gajah database = Gajah.open(crashed);
                Connection connection = database.connect()) {
            assertThat(run(connection, "select to_regclass('lost')")).isNull();
            assertThat(run(connection, "select b.n + a.n from before_checkpoint b, after_checkpoint a"))
                    .isEqualTo("8");
            assertThat(Long.parseLong(run(connection, "select nextval('s')"))).isGreaterThan(lastValue);
            run(connection, "create table later (n int)");
            assertThat(Long.parseLong(run(connection, "select 'later'::regclass::oid")))
                    .isGreaterThan(lostOid);
        }
    }

    @Test
    void aDatabaseIsAnIndependentCopyOfItsTemplate(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory);
                Connection admin = database.connect()) {
            run(admin, "create database model");
            try (Connection model = connect(database, "model")) {
                run(
                        model,
                        "create table t (id serial primary key, note text); insert into t (note) values (repeat('long', 9000))");
            }
            run(admin, "create database copy template model");
            assertThatThrownBy(() -> run(admin, "create database copy"))
                    .hasFieldOrPropertyWithValue("SQLState", "42P04");
            assertThatThrownBy(() -> run(admin, "drop database postgres"))
                    .hasFieldOrPropertyWithValue("SQLState", "55006");
            assertThat(run(admin, "select to_regclass('t')")).isNull();
            run(admin, "drop database model");
            assertThatThrownBy(() -> connect(database, "model")).hasFieldOrPropertyWithValue("SQLState", "3D000");
        }
        try (Gajah database = Gajah.open(directory);
                Connection copy = connect(database, "copy")) {
            assertThat(run(copy, "insert into t default values returning id")).isEqualTo("2");
            assertThat(run(copy, "select length(note) from t where id = 1")).isEqualTo("36000");
        }
    }

    @Test
    void everyKindOfDefinitionComesBackFromACheckpointAndFromTheWal(@TempDir Path directory) throws Exception {
        String definitions = """
                create table early (id int primary key);
                create type mood as enum ('sad', 'glad');
                alter type mood add value 'calm' before 'glad';
                create domain known as mood not null check (value <> 'sad');
                create type entry as (felt known, before mood[]);
                alter table early add note entry;
                create table late (id int generated always as identity references early, felt mood) partition by list (felt);
                create table glad partition of late for values in ('glad', null);
                create index on late (coalesce(felt, 'sad')) where id > 0;
                create function check_in(e early) returns mood language sql as 'select (e.note).felt';
                create view felt as select check_in(early) as mood from early;
                comment on view felt is 'how it was';
                insert into early values (1, ('calm', '{sad}'));
                insert into late (felt) values ('glad');
                analyze early;
                """;
        try (Gajah database = Gajah.open(directory.resolve("live"));
                Connection connection = database.connect()) {
            run(connection, "create schema saved; set search_path = saved;" + definitions);
            run(connection, "checkpoint");
            run(connection, "create schema logged; set search_path = logged;" + definitions);
            copyFiles(directory.resolve("live"), directory.resolve("crashed"));
        }
        try (Gajah database = Gajah.open(directory.resolve("crashed"));
                Connection connection = database.connect()) {
            for (String schema : List.of("saved", "logged")) {
                run(connection, "set search_path = " + schema);
                assertThat(run(
                                connection,
                                "select (note, mood < felt, obj_description('felt'::regclass)) from early, felt, glad"))
                        .isEqualTo("(\"(calm,{sad})\",t,\"how it was\")");
                assertThatThrownBy(() -> run(connection, "update early set note.felt = 'sad'"))
                        .hasFieldOrPropertyWithValue("SQLState", "23514");
                assertThatThrownBy(() -> run(connection, "delete from early"))
                        .hasFieldOrPropertyWithValue("SQLState", "23503");
            }
        }
    }

    @Test
    void temporaryObjectsAreOneSessionsAndEndWithItOrWithACrash(@TempDir Path directory) throws Exception {
        String countLeft = "select count(*) from pg_class where relname like 'brief%'";
        try (Gajah database = Gajah.open(directory.resolve("live"));
                Connection other = database.connect()) {
            try (Connection owner = database.connect()) {
                run(owner, "create temp table brief (id serial primary key)");
                String schema = run(owner, "select relnamespace::regnamespace from pg_class where relname = 'brief'");
                assertThatThrownBy(() -> run(other, "select * from brief"))
                        .hasFieldOrPropertyWithValue("SQLState", "42P01");
                assertThatThrownBy(() -> run(other, "select * from " + schema + ".brief"))
                        .hasFieldOrPropertyWithValue("SQLState", "0A000");
                assertThat(run(other, countLeft)).isEqualTo("3");
                copyFiles(directory.resolve("live"), directory.resolve("crashed"));
            }
            assertThat(run(other, countLeft)).isEqualTo("0");
        }
        try (Gajah database = Gajah.open(directory.resolve("crashed"));
                Connection connection = database.connect()) {
            assertThat(run(connection, countLeft)).isEqualTo("0");
        }
    }

    @Test
    void aDatabaseKeepsItsNewNameAndSettings(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory);
                Connection admin = database.connect()) {
            run(admin, "create database draft");
            run(admin, "alter database draft set work_mem = '7MB'; alter database draft rename to final");
            assertThatThrownBy(() -> run(admin, "alter database final set work_mem = 'much'"))
                    .hasFieldOrPropertyWithValue("SQLState", "22023");
        }
        try (Gajah database = Gajah.open(directory);
                Connection connection = connect(database, "final")) {
            assertThat(run(connection, "show work_mem")).isEqualTo("7MB");
        }
    }

    private static Connection connect(Gajah database, String name) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("database", name);
        return database.connect(properties);
    }

    /** What a crash would leave: all that was written, and no shutdown. */
    static void copyFiles(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }

    /** Returns the first value of the result, if there is one. */
    static String run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return null;
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : null;
        }
    }
}
