package gajah.storage.buffer;

import java.util.concurrent.TimeUnit;

/**
 * Whether reads of pages have lately gone to the device, or were mostly answered from the operating system's cache.
 * Threads race on the score, which only blurs it.
 */
final class ReadLatency {
    /** A cached page takes a few microseconds, and the fastest devices about this long. */
    private static final long SLOW_NANOS = TimeUnit.MICROSECONDS.toNanos(40);

    /** The score rises once more than one read in nine is slow. */
    private static final int SLOW_POINTS = 8;

    private static final int MAX_SCORE = 16 * SLOW_POINTS;

    private int score;

    void record(long nanos) {
        if (nanos > SLOW_NANOS) {
            score = Math.min(score + SLOW_POINTS, MAX_SCORE);
        } else if (score > 0) {
            score = Math.max(score - 1, 0);
        }
    }

    boolean isHigh() {
        return score > MAX_SCORE / 2;
    }
}
