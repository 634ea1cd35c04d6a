package gajah.jdbc;

import gajah.storage.background.Threads;
import java.util.TimeZone;
import org.postgresql.core.Provider;
import org.postgresql.core.ServerVersion;
import org.postgresql.jdbc.TimestampUtils;

/** Loads the PostgreSQL driver, and the JDK's calendars and number formats that it uses, while the first engine starts. */
final class DriverLoader extends Thread implements Provider<TimeZone> {
    private static final String[] CLASSES = {
        "jdbc.PgConnection",
        "core.v3.ConnectionFactoryImpl",
        "core.PGStream",
        "core.v3.QueryExecutorImpl",
        "jdbc.TypeInfoCache",
        "jdbc.PgStatement",
        "jdbc.PgResultSet"
    };

    private static final DriverLoader ONLY = new DriverLoader();

    static {
        ONLY.start();
    }

    private DriverLoader() {
        super(null, null, "gajah-driver-loader", 0, false);
        setDaemon(true);
    }

    /** The first call does so by initializing this class. */
    static void startOnce() {}

    static void awaitEnd() {
        Threads.join(ONLY, 0);
    }

    @Override
    public void run() {
        try {
            TimestampUtils unused = new TimestampUtils(true, this);
            ServerVersion.from("18");
            for (String name : CLASSES) {
                Class.forName("org.postgresql." + name);
            }
        } catch (ClassNotFoundException | LinkageError otherVersion) {
            // The connection will load what it needs by itself.
        }
    }

    @Override
    public TimeZone get() {
        return TimeZone.getDefault();
    }
}
