package gajah.server.listener;

import gajah.sql.session.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives turns to its ready connections, with no context switch between them. One thread leads it at a time. */
final class EventLoop {
    private final Engine engine;
    private final Watchdog watchdog;
    private final Selector selector;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

    /** Only the leader uses it. */
    private final Deque<SocketConnection> ready = new ArrayDeque<>();

    // Written under this object's monitor.
    private @Nullable SocketConnection running;
    private long turns;

    private final Consumer<SelectionKey> enqueue = this::enqueue;
    private final Lookout.Arrival anyReady = this::pollReady;

    private long turnsAtLastCheck;
    private volatile boolean stopping;

    EventLoop(Engine engine, Watchdog watchdog) throws IOException {
        this.engine = engine;
        this.watchdog = watchdog;
        this.selector = Selector.open();
    }

    void start() {
        engine.execute(this::lead);
    }

    /** From any thread. */
    void adopt(SocketConnection connection, SocketChannel channel) throws IOException {
        channel.configureBlocking(false);
        channel.register(selector, SelectionKey.OP_READ, connection);
        selector.wakeup();
    }

    /** From any thread. A socket is nearly always writable, so asking for that gives its connection a turn. */
    void setAwake(SocketChannel channel, boolean awake) {
        SelectionKey key = channel.keyFor(selector);
        try {
            if (key != null) {
                key.interestOps(awake ? SelectionKey.OP_READ | SelectionKey.OP_WRITE : SelectionKey.OP_READ);
            }
        } catch (CancelledKeyException leftTheLoop) {
            // It is asked again when it comes back.
        }
        if (awake) {
            selector.wakeup();
        }
    }

    /** Waits until the loop has noticed that the channel left it. */
    void awaitDeparture(SocketChannel channel) {
        while (channel.isRegistered() && !stopping) {
            selector.wakeup();
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(50));
        }
    }

    private void lead() {
        synchronized (this) {
            // Waits until whoever started this thread has let go of the last turn.
            assert running == null;
        }
        try {
            while (!stopping) {
                SocketConnection connection = ready.poll();
                if (connection == null) {
                    select(true);
                } else if (takeTurn(connection)) {
                    connection.lookout.watchFor(anyReady);
                } else {
                    return;
                }
            }
            selector.close();
            stopped.complete(true);
        } catch (IOException e) {
            stopped.completeExceptionally(e);
            throw new UncheckedIOException(e);
        }
    }

    private void enqueue(SelectionKey key) {
        ready.add((SocketConnection) key.attachment());
    }

    private boolean pollReady() throws IOException {
        if (ready.isEmpty()) {
            select(false);
        }
        return !ready.isEmpty();
    }

    private void select(boolean blocking) throws IOException {
        try {
            if (blocking) {
                selector.select(enqueue);
            } else {
                selector.selectNow(enqueue);
            }
        } catch (OutOfMemoryError anotherSessionsFault) {
            // That session's statement is about to fail, and what was ready is still ready.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    /** Returns whether this thread still leads. */
    private boolean takeTurn(SocketConnection connection) {
        synchronized (this) {
            running = connection;
            turns++;
        }
        watchdog.noteActivity();
        boolean open = connection.serveTurn();
        synchronized (this) {
            if (running == connection) {
                running = null;
                return true;
            }
        }
        if (open) {
            connection.serveAlone();
        }
        return false;
    }

    /** If the connection's turn is holding up the loop, leaves it this thread and starts another leader. */
    synchronized void relieve(SocketConnection connection) {
        if (running == connection) {
            engine.execute(this::lead);
            connection.leave(selector);
            running = null;
        }
    }

    /** Relieves a turn that was already running at the last check. Returns whether the loop has been busy. */
    synchronized boolean check() {
        if (running != null && turns == turnsAtLastCheck) {
            relieve(running);
        }
        boolean busy = running != null || turns != turnsAtLastCheck;
        turnsAtLastCheck = turns;
        return busy;
    }

    /** Once it has no connections. */
    void stop() {
        stopping = true;
        selector.wakeup();
        stopped.join();
    }
}
