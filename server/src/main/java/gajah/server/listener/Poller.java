package gajah.server.listener;

import gajah.storage.error.ServerLog;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Finds the seats whose sockets are ready. One thread at a time polls, from {@link #begin} until it has taken them. */
final class Poller {
    private final boolean hasSpareCore = Runtime.getRuntime().availableProcessors() > 1;
    private final Selector selector = Selector.open();
    private final Lookout lookout = new Lookout();
    private final List<Seat> sighted;
    private final Consumer<SelectionKey> sight = this::sight;
    private final Lookout.Arrival anyReady = this::anyReady;

    private boolean blocks;

    /** Whether the poll should end, although no socket is ready. */
    private volatile boolean prodded;

    Poller(int maxSeats) throws IOException {
        sighted = new ArrayList<>(maxSeats);
    }

    SelectionKey register(SocketChannel channel) throws IOException {
        return channel.register(selector, 0);
    }

    /** From here on, {@link #prod} has its effect. */
    void begin(boolean blocks) {
        this.blocks = blocks;
        prodded = false;
        sighted.clear();
    }

    void poll() {
        try {
            if (!blocks) {
                selector.selectNow(sight);
            } else if (!(hasSpareCore && lookout.watchFor(anyReady)) && !prodded) {
                // The flag is needed because the lookout's selections clear a wake-up.
                selector.select(sight);
            }
        } catch (ClosedSelectorException stopping) {
            // The thread ends next.
        } catch (IOException | OutOfMemoryError failure) {
            // What was ready is still ready. If memory is short, some session's statement is about to fail.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    private boolean anyReady() throws IOException {
        return selector.selectNow(sight) > 0 || prodded;
    }

    private void sight(SelectionKey key) {
        sighted.add((Seat) key.attachment());
    }

    List<Seat> sighted() {
        return sighted;
    }

    /** From any thread. */
    void prod() {
        prodded = true;
        selector.wakeup();
    }

    void close() {
        try {
            selector.close();
        } catch (IOException e) {
            ServerLog.CONNECTION.warn("could not close the selector", e);
        }
    }
}
