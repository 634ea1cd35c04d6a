package gajah.cli;

import gajah.jdbc.Gajah;
import gajah.storage.error.SqlState;
import gajah.storage.file.DataFormat;
import java.io.Console;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which database a command works on: a data directory that it opens itself, or a server. */
final class ConnectionOptions implements AutoCloseable {
    /** The variables that libpq reads, and the driver's property for each. It reads PGPASSFILE itself. */
    private static final Map<String, String> VARIABLES = Map.of(
            "PGPASSWORD", "password",
            "PGOPTIONS", "options",
            "PGAPPNAME", "ApplicationName",
            "PGCONNECT_TIMEOUT", "connectTimeout",
            "PGSSLMODE", "sslmode",
            "PGSSLROOTCERT", "sslrootcert",
            "PGCHANNELBINDING", "channelBinding");

    @Option(
            names = {"-D", "--data"},
            paramLabel = "DIR",
            description = "Open this data directory, in place of a server.")
    @Nullable
    Path data;

    @Option(
            names = {"-h", "--host"},
            paramLabel = "HOST",
            description = "The server's host (default: PGHOST, or 127.0.0.1).")
    @Nullable
    String host;

    @Option(
            names = {"-p", "--port"},
            paramLabel = "N",
            description = "The server's port (default: PGPORT, or 5432).")
    @Nullable
    String port;

    @Option(
            names = {"-U", "--user"},
            paramLabel = "NAME",
            description =
                    "The role (default: PGUSER, or postgres). Its password comes from PGPASSWORD, ~/.pgpass or a prompt.")
    @Nullable
    String user;

    @Option(
            names = {"-d", "--database"},
            paramLabel = "NAME",
            description =
                    "The database (default: PGDATABASE, or postgres), or a URI: postgresql://USER@HOST:PORT/NAME.")
    @Nullable
    String database;

    private @Nullable Gajah embedded;
    private @Nullable String typedPassword;

    boolean namesServer() {
        return host != null || port != null || ConnectionUri.isOne(database);
    }

    /** The one on the command line, whatever the environment says. */
    @Nullable
    String namedDatabase() {
        return ConnectionUri.isOne(database) ? fromUri("PGDATABASE") : database;
    }

    private @Nullable String fromUri(String variable) {
        return database != null && ConnectionUri.isOne(database)
                ? ConnectionUri.variables(database).get(variable)
                : null;
    }

    /** For a command that may also make a database: in the directory, or else in memory. */
    void openOrCreate() {
        if (namesServer()) {
            throw new Failure(
                    Failure.USAGE, "--data names a directory and --host, --port or a URI a server; give only one");
        }
        try {
            embedded = data == null ? Gajah.inMemory() : Gajah.open(data);
        } catch (SQLException e) {
            if (SqlState.LOCK_FILE_EXISTS.code().equals(e.getSQLState())) {
                throw new Failure(
                        Failure.UNAVAILABLE,
                        e.getMessage() + ". If that is a server, give its --port in place of --data.");
            }
            boolean damaged = SqlState.DATA_CORRUPTED.code().equals(e.getSQLState());
            throw new Failure(damaged ? Failure.DAMAGED : Failure.UNAVAILABLE, String.valueOf(Failure.describe(e)));
        }
    }

    /** {@code application} shows in {@code pg_stat_activity}. */
    Connection connect(String application) {
        return connect(application, null, new Properties());
    }

    /** To another database than the one named, if that is not null, and with more of the driver's properties. */
    Connection connect(String application, @Nullable String otherDatabase, Properties extra) {
        if (data != null && embedded == null) {
            if (!Files.exists(data.resolve(DataFormat.FILE))) {
                throw new Failure(Failure.UNAVAILABLE, "\"" + data + "\" is not a Gajah data directory");
            }
            openOrCreate();
        }
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", application);
        properties.setProperty("user", choose(user, "PGUSER", "postgres"));
        properties.putAll(extra);
        String name = otherDatabase != null ? otherDatabase : choose(namedDatabase(), "PGDATABASE", "postgres");
        try {
            if (embedded == null) {
                return connectToServer(name, properties);
            }
            properties.setProperty("database", name);
            return embedded.connect(properties);
        } catch (SQLException e) {
            throw new Failure(Failure.UNAVAILABLE, String.valueOf(Failure.describe(e)));
        }
    }

    /** The variables describe some server, and say nothing of a database that this process opens. */
    private String choose(@Nullable String option, String variable, String fallback) {
        String given = option != null ? option : fromUri(variable);
        String value = given != null || embedded != null ? given : System.getenv(variable);
        return value == null || value.isEmpty() ? fallback : value;
    }

    private Connection connectToServer(String name, Properties properties) throws SQLException {
        VARIABLES.forEach((variable, property) -> {
            if (!choose(null, variable, "").isEmpty()) {
                properties.setProperty(property, choose(null, variable, ""));
            }
        });
        String address = address();
        while (true) {
            if (typedPassword != null) {
                properties.setProperty("password", typedPassword);
            }
            try {
                return DriverManager.getConnection(
                        "jdbc:postgresql://" + address + "/" + URLEncoder.encode(name, StandardCharsets.UTF_8),
                        properties);
            } catch (SQLException e) {
                if (e.getCause() instanceof ConnectException || e.getCause() instanceof UnknownHostException) {
                    throw new Failure(
                            Failure.UNAVAILABLE,
                            "no server answers at " + address
                                    + ". Start one with \"gajah serve\", or check --host and --port.");
                }
                if (properties.containsKey("password")
                        || !String.valueOf(e.getMessage()).contains("no password was provided")) {
                    throw e;
                }
                typedPassword = askPassword(properties.getProperty("user"));
            }
        }
    }

    private String address() {
        String name = choose(host, "PGHOST", "127.0.0.1");
        if (!name.matches("[\\w.:%-]+")) {
            throw new Failure(
                    Failure.USAGE, "\"" + name + "\" is not a host name or address; Gajah connects by TCP only");
        }
        return (name.contains(":") ? "[" + name + "]" : name) + ":" + portNumber(choose(port, "PGPORT", "5432"));
    }

    static int portNumber(String number) {
        if (!number.matches("[1-9]\\d{0,4}") || Integer.parseInt(number) > 65_535) {
            throw new Failure(Failure.USAGE, "\"" + number + "\" is not a port number");
        }
        return Integer.parseInt(number);
    }

    private static String askPassword(String role) {
        Console console = Main.console();
        char[] typed = console == null ? null : console.readPassword("Password for %s: ", role);
        if (typed == null) {
            throw new Failure(
                    Failure.UNAVAILABLE,
                    "the server wants a password. Set PGPASSWORD; the first one is in the file \"password\" of its data directory.");
        }
        return new String(typed);
    }

    /** Closes the database, if this process opened it. */
    @Override
    public void close() {
        if (embedded != null) {
            embedded.close();
        }
    }
}
