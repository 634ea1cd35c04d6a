package gajah.jdbc;

import gajah.storage.background.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.TimeZone;
import org.postgresql.core.Provider;
import org.postgresql.core.ServerVersion;
import org.postgresql.jdbc.TimestampUtils;

/**
 * Loads, on another core and while the first engine starts, the classes that connecting and the first statements will
 * need. The build lists them, by running {@code src/build/first-statements.sql}.
 */
final class Preloader extends Thread implements Provider<TimeZone> {
    private static final Preloader ONLY = new Preloader();

    static {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            ONLY.start();
        }
    }

    private volatile boolean stopping;

    private Preloader() {
        super(null, null, "gajah-preloader", 0, false);
        setDaemon(true);
    }

    /** The first call does so by initializing this class. */
    static void startOnce() {}

    static void end() {
        ONLY.stopping = true;
        Threads.join(ONLY, 0);
    }

    @Override
    public void run() {
        try (InputStream list = Preloader.class.getResourceAsStream("first-classes.txt")) {
            // The PostgreSQL driver uses the JDK's calendars and number formats, which are slow to set up.
            TimestampUtils unused = new TimestampUtils(true, this);
            ServerVersion.from("18");
            // It sends the name of this zone, whose rules the session then reads.
            Object unusedRules = ZoneId.systemDefault().getRules();
            // An IDE's build makes no list.
            if (list != null) {
                for (String name : new String(list.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0)) {
                    if (!stopping) {
                        load(name.strip());
                    }
                }
            }
        } catch (IOException | LinkageError e) {
            // Whoever needs a class will load it.
        }
    }

    /** Reflection has the class verified. It is not initialized, as two threads that do so can deadlock. */
    private static void load(String name) {
        try {
            Object unused =
                    Class.forName(name, false, Preloader.class.getClassLoader()).getConstructors();
        } catch (ClassNotFoundException | LinkageError otherVersion) {
            // The list was made with one version of the JDK and of each library.
        }
    }

    @Override
    public TimeZone get() {
        return TimeZone.getDefault();
    }
}
