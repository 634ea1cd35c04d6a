package gajah.jdbc;

import static gajah.jdbc.Sql.assertFails;
import static gajah.jdbc.Sql.one;
import static gajah.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Opening, finding, copying and closing databases. */
@Timeout(120)
class LifetimeTest {
    private static final String FILL = """
            create table herd (id serial primary key, name text unique, story text);
            create unlogged table scratch as select 1 as n;
            insert into herd (name, story) select n, repeat(md5(n::text), n) from generate_series(1, 500) n;
            update herd set story = (select string_agg(md5(n::text), '') from generate_series(1, 999) n) where id = 1;
            delete from herd where id > 400""";

    private static final String DIGEST = "select md5(string_agg(herd::text, '' order by id)) from herd";

    @Test
    void everyKindOfUrlFindsTheSameDatabase() throws SQLException {
        try (Gajah database = Gajah.at("jdbc:gajah:mem:found?server.work_mem=5MB")) {
            Connection first = database.connect();
            run(first, "create table kept as select 7 as n");
            PGSimpleDataSource stock = new PGSimpleDataSource();
            stock.setUrl(database.url());
            for (Connection connection : List.of(
                    DriverManager.getConnection("jdbc:gajah:mem:found"),
                    DriverManager.getConnection(first.getMetaData().getURL()),
                    DriverManager.getConnection(
                            "jdbc:postgresql:postgres?user=postgres&socketFactory=gajah.jdbc.PipeFactory&socketFactoryArg=mem:found"),
                    new GajahDataSource("jdbc:gajah:mem:found").getConnection("postgres", ""),
                    stock.getConnection())) {
                assertThat(one(connection, "select n || current_setting('work_mem') from kept"))
                        .isEqualTo("75MB");
            }
            assertFails("55P02", () -> DriverManager.getConnection("jdbc:gajah:mem:found?server.work_mem=6MB"));
        }
        assertFails("42704", () -> DriverManager.getConnection("jdbc:gajah:mem:found?server.nothing=1"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:gajah:"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:gajah:mem:x?user=%"));
    }

    @Test
    void aClosedDatabaseIsNotOpenedAgainBehindItsOwnersBack(@TempDir Path directory) throws SQLException {
        Gajah database = Gajah.open(directory);
        DataSource source = database.dataSource();
        assertThat(Gajah.at("jdbc:gajah:" + directory + "/.")).isSameAs(database);
        database.close();
        database.close();
        assertFails("08001", source::getConnection);
        assertFails("08001", database::connect);
        assertFails("08001", () -> database.listen(0));
    }

    @Test
    void aPortAsksForItsOwnPasswordAndClosesWithTheDatabase() throws SQLException {
        String url;
        try (Gajah database = Gajah.inMemory()) {
            run(database.connect(), "create table kept as select 7 as n");
            GajahPort port = database.listen(0);
            url = port.jdbcUrl();
            assertThat(one(DriverManager.getConnection(url), "select n from kept"))
                    .isEqualTo("7");
            String ends = "select concat_ws(' ', inet_client_addr(), inet_server_addr(), inet_server_port())";
            assertThat(one(DriverManager.getConnection(url), ends)).isEqualTo("127.0.0.1 127.0.0.1 " + port.port());
            assertThat(one(database.connect(), ends)).isEmpty();
            assertFails("28P01", () -> DriverManager.getConnection(port.jdbcUrl() + "x"));
            assertFails("58030", () -> database.listen(port.port()));
            try (GajahPort open = database.listenWithoutPassword(0)) {
                assertThat(one(DriverManager.getConnection(open.jdbcUrl()), "select n from kept"))
                        .isEqualTo("7");
            }
        }
        assertFails("08001", () -> DriverManager.getConnection(url));
    }

    @Test
    void copiesOfATemplateDoNotSeeEachOther() throws SQLException {
        String[] digest = new String[1];
        GajahTemplate template = GajahTemplate.of(Map.of("shared_buffers", "128kB"), source -> {
            Connection connection = source.getConnection();
            run(connection, "select pg_create_logical_replication_slot('left_behind', 'test_decoding')");
            run(connection, FILL);
            digest[0] = one(connection, DIGEST);
            run(connection, "create temp table mine (n int); commit; begin; delete from herd");
        });
        for (int round = 0; round < 3; round++) {
            try (Gajah copy = template.copy()) {
                changeCopy(copy.connect(), digest[0]);
                assertThat(one(copy.connect(), "select count(*) from pg_replication_slots"))
                        .isEqualTo("0");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copiesMadeInSqlDoNotSeeEachOther(boolean durable, @TempDir Path directory) throws SQLException {
        Map<String, String> settings = Map.of("shared_buffers", "128kB", "fsync", "off");
        try (Gajah database = durable ? Gajah.open(directory, settings) : Gajah.inMemory(settings)) {
            Connection original = database.connect();
            run(original, FILL);
            run(original, "begin; update herd set name = name || 'x'; rollback");
            String digest = one(original, DIGEST);
            run(original, "create database a template postgres");
            run(original, "create database b template postgres");
            changeCopy(original, digest);
            for (String name : List.of("a", "b")) {
                Properties properties = new Properties();
                properties.setProperty("database", name);
                changeCopy(database.connect(properties), digest);
                run(original, "drop database " + name + " with (force)");
            }
        }
    }

    private static void changeCopy(Connection copy, String digest) throws SQLException {
        assertThat(one(copy, DIGEST)).isEqualTo(digest);
        assertThat(one(copy, "insert into herd (name) values ('new') returning id"))
                .isEqualTo("501");
        assertFails("23505", () -> run(copy, "insert into herd (name) values ('399')"));
        assertThat(one(copy, "update scratch set n = n + 1 returning n")).isEqualTo("2");
        run(copy, "update herd set story = 'gone', name = name || '!'");
        run(copy, "vacuum");
    }

    @Test
    void aThousandDatabasesLeaveNoThreadFileOrMemoryBehind(@TempDir Path directory) throws Exception {
        GajahTemplate template = GajahTemplate.of(source -> {});
        useAndClose(Gajah.open(directory.resolve("warm")), true);
        Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
        long filesBefore = openFiles();
        long bytesBefore = usedBytes();
        List<WeakReference<Gajah>> closed = new ArrayList<>();
        for (int n = 0; n < 1000; n++) {
            Gajah database = n % 100 == 0
                    ? Gajah.open(directory.resolve("d" + n), Map.of("fsync", "off"))
                    : n % 3 == 0 ? template.copy() : n % 3 == 1 ? Gajah.inMemory() : Gajah.at("jdbc:gajah:mem:" + n);
            closed.add(useAndClose(database, n % 50 == 0));
            database = null;
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("gajah-") && !threadsBefore.contains(thread)) {
                assertThat(thread.join(Duration.ofSeconds(5)))
                        .as(thread.getName())
                        .isTrue();
            }
        }
        // The driver lets go of a connection that was never closed only after a collection, on a thread of its own.
        for (int tries = 0; tries < 50 && usedBytes() - bytesBefore >= 1 << 20; tries++) {
            Thread.sleep(20);
        }
        assertThat(usedBytes() - bytesBefore).isLessThan(1 << 20);
        assertThat(closed).allMatch(database -> database.refersTo(null));
        assertThat(openFiles()).isLessThanOrEqualTo(filesBefore + 3);
    }

    /** Leaves its connections open, as a careless test would. */
    private static WeakReference<Gajah> useAndClose(Gajah database, boolean withPort) throws SQLException {
        try (database) {
            Connection connection = withPort
                    ? DriverManager.getConnection(
                            database.listenWithoutPassword(0).jdbcUrl())
                    : database.connect();
            run(connection, "set statement_timeout = '1min'; create table t (n int primary key)");
            assertThat(one(connection, "insert into t values (1) returning n")).isEqualTo("1");
            if (withPort) {
                connection.close();
            }
        }
        return new WeakReference<>(database);
    }

    private static long usedBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }
}
