package gajah.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code jdbc:gajah:mem:NAME} and {@code jdbc:gajah:PATH}, with the PostgreSQL driver's properties after a
 * question mark. The first connection opens the database, which stays open until {@link #close}.
 */
public final class GajahDriver implements Driver {
    private static final String PREFIX = "jdbc:gajah:";
    private static final String MEMORY = "mem:";

    // Tools make driver objects of their own; all must find the same databases, so all ask this one.
    private static final GajahDriver REGISTERED = new GajahDriver();

    static {
        try {
            DriverManager.registerDriver(REGISTERED);
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Map<String, Gajah> open = new HashMap<>();

    /** Closes the database that the URL names, if it is open. One in memory is then gone. */
    public static void close(String url) throws SQLException {
        REGISTERED.closeDatabase(location(url));
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Properties properties = new Properties(info);
        int query = url.indexOf('?');
        if (query >= 0) {
            for (String pair : url.substring(query + 1).split("&", -1)) {
                String[] parts = pair.split("=", 2);
                properties.setProperty(
                        parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
            }
        }
        return REGISTERED.database(location(url)).connect(properties, url);
    }

    private static String location(String url) throws SQLException {
        int query = url.indexOf('?');
        String location =
                url.startsWith(PREFIX) ? url.substring(PREFIX.length(), query < 0 ? url.length() : query) : "";
        if (location.isEmpty()) {
            throw new SQLException("the URL names no database: use jdbc:gajah:mem:NAME or jdbc:gajah:PATH", "08001");
        }
        return location.startsWith(MEMORY)
                ? location
                : Path.of(location).toAbsolutePath().normalize().toString();
    }

    private synchronized Gajah database(String location) throws SQLException {
        Gajah database = open.get(location);
        if (database == null) {
            database = location.startsWith(MEMORY) ? Gajah.inMemory() : Gajah.open(Path.of(location));
            open.put(location, database);
        }
        return database;
    }

    private synchronized void closeDatabase(String location) {
        Gajah database = open.remove(location);
        if (database != null) {
            database.close();
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
        return new org.postgresql.Driver().getPropertyInfo("jdbc:postgresql:", info);
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Gajah logs through System.Logger");
    }
}
