package gajah.server.listener;

import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** A connection, as the {@link Dispatcher} knows it. Its task is the connection's next turn. */
final class Seat extends Task {
    final SocketConnection connection;
    private final SelectionKey key;

    /** Whether it is queued, being served, or waiting for a flush. */
    boolean claimed;

    /** Whether a turn is due after this one, even without input. */
    boolean woken;

    /** How often the selector has reported it since it was claimed. */
    int sightings;

    /** Whether the selector has been told to ignore its input. */
    boolean muted;

    /** The thread that waits for room in the socket. */
    volatile @Nullable Thread writer;

    /** The running turn's time outside of waits and socket calls. Belongs to the thread that serves it. */
    long workedNanos;

    Seat(SocketConnection connection, SelectionKey key) {
        this.connection = connection;
        this.key = key;
        key.attach(this);
    }

    /** Takes effect with the next selection. */
    void watchFor(int operations) {
        muted = operations != SelectionKey.OP_READ;
        try {
            key.interestOps(operations);
        } catch (CancelledKeyException ended) {
            // There is nothing more to watch for.
        }
    }
}
