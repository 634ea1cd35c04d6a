package gajah.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.sql.session.Engine;
import gajah.storage.file.FaultyFileSystem;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Over TCP a commit is flushed between two turns of its connection, and perhaps by another's thread. */
@Timeout(120)
class ServedCommitTest {
    private static final Map<String, String> SETTINGS = Map.of("shared_buffers", "1MB");
    private static final List<String> MODES = List.of("simple", "extended");
    private static final List<String> WAYS_TO_COMMIT = List.of(
            "insert into t values (#)",
            "insert into t values (#) returning id",
            "begin; insert into t values (#); commit",
            "begin; insert into t values (#); commit and chain; rollback",
            "begin; insert into t values (#); commit; select 1",
            "do 'begin insert into t values (#); commit; end'",
            "insert into t values (#); notify news");

    private final FaultyFileSystem disk = new FaultyFileSystem();
    private final Engine engine = Client.open(disk, SETTINGS);
    private final Listener listener =
            Listener.start(engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Authentication.TRUST);

    private boolean stopped;

    ServedCommitTest() {
        try (Client client = new Client(engine)) {
            client.run("create table t (id int primary key)");
        }
    }

    @AfterEach
    void stop() {
        if (!stopped) {
            stopped = true;
            listener.close();
            engine.close();
        }
    }

    private Connection connect(String mode) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + listener.port() + "/postgres?user=postgres&preferQueryMode=" + mode);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void everyAcknowledgedCommitSurvivesPowerLoss(int seed) throws Exception {
        Random random = new Random(seed);
        List<Future<List<String>>> writers = new ArrayList<>();
        List<Connection> connections = new ArrayList<>();
        for (int i = 0; i < 2 * seed - 1; i++) {
            connections.add(connect(MODES.get(i % 2)));
        }
        disk.failAfter(200 + random.nextInt(400));
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Connection connection : connections) {
                int firstId = writers.size() * 1_000_000;
                writers.add(threads.submit(() -> writeUntilFailure(connection, firstId)));
            }
        }
        stop();
        disk.losePower(random);

        List<String> acknowledged = new ArrayList<>();
        for (Future<List<String>> writer : writers) {
            acknowledged.addAll(writer.get());
        }
        try (Engine recovered = Client.open(disk, SETTINGS);
                Client client = new Client(recovered)) {
            assertThat(acknowledged).isNotEmpty();
            assertThat(client.run("select id from t"))
                    .containsAll(acknowledged)
                    .hasSizeLessThanOrEqualTo(acknowledged.size() + writers.size());
        }
    }

    private static List<String> writeUntilFailure(Connection connection, int firstId) {
        List<String> acknowledged = new ArrayList<>();
        try (connection;
                Statement statement = connection.createStatement()) {
            statement.execute("listen news");
            for (int id = firstId; ; id++) {
                statement.execute(WAYS_TO_COMMIT.get(id % WAYS_TO_COMMIT.size()).replace("#", "" + id));
                acknowledged.add("" + id);
            }
        } catch (SQLException diskFailed) {
            return acknowledged;
        }
    }

    @ParameterizedTest
    @CsvSource({"simple,true", "simple,false", "extended,true", "extended,false"})
    void aFailedFlushIsNotAcknowledged(String mode, boolean autoCommit) throws SQLException {
        try (Connection connection = connect(mode)) {
            connection.setAutoCommit(autoCommit);
            disk.failSyncs("wal");
            assertThatThrownBy(() -> {
                        connection.createStatement().execute("insert into t values (1)");
                        connection.setAutoCommit(true);
                    })
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("58030"));
        }
    }

    @Test
    void aClosingSessionCommitsTheDropOfItsTemporaryTables() throws SQLException {
        try (Connection watcher = connect("extended");
                Statement statement = watcher.createStatement()) {
            try (Connection leaver = connect("extended")) {
                leaver.createStatement().execute("create temp table scratch () inherits (t)");
            }
            while (count(statement, "pg_stat_activity where backend_type = 'client backend'") > 1) {
                Thread.onSpinWait();
            }
            assertThat(count(statement, "pg_class where relname = 'scratch'")).isZero();
            statement.execute("drop table t");
        }
    }

    private static int count(Statement statement, String source) throws SQLException {
        try (ResultSet rows = statement.executeQuery("select count(*) from " + source)) {
            assertThat(rows.next()).isTrue();
            return rows.getInt(1);
        }
    }
}
