package gajah.streams;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for other processes. */
final class Patience {
    private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("patience", 90));

    interface Check {
        void run() throws Exception;
    }

    private Patience() {}

    /** Repeats the check until it passes. If it never does, the failure shows the end of the log. */
    static void until(Callable<String> log, Check check) throws Exception {
        Instant end = Instant.now().plus(LIMIT);
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | SQLException failure) {
                if (Instant.now().isAfter(end)) {
                    String said = log.call();
                    throw new AssertionError(
                            "gave up; the log ends:\n" + said.substring(Math.max(0, said.length() - 6000)), failure);
                }
                Thread.sleep(100);
            }
        }
    }
}
