package gajah.jdbc;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.util.HostSpec;

/** An open database, in memory or in a directory. It lives until it is closed, and opens no port. */
public final class Gajah implements AutoCloseable {
    private static final String DEFAULT_NAME = "postgres";

    private final Endpoint endpoint;
    private final Set<Pipe> pipes = ConcurrentHashMap.newKeySet();

    private Gajah(Engine engine) {
        this.endpoint = new Endpoint(engine, Authentication.IN_PROCESS);
    }

    public static Gajah inMemory() throws SQLException {
        return inMemory(Map.of());
    }

    /** Settings have PostgreSQL's names and units, as in {@code Map.of("shared_buffers", "64MB")}. */
    public static Gajah inMemory(Map<String, String> settings) throws SQLException {
        return start(null, settings);
    }

    /** Opens a durable database, making the directory if it is new. */
    public static Gajah open(Path directory) throws SQLException {
        return open(directory, Map.of());
    }

    public static Gajah open(Path directory, Map<String, String> settings) throws SQLException {
        return start(directory, settings);
    }

    private static Gajah start(@Nullable Path directory, Map<String, String> settings) throws SQLException {
        try {
            return new Gajah(directory == null ? Engines.inMemory(settings) : Engines.open(directory, settings));
        } catch (DatabaseException e) {
            throw new SQLException(e.getMessage(), e.code(), e);
        }
    }

    /** Connects as {@code postgres} to the database {@code postgres}. */
    public Connection connect() throws SQLException {
        return connect(new Properties());
    }

    /** Takes the PostgreSQL driver's properties, and {@code database}. */
    public Connection connect(Properties properties) throws SQLException {
        return connect(properties, "jdbc:gajah:");
    }

    Connection connect(Properties properties, String url) throws SQLException {
        Properties all = new Properties();
        all.setProperty("assumeMinServerVersion", "18");
        for (String name : properties.stringPropertyNames()) {
            all.setProperty(name, properties.getProperty(name));
        }
        if (all.getProperty("user", "").isEmpty()) {
            all.setProperty("user", DEFAULT_NAME);
        }
        all.setProperty("PGDBNAME", all.getProperty("database", DEFAULT_NAME));
        all.setProperty("sslmode", "disable");
        all.setProperty("gssEncMode", "disable");
        all.setProperty("socketFactory", PipeFactory.class.getName());
        all.put(PipeFactory.DATABASE, this);
        return new PgConnection(new HostSpec[] {new HostSpec("localhost", 0)}, all, url);
    }

    Pipe newPipe() {
        Pipe pipe = new Pipe(endpoint, pipes);
        pipes.add(pipe);
        return pipe;
    }

    /** Ends every connection, and the database's threads. */
    @Override
    public void close() {
        for (Pipe pipe : pipes) {
            pipe.terminate();
        }
        for (Pipe pipe : pipes) {
            pipe.close();
        }
        endpoint.engine().close();
    }
}
