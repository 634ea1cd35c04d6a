package gajah.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** {@code jdbc:gajah:LOCATION?NAME=VALUE&...}, taken apart. */
record GajahUrl(String location, Properties properties) {
    static final String PREFIX = "jdbc:gajah:";

    /** Begins the name of a property that is a setting of the whole database. */
    private static final String SETTING = "server.";

    /** The URL's own properties go before the given ones, as in the PostgreSQL driver. */
    static GajahUrl parse(String url, @Nullable Properties given) throws SQLException {
        if (!url.startsWith(PREFIX)) {
            throw new SQLException("the URL must start with " + PREFIX, "08001");
        }
        Properties properties = new Properties(given);
        int query = url.indexOf('?');
        if (query < 0) {
            return new GajahUrl(url.substring(PREFIX.length()), properties);
        }
        for (String pair : url.substring(query + 1).split("&", -1)) {
            String[] parts = pair.split("=", 2);
            try {
                properties.setProperty(
                        parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
            } catch (IllegalArgumentException e) {
                throw new SQLException("the value of \"" + parts[0] + "\" in the URL has a bad % escape", "08001");
            }
        }
        return new GajahUrl(url.substring(PREFIX.length(), query), properties);
    }

    /** Opens it, if need be. */
    Gajah database() throws SQLException {
        Map<String, String> settings = new HashMap<>();
        for (String name : properties.stringPropertyNames()) {
            if (name.startsWith(SETTING)) {
                settings.put(name.substring(SETTING.length()), properties.getProperty(name));
            }
        }
        return Locations.open(location, settings);
    }
}
