package shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gajah.junit.GajahExtension;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
    @RegisterExtension
    static final GajahExtension GAJAH = GajahExtension.migratedBy(ShopTest::migrate); // runs once

    @RepeatedTest(2)
    void sells(Connection connection) throws SQLException { // to a copy of its own, each time
        assertEquals(1, connection.createStatement().executeUpdate("delete from stock"));
    }

    @Test
    void logsThroughTheApplicationsProvider(Connection connection) throws SQLException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream original = System.err;
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            connection.createStatement().execute("set log_statement = 'all'");
            connection.createStatement().execute("select '{}'");
        } finally {
            System.setErr(original);
        }
        String written = log.toString(UTF_8);
        assertTrue(written.contains("INFO gajah.session - ") && written.contains("select '{}'"), written);
    }

    private static void migrate(DataSource database) throws SQLException {
        try (Connection connection = database.getConnection()) {
            connection.createStatement().execute("create table stock as select 'saddle' as item");
        }
    }
}
