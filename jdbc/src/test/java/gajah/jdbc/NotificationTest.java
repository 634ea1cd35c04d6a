package gajah.jdbc;

import static gajah.jdbc.CatalogDurabilityTest.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

class NotificationTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdleListenerIsWoken(boolean overTcp) throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection sender = database.connect();
                Connection listener = connect(database, overTcp)) {
            // A wait moves a TCP connection to a thread of its own, where it must still be reached.
            run(listener, "listen news; select pg_sleep(0.005)");
            FutureTask<List<String>> heard = new FutureTask<>(() -> hear(listener, 2));
            Thread.ofPlatform().daemon().start(heard);
            run(sender, """
                    begin; notify news, 'één'; notify other, 'no'; savepoint s; notify news, 'undone'; rollback to s;
                    notify news, 'één'; notify news, 'two'; commit""");
            assertThat(heard.get()).containsExactly("één", "two");

            run(listener, "begin");
            run(sender, "notify news, 'held'");
            run(listener, "notify news, 'own'");
            assertThat(listener.unwrap(PGConnection.class).getNotifications()).isEmpty();
            run(listener, "commit");
            assertThat(hear(listener, 2)).containsExactly("held", "own");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void notificationsComeInTheOrderOfTheirCommits(boolean overTcp) throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection listener = connect(database, overTcp)) {
            run(listener, "create table counter as select 0 as n; listen counted");
            Sessions.race(database, 4, (statement, random) -> {
                for (int i = 0; i < 100; i++) {
                    statement.execute("update counter set n = n + 1 returning pg_notify('counted', n::text)");
                }
            });
            assertThat(hear(listener, 400)).map(Integer::valueOf).hasSize(400).isSorted();
        }
    }

    @Test
    void aListenerThatNeverHearsFillsTheQueue() throws Exception {
        try (Gajah database = Gajah.inMemory(Map.of("max_notify_queue_pages", "64"));
                Connection sender = database.connect()) {
            String flood = "select count(pg_notify('c', lpad(n::text, 7000))) from generate_series(1, 50) n";
            try (Connection listener = database.connect()) {
                run(listener, "listen c");
                run(listener, "begin");
                run(sender, flood);
                assertThat(run(sender, "select pg_notification_queue_usage() > 0.5"))
                        .isEqualTo("t");
                assertThatThrownBy(() -> run(sender, flood)).hasFieldOrPropertyWithValue("SQLState", "54000");
            }
            run(sender, flood);
            assertThat(run(sender, "select pg_notification_queue_usage()")).isEqualTo("0");
        }
    }

    private static Connection connect(Gajah database, boolean overTcp) throws SQLException {
        return overTcp
                ? DriverManager.getConnection(database.listenWithoutPassword(0).jdbcUrl())
                : database.connect();
    }

    private static List<String> hear(Connection listener, int count) throws SQLException {
        List<String> payloads = new ArrayList<>();
        while (payloads.size() < count) {
            PGNotification[] heard = listener.unwrap(PGConnection.class).getNotifications(20_000);
            assertThat(heard).isNotEmpty();
            for (PGNotification notification : heard) {
                payloads.add(notification.getParameter());
            }
        }
        return payloads;
    }
}
