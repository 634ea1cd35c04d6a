package gajah.jdbc;

import gajah.server.Engines;
import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.server.wire.Endpoint;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.session.Engine;
import gajah.storage.error.DatabaseException;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.util.HostSpec;

/**
 * An open database, in memory or in a directory. It lives until it is closed, whether or not anyone is connected, and
 * opens no port unless asked to. Any thread may use it.
 */
public final class Gajah implements AutoCloseable {
    static final String DEFAULT_NAME = "postgres";

    private final Endpoint endpoint;
    private final Map<String, String> settings;
    private final Set<Pipe> pipes = ConcurrentHashMap.newKeySet();
    private final Set<GajahPort> ports = ConcurrentHashMap.newKeySet();
    private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
    private final String location;
    private volatile @Nullable String alias;

    /** Set under the monitor of {@link #pipes}, so that no pipe is added afterwards. */
    private volatile boolean closed;

    Gajah(Engine engine) {
        this(engine, Map.of());
    }

    private Gajah(Engine engine, Map<String, String> settings) {
        this.endpoint = new Endpoint(engine, Authentication.IN_PROCESS);
        this.settings = Map.copyOf(settings);
        this.location = Locations.add(this);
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
        Gajah database = start(directory, settings);
        database.alsoKnownAs(Locations.addDirectory(directory, database));
        return database;
    }

    /** The database that a {@code jdbc:gajah:} URL names, opened if need be. */
    public static Gajah at(String url) throws SQLException {
        return GajahUrl.parse(url, null).database();
    }

    private static Gajah start(@Nullable Path directory, Map<String, String> settings) throws SQLException {
        Preloader.startOnce();
        try {
            return new Gajah(
                    directory == null ? Engines.inMemory(settings) : Engines.open(directory, settings), settings);
        } catch (DatabaseException e) {
            throw translate(e);
        }
    }

    /** Connects as {@code postgres} to the database {@code postgres}. */
    public Connection connect() throws SQLException {
        return connect(new Properties());
    }

    /** Takes the PostgreSQL driver's properties, and {@code database}. */
    public Connection connect(Properties properties) throws SQLException {
        requireOpen();
        Properties all = new Properties();
        all.setProperty("assumeMinServerVersion", "18");
        for (String name : properties.stringPropertyNames()) {
            all.setProperty(name, properties.getProperty(name));
        }
        if (all.getProperty("user", "").isEmpty()) {
            all.setProperty("user", DEFAULT_NAME);
        }
        String database = all.getProperty("database", DEFAULT_NAME);
        all.setProperty("PGDBNAME", database);
        all.setProperty("sslmode", "disable");
        all.setProperty("gssEncMode", "disable");
        all.setProperty("socketFactory", PipeFactory.class.getName());
        all.setProperty(PipeFactory.LOCATION, location);
        return new PgConnection(
                new HostSpec[] {new HostSpec("localhost", 0)}, all, url(database, all.getProperty("user")));
    }

    /** Connects anew each time, which is cheap enough to need no pool. */
    public DataSource dataSource() {
        return new GajahDataSource(GajahUrl.PREFIX + location);
    }

    /**
     * A {@code jdbc:postgresql:} URL that leads to this database from inside this JVM, without a port. Tools that
     * choose their dialect by the URL take it for what it is.
     */
    public String url() {
        return url(DEFAULT_NAME, DEFAULT_NAME);
    }

    private String url(String database, String user) {
        return "jdbc:postgresql://localhost/" + encode(database) + "?user=" + encode(user) + "&socketFactory="
                + PipeFactory.class.getName() + "&" + PipeFactory.LOCATION + "=" + location;
    }

    private static String encode(String name) {
        return name.equals(DEFAULT_NAME) ? name : URLEncoder.encode(name, StandardCharsets.UTF_8);
    }

    /** Opens a port on loopback (0 picks a free one) that asks for a password, made for this port alone. */
    public GajahPort listen(int port) throws SQLException {
        String password = UUID.randomUUID().toString();
        ScramVerifier verifier = ScramVerifier.parse(ScramVerifier.encrypt(password));
        return listen(port, new Endpoint(endpoint.engine(), Authentication.SCRAM, verifier), password);
    }

    /** Opens a port on loopback at which every user of this machine can log in as any role. */
    public GajahPort listenWithoutPassword(int port) throws SQLException {
        return listen(port, new Endpoint(endpoint.engine(), Authentication.TRUST), null);
    }

    @SuppressWarnings("AddressSelection") // the host is a literal
    private synchronized GajahPort listen(int port, Endpoint way, @Nullable String password) throws SQLException {
        requireOpen();
        try {
            GajahPort opened =
                    new GajahPort(Listener.start(way, new InetSocketAddress(GajahPort.HOST, port)), password, ports);
            ports.add(opened);
            return opened;
        } catch (DatabaseException e) {
            throw translate(e);
        }
    }

    /** Changes from where the subscription of this name was last acknowledged; if it is new, from now on. */
    public Subscription.Builder subscription(String name) {
        return new Subscription.Builder(this, name);
    }

    /** Changes from now on, with nothing to acknowledge and nothing left behind. */
    public Subscription.Builder subscription() {
        return new Subscription.Builder(this, null);
    }

    Subscription subscribe(Subscription.Builder request) throws SQLException {
        Subscription subscription;
        synchronized (pipes) {
            requireOpen();
            try {
                subscription = new Subscription(endpoint.engine(), request, subscriptions);
            } catch (DatabaseException e) {
                throw translate(e);
            }
            subscriptions.add(subscription);
        }
        subscription.start(request);
        return subscription;
    }

    /** Null once the database is closed. */
    @Nullable
    Pipe newPipe() {
        Pipe pipe = new Pipe(endpoint, pipes);
        synchronized (pipes) {
            return !closed && pipes.add(pipe) ? pipe : null;
        }
    }

    void alsoKnownAs(String otherLocation) {
        alias = otherLocation;
    }

    void requireSettings(Map<String, String> wanted) throws SQLException {
        for (Map.Entry<String, String> setting : wanted.entrySet()) {
            if (!setting.getValue().equals(settings.get(setting.getKey()))) {
                throw new SQLException(
                        "the database is open already, and not with " + setting.getKey() + "=" + setting.getValue(),
                        "55P02");
            }
        }
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw closedError();
        }
    }

    static SQLException closedError() {
        return new SQLException("the database is closed", "08001");
    }

    static SQLException translate(DatabaseException error) {
        return new SQLException(error.getMessage(), error.code(), error);
    }

    /** Ends every connection, port and thread of the database. One in memory is then gone. */
    @Override
    public synchronized void close() {
        synchronized (pipes) {
            closed = true;
        }
        try {
            for (Pipe pipe : pipes) {
                pipe.terminate();
            }
            for (Subscription subscription : subscriptions) {
                subscription.close();
            }
            for (GajahPort port : ports) {
                port.close();
            }
            for (Pipe pipe : pipes) {
                pipe.close();
            }
            endpoint.engine().close();
            Preloader.end();
        } finally {
            Locations.remove(location, this);
            String other = alias;
            if (other != null) {
                Locations.remove(other, this);
            }
        }
    }
}
