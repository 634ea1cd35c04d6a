package gajah.jdbc;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** All of a data source but the choice of database. Connecting never waits for a network, so it needs no timeout. */
public abstract class EmbeddedDataSource implements DataSource {
    private volatile @Nullable PrintWriter logWriter;
    private volatile int loginTimeoutSeconds;

    protected EmbeddedDataSource() {}

    /** The properties name the user, if the caller did, and may be changed. */
    protected abstract Connection connect(Properties login) throws SQLException;

    @Override
    public final Connection getConnection() throws SQLException {
        return connect(new Properties());
    }

    @Override
    public final Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties login = new Properties();
        if (user != null) {
            login.setProperty("user", user);
        }
        return connect(login);
    }

    @Override
    public final @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public final void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public final int getLoginTimeout() {
        return loginTimeoutSeconds;
    }

    @Override
    public final void setLoginTimeout(int seconds) {
        loginTimeoutSeconds = seconds;
    }

    @Override
    public final Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Gajah logs through SLF4J");
    }

    @Override
    public final <T> T unwrap(Class<T> kind) throws SQLException {
        if (!isWrapperFor(kind)) {
            throw new SQLException("the data source is no " + kind.getName());
        }
        return kind.cast(this);
    }

    @Override
    public final boolean isWrapperFor(Class<?> kind) {
        return kind.isInstance(this);
    }
}
