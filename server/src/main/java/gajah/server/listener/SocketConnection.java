package gajah.server.listener;

import gajah.server.auth.ServerCertificate;
import gajah.server.wire.Endpoint;
import gajah.server.wire.Inbox;
import gajah.server.wire.ProtocolHandler;
import gajah.server.wire.ProtocolHandler.Yield;
import gajah.sql.session.Engine;
import gajah.sql.setting.Setting;
import gajah.storage.background.EngineThread;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * Moves bytes between one socket and its protocol handler: on an event loop, or on a thread of its own while it tends
 * to wait.
 */
final class SocketConnection implements ProtocolHandler.Transport {

    /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
    private static final int MAX_TRANSFER_BYTES = 2 * ProtocolHandler.OUTPUT_BATCH_BYTES;

    /** Moving to a thread and back costs as much as a few turns. */
    private static final int CALM_TURNS_TO_REJOIN = 64;

    final Lookout lookout;

    private final EventLoop loop;
    private final SocketChannel channel;
    private final ProtocolHandler handler;
    private final Future<?> loginTimeout;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final ClientProbe probe;
    private final Object wakeLock = new Object();
    private final Runnable diskWaitListener = this::aboutToWait;

    /** Whether a turn is due without input. Changed under {@link #wakeLock}, together with the loop's interest. */
    private volatile boolean woken;

    private final @Nullable ServerCertificate certificate;
    private volatile @Nullable TlsLayer tls;
    private boolean heardFrom;
    private int calmTurns;
    private boolean loggedIn;

    SocketConnection(Endpoint endpoint, SocketChannel channel, EventLoop loop, Lookout lookout) throws IOException {
        this.lookout = lookout;
        this.loop = loop;
        this.channel = channel;
        this.certificate = endpoint.certificate();
        this.handler = new ProtocolHandler(endpoint, this);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        Engine engine = endpoint.engine();
        this.probe = new ClientProbe(engine, channel, handler);
        this.loginTimeout = engine.schedule(this::disconnect, engine.settings().millis(Setting.AUTHENTICATION_TIMEOUT));
    }

    void start() {
        try {
            synchronized (wakeLock) {
                loop.adopt(this, channel);
                if (woken) {
                    loop.setAwake(channel, true);
                }
            }
        } catch (IOException e) {
            lose(e);
        }
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    /** From any thread, while a turn runs. */
    void leave(Selector selector) {
        SelectionKey key = channel.keyFor(selector);
        if (key != null) {
            key.cancel();
        }
        probe.start();
    }

    /** Serves it on this thread until it ends, or has not waited for a while and goes back to its loop. */
    void serveAlone() {
        try {
            channel.configureBlocking(true);
            calmTurns = 0;
            Lookout.Arrival input = () -> arrivedBytes() > 0;
            // It stays registered until the loop has noticed that it left.
            while (!handler.isListening() && (++calmTurns <= CALM_TURNS_TO_REJOIN || channel.isRegistered())) {
                lookout.watchFor(input);
                if (!serveTurn()) {
                    return;
                }
            }
            // A blocked read cannot be woken, so a listener waits in the loop.
            loop.awaitDeparture(channel);
            probe.stop();
            start();
        } catch (IOException e) {
            lose(e);
        }
    }

    /** Reads once, and answers all that came. Returns whether the connection is still open. */
    boolean serveTurn() {
        try {
            if (exchange()) {
                return true;
            }
            if (tls instanceof TlsLayer layer) {
                layer.close();
            }
            end();
        } catch (IOException e) {
            lose(e);
        } catch (RuntimeException | Error e) {
            ServerLog.CONNECTION.error("connection failed", e);
            end();
        }
        return false;
    }

    private boolean exchange() throws IOException {
        if (woken) {
            setWoken(false);
        }
        int count = receive(handler.input());
        // It runs even at the end of the input: after terminate() that puts the reason in the output.
        Yield reason;
        do {
            probe.allow();
            EngineThread.beforeDiskWaits(diskWaitListener);
            try {
                reason = handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
            } finally {
                EngineThread.beforeDiskWaits(null);
                probe.forbid();
            }
            if (!loggedIn && handler.isAuthenticated()) {
                loggedIn = true;
                loginTimeout.cancel(false);
            }
            if (reason != Yield.NEEDS_INPUT) {
                send();
            }
        } while (reason == Yield.SEND);
        if (count > 0 && probe.hasReadAhead()) {
            return exchange();
        }
        return reason == Yield.NEEDS_INPUT && count >= 0;
    }

    /** Returns how many bytes the socket had, or -1 at the end of the input. */
    private int receive(Inbox in) throws IOException {
        TlsLayer layer = tls;
        if (layer != null) {
            int count = probe.read(layer.received());
            return layer.decrypt(in) ? count : -1;
        }
        int room = Math.min(in.makeRoom(), MAX_TRANSFER_BYTES);
        int count = probe.read(ByteBuffer.wrap(in.array(), in.filled(), room));
        if (count > 0 && !heardFrom) {
            heardFrom = true;
            if (certificate != null && in.array()[0] == TlsLayer.HANDSHAKE_RECORD) {
                layer = new TlsLayer(certificate.newEngine(), this::write, true);
                tls = layer;
                layer.received().put(in.array(), 0, count);
                return layer.decrypt(in) ? count : -1;
            }
        }
        in.received(Math.max(count, 0));
        return count;
    }

    private void send() throws IOException {
        ByteSink out = handler.output();
        TlsLayer layer = tls;
        for (int sent = 0; sent < out.length(); sent += MAX_TRANSFER_BYTES) {
            ByteBuffer part = ByteBuffer.wrap(out.array(), sent, Math.min(out.length() - sent, MAX_TRANSFER_BYTES));
            if (layer == null) {
                write(part);
            } else {
                layer.encrypt(part);
            }
        }
        out.clearAndTrim(MAX_TRANSFER_BYTES);
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            if (channel.write(bytes) == 0) {
                aboutToWait();
                channel.configureBlocking(true);
            }
        }
    }

    @Override
    public void startEncryption() {
        sendEarly();
        tls = new TlsLayer(Objects.requireNonNull(certificate).newEngine(), this::write, false);
    }

    @Override
    public @Nullable SSLSession encryption() {
        TlsLayer layer = tls;
        return layer == null ? null : layer.session();
    }

    @Override
    public void sendEarly() {
        probe.forbid();
        try {
            send();
        } catch (IOException e) {
            throw new DatabaseException(SqlState.CONNECTION_FAILURE, "connection to client lost", e).fatal();
        } finally {
            probe.allow();
        }
    }

    @Override
    public void wake() {
        setWoken(true);
    }

    private void setWoken(boolean value) {
        synchronized (wakeLock) {
            woken = value;
            loop.setAwake(channel, value);
        }
    }

    @Override
    public @Nullable InetSocketAddress clientAddress() {
        return (InetSocketAddress) channel.socket().getRemoteSocketAddress();
    }

    @Override
    public @Nullable InetSocketAddress serverAddress() {
        return (InetSocketAddress) channel.socket().getLocalSocketAddress();
    }

    @Override
    public void aboutToWait() {
        calmTurns = 0;
        if (!channel.isBlocking()) {
            loop.relieve(this);
        }
    }

    /** From any thread. */
    void terminate() {
        handler.terminate();
        wakeToFinish();
    }

    @Override
    public void wakeToFinish() {
        try {
            channel.shutdownInput();
        } catch (IOException e) {
            ServerLog.CONNECTION.debug("connection already closed", e);
        }
    }

    /** From any thread: makes the socket ready and its next write fail, so that a turn ends the connection. */
    @Override
    public void disconnect() {
        wakeToFinish();
        try {
            channel.shutdownOutput();
        } catch (IOException e) {
            ServerLog.CONNECTION.debug("connection already closed", e);
        }
    }

    @Override
    public int arrivedBytes() {
        try {
            return channel.socket().getInputStream().available();
        } catch (IOException closed) {
            return 0;
        }
    }

    private void lose(IOException cause) {
        ServerLog.CONNECTION.debug("connection lost", cause);
        end();
    }

    private void end() {
        probe.stop();
        loginTimeout.cancel(false);
        try (channel) {
            handler.close();
        } catch (IOException | RuntimeException e) {
            ServerLog.CONNECTION.warn("could not end a connection cleanly", e);
        } finally {
            ended.complete(true);
        }
    }
}
