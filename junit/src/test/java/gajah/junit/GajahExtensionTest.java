package gajah.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.jdbc.Gajah;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;

class GajahExtensionTest {
    private static final AtomicInteger MIGRATIONS = new AtomicInteger();

    @RegisterExtension
    static final GajahExtension GAJAH = GajahExtension.migratedBy(database -> {
                MIGRATIONS.incrementAndGet();
                one(database, "create table herd (id serial primary key, name text unique)");
                one(database, "insert into herd (name) values ('first')");
            })
            .withSettings(Map.of("work_mem", "7MB"));

    private final Gajah fromConstructor;

    GajahExtensionTest(Gajah database) {
        fromConstructor = database;
    }

    private static String one(DataSource database, String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : null;
        }
    }

    @BeforeAll
    static void aClassHasACopyOfItsOwn(DataSource database) throws SQLException {
        one(database, "drop table herd");
    }

    @RepeatedTest(20)
    @Execution(ExecutionMode.CONCURRENT)
    void eachTestStartsFromTheMigratedState(Gajah database, Connection connection) throws SQLException {
        assertThat(one(GAJAH.dataSource(), "insert into herd (name) values ('second') returning id"))
                .isEqualTo("2");
        assertThat(connection.createStatement().executeUpdate("delete from herd"))
                .isEqualTo(2);
        assertThat(one(database.dataSource(), "show work_mem")).isEqualTo("7MB");
        assertThat(database).isSameAs(fromConstructor);
        assertThat(MIGRATIONS).hasValue(1);
    }

    @Test
    void anExtensionThatIsNotRegisteredSaysSo() {
        assertThatThrownBy(() -> new GajahExtension().dataSource().getConnection())
                .hasMessageContaining("no test that uses this extension is running");
    }

    @Nested
    @Isolated
    class Alone {
        @Test
        void anotherThreadFindsTheOnlyRunningTest(Gajah database) throws Exception {
            FutureTask<Gajah> found = new FutureTask<>(GAJAH::database);
            new Thread(found).start();
            assertThat(found.get()).isSameAs(database);
        }
    }
}
