package gajah.jdbc;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds open databases by what a URL says of them: {@code mem:NAME}, a directory, or {@code open:NUMBER}. A URL is only
 * text, so this is the one table that the whole JVM shares.
 */
final class Locations {
    private static final String MEMORY = "mem:";

    /** Unlike the other two, it stands for one opening of a database, and never opens another. */
    private static final String NUMBERED = "open:";

    private static final Map<String, Gajah> OPEN = new ConcurrentHashMap<>();
    private static final AtomicLong LAST_NUMBER = new AtomicLong();

    private Locations() {}

    /** Lists a new database, and returns the location that means it alone. */
    static String add(Gajah database) {
        String location = NUMBERED + LAST_NUMBER.incrementAndGet();
        OPEN.put(location, database);
        return location;
    }

    static String addDirectory(Path directory, Gajah database) throws SQLException {
        String location = canonical(directory.toAbsolutePath().toString());
        OPEN.put(location, database);
        return location;
    }

    static void remove(String location, Gajah database) {
        OPEN.remove(location, database);
    }

    static @Nullable Gajah find(String location) throws SQLException {
        return OPEN.get(canonical(location));
    }

    /** The settings are for the database if this opens it; one that is open must have them already. */
    static Gajah open(String location, Map<String, String> settings) throws SQLException {
        Gajah database = find(location);
        if (database == null) {
            if (location.startsWith(NUMBERED)) {
                throw Gajah.closedError();
            }
            database = openOnce(location, settings);
        }
        database.requireSettings(settings);
        return database;
    }

    private static synchronized Gajah openOnce(String location, Map<String, String> settings) throws SQLException {
        Gajah database = find(location);
        if (database != null) {
            return database;
        }
        if (!location.startsWith(MEMORY)) {
            return Gajah.open(Path.of(location), settings);
        }
        database = Gajah.inMemory(settings);
        database.alsoKnownAs(location);
        OPEN.put(location, database);
        return database;
    }

    private static String canonical(String location) throws SQLException {
        if (location.isEmpty() || location.equals("mem")) {
            throw new SQLException("the URL names no database: use jdbc:gajah:mem:NAME or jdbc:gajah:PATH", "08001");
        }
        if (location.startsWith(MEMORY) || location.startsWith(NUMBERED)) {
            return location;
        }
        try {
            return Path.of(location).toAbsolutePath().normalize().toString();
        } catch (InvalidPathException e) {
            throw new SQLException("the URL names no directory: " + e.getMessage(), "08001", e);
        }
    }
}
