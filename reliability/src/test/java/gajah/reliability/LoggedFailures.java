package gajah.reliability;

import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** The exception behind an internal error, which only the log is given. Jazzer tells faults apart by its stack. */
final class LoggedFailures extends Handler {
    private static final Logger ENGINE_LOG = Logger.getLogger("gajah");
    private static final ThreadLocal<Throwable> LAST = new ThreadLocal<>();

    static {
        ENGINE_LOG.addHandler(new LoggedFailures());
    }

    static void forget() {
        LAST.remove();
    }

    static Throwable last() {
        return LAST.get();
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getThrown() != null) {
            LAST.set(entry.getThrown());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
