package gajah.jdbc;

import static gajah.jdbc.Sql.assertFails;
import static gajah.jdbc.Sql.one;
import static gajah.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
final class SubscriptionTest {
    private static final Change.Table HERD = new Change.Table("public", "herd");

    /** One transaction, without its Begin. */
    private static List<Change> transaction(Subscription subscription) throws Exception {
        assertThat(subscription.take()).isInstanceOf(Change.Begin.class);
        List<Change> changes = new ArrayList<>();
        do {
            changes.add(subscription.take());
        } while (!(changes.getLast() instanceof Change.Commit));
        return changes;
    }

    private static Change insert(int id) {
        return new Change.Insert(HERD, Map.of("id", id));
    }

    @Test
    void deliversTypedValues() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                Subscription all = database.subscription().open()) {
            run(connection, """
                    create domain age as int2;
                    create table herd as select true a, 1::age b, 2 c, 3::int8 d, 0.5::float4 e, 0.25::float8 f, 1.50 g, 'NaN'::numeric h,
                        '\\x01'::bytea i, '00000000-0000-0000-0000-000000000001'::uuid j, date '2026-02-03' k, time '04:05:06.7' l,
                        timestamp '1969-12-31 23:59:59.5' m, timestamptz '2026-01-01 00:00+02' n, array[1, null] o, '象' p,
                        interval '1 day' q, date 'infinity' r, null::int s""");
            assertThat(((Change.Insert) transaction(all).getFirst()).row().values())
                    .containsExactly(
                            true,
                            (short) 1,
                            2,
                            3L,
                            0.5f,
                            0.25,
                            new BigDecimal("1.50"),
                            Double.NaN,
                            new byte[] {1},
                            new UUID(0, 1),
                            LocalDate.of(2026, 2, 3),
                            LocalTime.parse("04:05:06.7"),
                            LocalDateTime.parse("1969-12-31T23:59:59.5"),
                            OffsetDateTime.parse("2025-12-31T22:00Z"),
                            Arrays.asList(1, null),
                            "象",
                            "1 day",
                            LocalDate.MAX,
                            null);
        }
    }

    @Test
    void deliversOldRowsAndOnlyTheChosenTables() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(connection, """
                    create table herd (id int primary key, name text) partition by range (id);
                    create table young partition of herd default;
                    create table other (id int)""");
            assertFails("42P01", () -> database.subscription().tables("nothing").open());
            try (Subscription herd = database.subscription().tables("herd").open()) {
                run(connection, "insert into other values (1)");
                run(connection, """
                        insert into herd values (1, 'Ayu');
                        update herd set name = 'Bima';
                        alter table young replica identity full;
                        delete from herd;
                        truncate herd, other""");
                assertThat(transaction(herd))
                        .startsWith(
                                new Change.Insert(HERD, Map.of("id", 1, "name", "Ayu")),
                                new Change.Update(HERD, Map.of("id", 1), Map.of("id", 1, "name", "Bima")),
                                new Change.Delete(HERD, Map.of("id", 1, "name", "Bima")),
                                new Change.Truncate(HERD))
                        .hasSize(5);
                assertThat(herd.poll(Duration.ZERO)).isNull();
            }
            assertThat(one(connection, "select count(*) from pg_replication_slots"))
                    .isEqualTo("0");
        }
    }

    @Test
    void repeatsWhatWasNotAcknowledged(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory);
                Connection connection = database.connect()) {
            run(connection, "create table herd (id int); insert into herd values (1)");
            try (Subscription unfinished =
                    database.subscription("feed").withSnapshot().open()) {
                assertThat(transaction(unfinished)).startsWith(insert(1));
            }
            Subscription feed = database.subscription("feed").withSnapshot().open();
            assertFails("55006", () -> database.subscription("feed").open());
            run(connection, "insert into herd values (2)");
            run(connection, "insert into herd values (3)");
            assertThat(transaction(feed)).startsWith(insert(1)).hasSize(2);
            feed.acknowledge((Change.Commit) transaction(feed).getLast());
            assertThat(transaction(feed)).startsWith(insert(3));
            assertThat(feed.poll(Duration.ZERO)).isNull();
            assertThatThrownBy(() -> feed.acknowledge(new Change.Commit(Long.MAX_VALUE)))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        try (Gajah database = Gajah.open(directory);
                Subscription feed = database.subscription("feed").withSnapshot().open()) {
            assertThat(transaction(feed)).startsWith(insert(3)).hasSize(2);
        }
    }

    @Test
    void theSnapshotAndTheStreamMeetExactly() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect();
                ExecutorService threads = Executors.newCachedThreadPool()) {
            run(connection, "create table herd (id serial)");
            for (int round = 0; round < 5; round++) {
                List<Future<Boolean>> writers = new ArrayList<>();
                for (int n = 0; n < 3; n++) {
                    writers.add(threads.submit(() -> {
                        try (Connection writer = database.connect()) {
                            for (int i = 0; i < 100; i++) {
                                run(writer, "insert into herd default values; insert into herd default values");
                            }
                        }
                        return true;
                    }));
                }
                while (one(connection, "select count(*) from herd").equals("0")) {
                    Thread.onSpinWait();
                }
                try (Subscription herd = database.subscription().withSnapshot().open()) {
                    for (Future<Boolean> writer : writers) {
                        writer.get();
                    }
                    List<Object> ids = new ArrayList<>();
                    for (Change change; (change = herd.poll(Duration.ZERO)) != null; ) {
                        if (change instanceof Change.Insert insert) {
                            ids.add(insert.row().get("id"));
                        }
                    }
                    assertThat(ids).hasSize(600).doesNotHaveDuplicates();
                }
                run(connection, "truncate herd");
            }
        }
    }

    @Test
    void whatIsNotFollowedDoesNotPileUp() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            run(connection, "create table herd (id int)");
            try (Subscription herd =
                    database.subscription("feed").tables("herd").open()) {
                run(connection, "create table other as select generate_series(1, 100000)");
                assertThat(herd.poll(Duration.ZERO)).isNull();
                assertThat(one(
                                connection,
                                "select pg_current_wal_lsn() - restart_lsn < 100000 from pg_replication_slots"))
                        .isEqualTo("t");
            }
        }
    }

    @Test
    void aWaitingSubscriberIsWokenByACommitAndByClosing() throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            Future<Change> waiting;
            try (Gajah database = Gajah.inMemory();
                    Connection connection = database.connect()) {
                Subscription all = database.subscription().open();
                Future<List<Change>> first = threads.submit(() -> transaction(all));
                run(connection, "select pg_logical_emit_message(true, 'zoo', 'hello')");
                assertThat(first.get().getFirst())
                        .isInstanceOfSatisfying(
                                Change.Message.class,
                                message ->
                                        assertThat(message.content()).asString().isEqualTo("hello"));
                waiting = threads.submit(all::take);
            }
            assertThatThrownBy(waiting::get)
                    .hasCauseInstanceOf(SQLException.class)
                    .hasMessageContaining("closed");
        }
    }
}
