package gajah.server.listener;

/** What a thread of the {@link Dispatcher} does in one go, again and again. Guarded by the dispatcher's monitor. */
sealed class Task permits Seat {
    /** One long run must not pass for the rule. */
    private static final long MAX_SAMPLE_NANOS = 400_000;

    /** How long it has lately taken. */
    long expectedNanos;

    /** Whether the watchdog's last check found it running. */
    boolean checked;

    final void took(long nanos) {
        expectedNanos += (Math.min(nanos, 2 * expectedNanos + MAX_SAMPLE_NANOS) - expectedNanos) / 8;
    }
}
