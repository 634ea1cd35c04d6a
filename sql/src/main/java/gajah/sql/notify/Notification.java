package gajah.sql.notify;

/** One message. The sender is a session's id. */
public record Notification(int sender, String channel, String payload) {
    private static final long HEADER_BYTES = 18;

    /** About what PostgreSQL's queue would spend on it. */
    long sizeBytes() {
        return HEADER_BYTES + channel.length() + payload.length();
    }
}
