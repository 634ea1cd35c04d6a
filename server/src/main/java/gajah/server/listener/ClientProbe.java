package gajah.server.listener;

import gajah.server.wire.ProtocolHandler;
import gajah.sql.session.Engine;
import gajah.sql.session.Session;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Notices a client that vanishes while its statement runs, when nobody reads its socket. Only a read can tell, so the
 * timer's thread reads ahead, and keeps what it gets for the connection. The timer runs only while statements wait
 * or run long.
 */
final class ClientProbe {
    private static final int READ_AHEAD_BYTES = 4096;
    private static final long RECHECK_SETTING_MILLIS = 1000;

    // Who may use the socket.
    private static final int CONNECTION = 0;
    private static final int NOBODY = 1;
    private static final int PROBE = 2;

    private final Engine engine;
    private final SocketChannel channel;
    private final ProtocolHandler handler;
    private final AtomicInteger user = new AtomicInteger(CONNECTION);

    /** Belongs to the socket's user. Ready to be filled. */
    private @Nullable ByteBuffer ahead;

    /** Counts the connection's uses, so that a statement is probed only after a whole interval. */
    private int uses;

    private int usesAtLastCheck = -1;

    /** Guarded by this object's monitor. */
    private @Nullable Future<?> timer;

    ClientProbe(Engine engine, SocketChannel channel, ProtocolHandler handler) {
        this.engine = engine;
        this.channel = channel;
        this.handler = handler;
    }

    /** The connection's read. */
    int read(ByteBuffer target) throws IOException {
        ByteBuffer kept = ahead;
        if (kept == null || kept.position() == 0) {
            return channel.read(target);
        }
        int count = Math.min(kept.position(), target.remaining());
        target.put(kept.flip().slice(0, count));
        kept.position(count).compact();
        return count;
    }

    boolean hasReadAhead() {
        return ahead != null && ahead.position() > 0;
    }

    /** The connection leaves the socket alone until {@link #forbid}. */
    void allow() {
        uses++;
        user.setRelease(NOBODY);
    }

    void forbid() {
        while (!user.compareAndSet(NOBODY, CONNECTION)) {
            LockSupport.parkNanos(1000);
        }
    }

    synchronized void start() {
        if (timer == null) {
            schedule();
        }
    }

    synchronized void stop() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    private void schedule() {
        Session session = handler.session();
        long millis = session == null ? 0 : session.clientCheckMillis();
        timer = engine.schedule(this::check, millis > 0 ? millis : RECHECK_SETTING_MILLIS);
    }

    private synchronized void check() {
        if (timer == null || !channel.isOpen() || user.get() == CONNECTION && uses == usesAtLastCheck) {
            timer = null;
            return;
        }
        Session session = handler.session();
        if (session != null && session.clientCheckMillis() > 0 && user.compareAndSet(NOBODY, PROBE)) {
            try {
                if (uses == usesAtLastCheck && isGone()) {
                    session.loseClient();
                }
            } finally {
                user.set(NOBODY);
            }
        }
        usesAtLastCheck = uses;
        schedule();
    }

    /** A client that sent more before it left, if only its goodbye, did mean its statement to run. */
    private boolean isGone() {
        if (hasReadAhead()) {
            return false;
        }
        if (ahead == null) {
            ahead = ByteBuffer.allocate(READ_AHEAD_BYTES);
        }
        try {
            return channel.read(ahead) < 0;
        } catch (IOException e) {
            return true;
        }
    }
}
