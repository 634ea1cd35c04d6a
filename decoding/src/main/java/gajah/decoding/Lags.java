package gajah.decoding;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Measures how long a client takes to report the positions that it was sent. Only its connection's thread uses it. */
final class Lags {
    /** Closer samples would tell no more, and a busy stream would keep too many. */
    private static final long SAMPLE_MICROS = 1000;

    private static final int MAX_SAMPLES = 8192;

    private record Sample(long lsn, long sentAt) {}

    private final ArrayDeque<Sample> unreported = new ArrayDeque<>();
    private @Nullable Long lagMicros;
    private long reportedLsn;

    void sent(long lsn, long now) {
        Sample last = unreported.peekLast();
        if (last == null
                || (lsn > last.lsn() && now - last.sentAt() >= SAMPLE_MICROS && unreported.size() < MAX_SAMPLES)) {
            unreported.add(new Sample(lsn, now));
        }
    }

    /**
     * The lag after a report. There is none before the first measurement, or once a client that has caught up repeats
     * itself.
     */
    @Nullable
    Long reported(long lsn, long now) {
        if (lsn == reportedLsn && unreported.isEmpty()) {
            lagMicros = null;
        }
        reportedLsn = lsn;
        while (!unreported.isEmpty() && unreported.getFirst().lsn() <= lsn) {
            lagMicros = now - unreported.removeFirst().sentAt();
        }
        if (lagMicros != null && !unreported.isEmpty()) {
            lagMicros = Math.max(lagMicros, now - unreported.getFirst().sentAt());
        }
        return lagMicros;
    }
}
