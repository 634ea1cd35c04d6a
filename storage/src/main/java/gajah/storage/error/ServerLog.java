package gajah.storage.error;

import java.util.ServiceLoader;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Messages for the operator, by topic. They go to SLF4J, which is not loaded before the first one. With no provider
 * SLF4J would print a complaint and drop them all, so then they go to the JDK's own logging.
 */
public enum ServerLog {
    STORAGE("gajah.storage"),
    SESSION("gajah.session"),
    CONNECTION("gajah.connection"),
    REPLICATION("gajah.replication");

    private final String loggerName;

    ServerLog(String loggerName) {
        this.loggerName = loggerName;
    }

    public void debug(String message, Throwable cause) {
        write(Level.FINE, message, cause);
    }

    public void info(String message) {
        write(Level.INFO, message, null);
    }

    public void warn(String message) {
        write(Level.WARNING, message, null);
    }

    public void warn(String message, Throwable cause) {
        write(Level.WARNING, message, cause);
    }

    public void error(String message, Throwable cause) {
        write(Level.SEVERE, message, cause);
    }

    private void write(Level level, String message, @Nullable Throwable cause) {
        if (Slf4j.HAS_PROVIDER) {
            Slf4j.write(loggerName, level, message, cause);
        } else {
            java.util.logging.Logger.getLogger(loggerName).logp(level, null, null, message, cause);
        }
    }

    private static final class Slf4j {
        static final boolean HAS_PROVIDER = hasProvider();

        private static boolean hasProvider() {
            try {
                return System.getProperty("slf4j.provider") != null
                        || ServiceLoader.load(SLF4JServiceProvider.class, LoggerFactory.class.getClassLoader())
                                .iterator()
                                .hasNext();
            } catch (NoClassDefFoundError version1) {
                // The application has chosen an SLF4J that binds in another way.
                return true;
            }
        }

        static void write(String name, Level level, String message, @Nullable Throwable cause) {
            Logger logger = LoggerFactory.getLogger(name);
            switch (level.getName()) {
                case "SEVERE" -> logger.error(message, cause);
                case "WARNING" -> logger.warn(message, cause);
                case "INFO" -> logger.info(message, cause);
                default -> logger.debug(message, cause);
            }
        }
    }
}
