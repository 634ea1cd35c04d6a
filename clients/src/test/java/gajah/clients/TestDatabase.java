package gajah.clients;

import gajah.jdbc.Gajah;
import gajah.jdbc.GajahPort;
import gajah.postgres.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;

/**
 * An empty database, of Gajah or of PostgreSQL.
 *
 * @param url for JDBC, with the user and any password in it
 * @param uri for libpq
 * @param owner what to close, if anything
 */
record TestDatabase(String url, String uri, Gajah owner) implements AutoCloseable {
    static {
        // No library may reach beyond loopback.
        System.setProperty("liquibase.analytics.enabled", "false");
        System.setProperty("liquibase.showBanner", "false");
        System.setProperty("org.jboss.logging.provider", "slf4j");
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    static TestDatabase open(Route route) throws SQLException {
        if (route == Route.EMBEDDED) {
            String url = "jdbc:gajah:mem:" + UUID.randomUUID();
            return new TestDatabase(url, null, Gajah.at(url));
        }
        Gajah database = Gajah.inMemory();
        GajahPort port = database.listen(0);
        return new TestDatabase(port.jdbcUrl(), port.uri(), database);
    }

    static Path resource(String name) {
        return Path.of("src/test/resources", name);
    }

    /** For the tools that guess a driver from a list of URLs of their own. */
    String driver() throws SQLException {
        return DriverManager.getDriver(url).getClass().getName();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    /** Each row of the last result, with bars between its values. */
    List<String> run(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? lines(statement.getResultSet(), Set.of()) : List.of();
        }
    }

    static List<String> lines(ResultSet rows, Set<String> columnsLeftOut) throws SQLException {
        List<String> lines = new ArrayList<>();
        while (rows.next()) {
            StringJoiner line = new StringJoiner("|");
            for (int n = 1; n <= rows.getMetaData().getColumnCount(); n++) {
                if (!columnsLeftOut.contains(
                        rows.getMetaData().getColumnLabel(n).toLowerCase(Locale.ROOT))) {
                    line.add(Objects.toString(rows.getString(n), ""));
                }
            }
            lines.add(line.toString());
        }
        return lines;
    }

    /** Loads library.sql. */
    TestDatabase withLibrary() throws SQLException, IOException {
        Properties whole = new Properties();
        whole.setProperty("preferQueryMode", "simple");
        try (Connection connection = DriverManager.getConnection(url, whole);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            // One at a time, because a new enum label cannot be used in the transaction that adds it.
            for (String part : Files.readString(resource("library.sql")).split("\\R\\R", -1)) {
                statement.execute(part);
            }
        }
        return this;
    }

    String psql(Path script) {
        return Programs.run("psql", "-XqA", "-vON_ERROR_STOP=1", "-d", uri, "-f", script.toString());
    }

    @Override
    public void close() {
        if (owner != null) {
            owner.close();
        }
    }
}
