package gajah.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import gajah.jdbc.GajahDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class HikariTest {
    private static HikariDataSource pool(TestDatabase database, int size) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(database.url());
        config.setMaximumPoolSize(size);
        config.addDataSourceProperty("ApplicationName", "pooled");
        return new HikariDataSource(config);
    }

    @ParameterizedTest
    @EnumSource
    void manyThreadsShareFewConnectionsAndRetryTheirConflicts(Route route) throws Exception {
        try (TestDatabase database = TestDatabase.open(route);
                HikariDataSource pool = pool(database, 4);
                ExecutorService threads = Executors.newFixedThreadPool(8)) {
            database.run("create table accounts as select n as id, 100 as balance from generate_series(0, 9) n");
            List<Callable<Void>> transfers = new ArrayList<>();
            for (int n = 0; n < 400; n++) {
                int from = n % 10;
                int isolation =
                        n % 2 == 0 ? Connection.TRANSACTION_READ_COMMITTED : Connection.TRANSACTION_SERIALIZABLE;
                transfers.add(() -> transfer(pool, from, (from + 1) % 10, isolation));
            }
            for (Future<Void> done : threads.invokeAll(transfers)) {
                done.get();
            }
            assertThat(database.run("select min(balance), max(balance) from accounts"))
                    .containsExactly("100|100");
            try (Connection returned = pool.getConnection()) {
                assertThat(returned.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
            }
        }
    }

    private static Void transfer(HikariDataSource pool, int from, int to, int isolation) throws SQLException {
        while (true) {
            try (Connection connection = pool.getConnection();
                    PreparedStatement add =
                            connection.prepareStatement("update accounts set balance = balance + ? where id = ?")) {
                connection.setTransactionIsolation(isolation);
                connection.setAutoCommit(false);
                for (int id : new int[] {Math.min(from, to), Math.max(from, to)}) {
                    add.setInt(1, id == from ? -1 : 1);
                    add.setInt(2, id);
                    assertThat(add.executeUpdate()).isEqualTo(1);
                }
                connection.commit();
                return null;
            } catch (SQLException e) {
                if (isolation == Connection.TRANSACTION_READ_COMMITTED || !"40001".equals(e.getSQLState())) {
                    throw e;
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTerminatedConnectionIsReplaced(Route route) throws SQLException {
        try (TestDatabase database = TestDatabase.open(route);
                HikariDataSource pool = pool(database, 1)) {
            try (Connection doomed = pool.getConnection()) {
                assertThat(database.run("select state, pg_terminate_backend(pid, 5000) from pg_stat_activity"
                                + " where application_name = 'pooled'"))
                        .containsExactly("idle|t");
                assertThatThrownBy(() -> doomed.createStatement().execute("select 1"))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isIn("57P01", "08006"));
            }
            try (Connection fresh = pool.getConnection()) {
                assertThat(fresh.isValid(5)).isTrue();
            }
        }
    }

    @Test
    void makesTheDataSourceFromItsClassName() throws SQLException {
        try (TestDatabase database = TestDatabase.open(Route.EMBEDDED)) {
            HikariConfig config = new HikariConfig();
            config.setDataSourceClassName(GajahDataSource.class.getName());
            config.addDataSourceProperty("url", database.url());
            config.setUsername("postgres");
            config.setReadOnly(true);
            config.setAutoCommit(false);
            try (HikariDataSource pool = new HikariDataSource(config);
                    Connection connection = pool.getConnection()) {
                assertThatThrownBy(() -> connection.createStatement().execute("create table t ()"))
                        .hasMessageContaining("read-only transaction");
            }
        }
    }
}
