package gajah.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code jdbc:gajah:mem:NAME} and {@code jdbc:gajah:PATH}, with the PostgreSQL driver's properties after a
 * question mark. The first connection opens the database, which stays open until {@link #close}.
 */
public final class GajahDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new GajahDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** Closes the database that the URL names, if it is open. One in memory is then gone. */
    public static void close(String url) throws SQLException {
        Gajah database = Locations.find(GajahUrl.parse(url, null).location());
        if (database != null) {
            database.close();
        }
    }

    /** For {@link DriverManager}, and for pools that are given the driver's class. */
    public GajahDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        GajahUrl parsed = GajahUrl.parse(url, info);
        return parsed.database().connect(parsed.properties());
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(GajahUrl.PREFIX);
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
        throw new SQLFeatureNotSupportedException("Gajah logs through SLF4J");
    }
}
