package gajah.server.listener;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Watches for the next message without sleeping, as waking an idle core takes longer than most statements. It pauses
 * for longer and longer while the clients take their time.
 */
final class Lookout {
    private static final long PATIENCE_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final int MAX_PAUSE_TURNS = 1024;

    interface Arrival {
        boolean hasHappened() throws IOException;
    }

    private int pauseTurns;
    private int turnsLeftOfPause;

    /** Returns whether input has come: at once, or when it has or the patience is over. */
    boolean watchFor(Arrival input) throws IOException {
        if (turnsLeftOfPause > 0) {
            turnsLeftOfPause--;
            return false;
        } else if (poll(input)) {
            pauseTurns /= 2;
            return true;
        }
        turnsLeftOfPause = pauseTurns;
        pauseTurns = Math.min(2 * pauseTurns + 1, MAX_PAUSE_TURNS);
        return false;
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
