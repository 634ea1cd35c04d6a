package gajah.server.listener;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Watches for a lone client's next message without sleeping. Waking an idle core takes longer than most statements, and
 * with one client the core has nothing else to do. It stops as soon as others are served, or the client takes its time.
 */
final class Lookout {
    private static final long PATIENCE_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final boolean HAS_SPARE_CORE = Runtime.getRuntime().availableProcessors() > 1;

    /** So seldom does a connection write what all share. */
    private static final int TURNS_BETWEEN_REPORTS = 16;

    private static final int REPORTS_TO_BE_ALONE = 3;
    private static final int MAX_PAUSE_TURNS = 1024;

    interface Arrival {
        boolean hasHappened() throws IOException;
    }

    private final AtomicReference<@Nullable Lookout> lastReporter;
    private int turns;
    private int reportsInARow;
    private int pauseTurns;
    private int turnsLeftOfPause;

    /** The connections of one listener share the reference. */
    Lookout(AtomicReference<@Nullable Lookout> lastReporter) {
        this.lastReporter = lastReporter;
    }

    /** After each turn. Returns at once, or when input has come or its patience is over. */
    void watchFor(Arrival input) throws IOException {
        if (++turns % TURNS_BETWEEN_REPORTS == 0) {
            reportsInARow = lastReporter.getAndSet(this) == this ? Math.min(reportsInARow + 1, REPORTS_TO_BE_ALONE) : 0;
        }
        if (reportsInARow < REPORTS_TO_BE_ALONE || !HAS_SPARE_CORE) {
            return;
        }
        if (turnsLeftOfPause > 0) {
            turnsLeftOfPause--;
        } else if (poll(input)) {
            pauseTurns /= 2;
        } else {
            turnsLeftOfPause = pauseTurns;
            pauseTurns = Math.min(2 * pauseTurns + 1, MAX_PAUSE_TURNS);
        }
    }

    private static boolean poll(Arrival input) throws IOException {
        long start = System.nanoTime();
        while (!input.hasHappened()) {
            if (System.nanoTime() - start > PATIENCE_NANOS) {
                return false;
            }
            Thread.onSpinWait();
        }
        return true;
    }
}
