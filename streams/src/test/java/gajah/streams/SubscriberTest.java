package gajah.streams;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.postgres.PostgresServer;
import gajah.postgres.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stock PostgreSQL 18 subscribes to Gajah. */
final class SubscriberTest {
    @AutoClose
    private Publisher gajah;

    @AutoClose
    private PostgresServer postgres;

    private Site subscriber;

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        gajah = new Publisher(directory);
        postgres = new PostgresServer(
                "wal_retrieve_retry_interval=100ms", "max_prepared_transactions=4", "wal_writer_delay=10ms");
        subscriber = new Site(postgres.jdbcUrl("postgres"));
    }

    private String log() throws IOException {
        return Files.readString(postgres.log());
    }

    private void awaitEqual(String ours, String theirs) throws Exception {
        String digest =
                "select count(*) || ' ' || coalesce(md5(string_agg(t::text, '' order by t::text)), '') from (%s) t";
        String wanted = gajah.site.value(digest.formatted(ours));
        Patience.until(
                this::log,
                () -> assertThat(subscriber.value(digest.formatted(theirs)))
                        .as(ours)
                        .isEqualTo(wanted));
    }

    private void awaitEqual(String query) throws Exception {
        awaitEqual(query, query);
    }

    private void awaitValue(String query, String wanted) throws Exception {
        Patience.until(this::log, () -> assertThat(subscriber.value(query)).isEqualTo(wanted));
    }

    private void awaitCopies() throws Exception {
        awaitValue("select count(*) from pg_subscription_rel where srsubstate <> 'r'", "0");
    }

    @Test
    void endsUpEqualThoughGajahIsKilled() throws Exception {
        gajah.site.run(Writers.TABLES, Writers.FILL, "create publication everything for all tables");
        subscriber.run(Writers.TABLES);
        try (Writers writers = new Writers(gajah.site)) {
            Programs.run(
                    "psql",
                    "-Xv",
                    "ON_ERROR_STOP=1",
                    "-v",
                    "gajah=" + gajah.connectionInfo,
                    "-f",
                    Examples.path("subscriber.sql").toString(),
                    postgres.uri("postgres"));
            // The first kill comes while the tables are being copied.
            for (int kills = 0; kills < Integer.getInteger("kills", 4); kills++) {
                gajah.killAndRestart();
                awaitCopies();
                gajah.awaitProgress("from_gajah", this::log);
                Thread.sleep(400);
            }
        }
        awaitEqual("select * from accounts");
        awaitEqual("select * from ledger");
        assertThat(log()).doesNotContain("conflict detected");
        subscriber.run("drop subscription from_gajah");
        assertThat(gajah.site.column("select slot_name from pg_replication_slots where slot_name = 'from_gajah'"))
                .isEmpty();
    }

    @Test
    void followsFiltersPartitionsAndPreparedTransactionsInBinary() throws Exception {
        String types = "create type mood as enum ('calm', 'cross');";
        gajah.site.run(types + """
                create table herd (id int primary key, secret text, mood mood, weight numeric, seen date[], twice int generated always as (id * 2) stored);
                create table sightings (day int primary key, place jsonb) partition by range (day);
                create table early (place jsonb, day int not null);
                alter table sightings attach partition early for values from (0) to (10);
                create table late partition of sightings default;
                insert into herd select n, 'hush', 'calm', n / 3.0, '{2026-01-01}' from generate_series(1, 20) n;
                insert into sightings values (1, '{"by": "river"}'), (11, '[]');
                create publication some_of_it for table herd (id, mood, weight, seen, twice) where (id > 10), sightings
                    with (publish_via_partition_root)""");
        subscriber.run(
                types
                        + "create table herd (id int primary key, mood mood, weight numeric, seen date[], twice int); create table sightings (day int primary key, place jsonb)",
                "create subscription picky connection '" + gajah.connectionInfo
                        + "' publication some_of_it with (binary, two_phase, origin = none, streaming = on)");
        awaitCopies();
        awaitValue("select subtwophasestate from pg_subscription", "e");
        gajah.site.run(
                "update herd set id = 30, mood = 'cross' where id = 1",
                "update herd set id = 1 where id = 20",
                "update sightings set day = 12 where day = 1",
                "begin; insert into herd (id) select generate_series(100, 2000); prepare transaction 'large'",
                "begin; delete from sightings; prepare transaction 'undone'");
        awaitValue("select count(*) from pg_prepared_xacts", "2");
        gajah.killAndRestart();
        gajah.site.run("commit prepared 'large'", "rollback prepared 'undone'");
        awaitValue("select count(*) from pg_prepared_xacts", "0");
        awaitEqual("select id, mood, weight, seen, twice from herd where id > 10", "select * from herd");
        awaitEqual("select * from sightings");

        gajah.site.run(
                "truncate sightings",
                "create table later as select 1 as id",
                "alter publication some_of_it add table later");
        subscriber.run("create table later (id int)", "alter subscription picky disable");
        awaitValue("select count(pid) from pg_stat_subscription", "0");
        subscriber.run(
                "alter subscription picky set (two_phase = false)",
                "alter subscription picky enable",
                "alter subscription picky refresh publication");
        awaitEqual("select * from later");
        awaitEqual("select * from sightings");
        assertThat(gajah.site.value("select two_phase from pg_replication_slots where slot_name = 'picky'"))
                .isEqualTo("f");
    }
}
