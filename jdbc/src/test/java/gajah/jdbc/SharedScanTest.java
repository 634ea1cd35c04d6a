package gajah.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a crew computes is what one thread does, down to the order of ties and which error comes first. */
class SharedScanTest {
    private static final String SHARED =
            "set min_parallel_table_scan_size = 0; set max_parallel_workers_per_gather = 4";
    private static final String ALONE = "set max_parallel_workers_per_gather = 0";

    private Gajah database;
    private Connection connection;

    @BeforeEach
    void fill() throws SQLException {
        database = Gajah.inMemory();
        connection = database.connect();
        Sql.run(connection, """
                create table stalls (id int primary key, area text);
                insert into stalls select n, 'area ' || n % 7 from generate_series(1, 900) n;
                create table visits (id int, stall int, paid numeric, big int8, note text, day date);
                insert into visits select n, nullif(n * 37 % 1000, 5), n % 97 * 0.25, 9000000000000000000 - n,
                    md5((n % 500)::text), date '2020-01-01' + n % 400 from generate_series(1, 30000) n;
                delete from visits where id between 4000 and 9000;
                analyze""");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        database.close();
    }

    @Test
    void resultsAreThoseOfOneThread() throws SQLException {
        List<String> queries = List.of(
                "select count(*), count(stall), sum(paid), avg(big), min(note), max(day), sum(stall) from visits",
                "select sum(paid * 2) filter (where id % 3 = 0), avg(id) from visits where note not like '%ab%'",
                "select max(id + 1), count(*) from visits where id < 0",
                "select sum(paid::float8 / 7), string_agg(note, '') from visits",
                "select area, count(*), sum(paid) from visits left join stalls s on s.id = stall group by 1",
                "select stall, max(note), avg(paid) from visits group by 1 order by 1",
                "select count(*) from visits where stall in (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) or note ~ '^a.b'",
                "select n, (select count(*) from visits where stall % 5 = n) from generate_series(0, 3) n",
                "select id from visits order by note desc limit 200 offset 70",
                "select id, area from visits v join stalls s using (id) order by area",
                "select max(id::text || day::text), sum(stall::text::int) from visits",
                "select id from visits order by day");
        assertSameAsAlone(queries, "reset work_mem", "set work_mem = 64", "set enable_hashjoin = off");
    }

    @Test
    void hashTablesAreThoseOfOneThread() throws SQLException {
        List<String> queries = List.of(
                "select a.id, b.id from visits a join visits b using (stall) where a.id % 150 = 0 and b.id % 211 = 0",
                "select a.id, b.id from visits a join visits b using (stall, day, note) where b.id % 5 = 0 and a.id > b.id",
                "select a.id, b.note from visits a join visits b on a.id = b.id + 1 where b.stall < 200",
                "select a.id, b.id from (select * from visits where id % 90 = 0) a"
                        + " full join (select * from visits where id % 70 = 5) b using (stall, note)",
                "select id from visits a where not exists (select from visits b where b.stall = a.id and b.paid = 1)");
        assertSameAsAlone(queries, "set enable_mergejoin = off", "set work_mem = 64");
    }

    private void assertSameAsAlone(List<String> queries, String... settingsInTurn) throws SQLException {
        for (String settings : settingsInTurn) {
            for (String query : queries) {
                String text = "select string_agg(q::text, ' ') from (" + query + " ) q";
                Sql.run(connection, settings + "; " + ALONE);
                String expected = Sql.one(connection, text);
                Sql.run(connection, SHARED);
                assertThat(Sql.one(connection, text)).as(query).isEqualTo(expected);
            }
        }
    }

    @Test
    void theEarliestErrorWins() throws SQLException {
        Sql.run(connection, SHARED);
        Sql.assertFails(
                "22012",
                () -> Sql.one(
                        connection,
                        "select sum(case when id <= 15000 then 1 / (15000 - id) else big + big end) from visits"));
    }

    @Test
    void aTimeoutStopsEveryMember() throws SQLException {
        Sql.run(connection, SHARED + "; set statement_timeout = 30");
        Sql.assertFails("57014", () -> Sql.one(connection, "select max(md5(repeat(note, 30000))) from visits"));
        Sql.run(connection, "reset statement_timeout");
        assertThat(Sql.one(connection, "select count(*) from visits")).isEqualTo("24999");
    }

    @Test
    void indexesAreWholeAndDuplicatesAreFound() throws SQLException {
        Sql.run(connection, SHARED + "; set maintenance_work_mem = 64; create index on visits (note)");
        Sql.run(connection, "insert into visits (id) values (1); set enable_seqscan = off");
        Sql.assertFails("23505", () -> Sql.run(connection, "create unique index on visits (id)"));
        assertThat(Sql.one(connection, "select count(*) from visits where note > ''"))
                .isEqualTo("24999");
    }
}
