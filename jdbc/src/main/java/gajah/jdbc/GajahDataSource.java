package gajah.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A data source with bean properties, for pools and containers that make theirs by class name. */
public final class GajahDataSource extends EmbeddedDataSource {
    private volatile String url = "";
    private volatile @Nullable String user;

    public GajahDataSource() {}

    public GajahDataSource(String url) {
        this.url = url;
    }

    public String getUrl() {
        return url;
    }

    /** A {@code jdbc:gajah:} URL. */
    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getUser() {
        return user;
    }

    public void setUser(@Nullable String user) {
        this.user = user;
    }

    /** Code in the same JVM is believed, so the password is not kept. Pools set one all the same. */
    public void setPassword(@Nullable String password) {}

    @Override
    protected Connection connect(Properties login) throws SQLException {
        String configured = user;
        if (configured != null) {
            login.putIfAbsent("user", configured);
        }
        GajahUrl parsed = GajahUrl.parse(url, null);
        parsed.properties().putAll(login);
        return parsed.database().connect(parsed.properties());
    }
}
