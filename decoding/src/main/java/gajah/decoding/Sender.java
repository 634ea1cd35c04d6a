package gajah.decoding;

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
    public volatile @Nullable Feedback feedback;
}
