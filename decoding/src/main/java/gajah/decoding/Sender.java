package gajah.decoding;

import gajah.sql.type.time.Calendar;
import org.jspecify.annotations.Nullable;

/** How far one replication connection has come, for {@code pg_stat_replication}. Its own thread writes it. */
public final class Sender {
    public enum State {
        STARTUP,
        CATCHUP,
        STREAMING
    }

    /** A client's last report. Its time is in microseconds since 2000. */
    public record Feedback(long writtenLsn, long flushedLsn, long appliedLsn, long time) {}

    public volatile State state = State.STARTUP;
    public volatile long sentLsn;
    volatile Feedback feedback = new Feedback(0, 0, 0, 0);

    /** In microseconds, for writing, flushing and applying. */
    volatile @Nullable Long[] lagMicros = new Long[3];

    private final Lags[] lags = {new Lags(), new Lags(), new Lags()};

    /** Notes that the client has been given changes up to the position. */
    public void sent(long lsn) {
        long now = Calendar.now();
        for (Lags stage : lags) {
            stage.sent(lsn, now);
        }
    }

    public void receive(Feedback report) {
        long now = Calendar.now();
        feedback = report;
        lagMicros = new @Nullable Long[] {
            lags[0].reported(report.writtenLsn(), now),
            lags[1].reported(report.flushedLsn(), now),
            lags[2].reported(report.appliedLsn(), now)
        };
    }
}
