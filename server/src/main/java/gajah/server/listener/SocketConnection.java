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
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Moves bytes between one socket and its protocol handler, a turn at a time. */
final class SocketConnection implements ProtocolHandler.Transport {

    /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
    private static final int MAX_TRANSFER_BYTES = 2 * ProtocolHandler.OUTPUT_BATCH_BYTES;

    /** How a turn has ended. */
    enum Outcome {
        /** The socket had no input. */
        DRY,
        SERVED,
        /** {@link SocketConnection#flushCommit} is due, and then another turn. */
        COMMITTING,
        ENDED
    }

    private final Dispatcher dispatcher;
    private final Seat seat;
    private final SocketChannel channel;
    private final ProtocolHandler handler;
    private final Future<?> loginTimeout;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final ClientProbe probe;
    private final Runnable diskWaitListener = this::aboutToWait;

    private final @Nullable ServerCertificate certificate;
    private volatile @Nullable TlsLayer tls;
    private boolean heardFrom;
    private boolean committing;
    private boolean waited;
    private boolean loggedIn;

    SocketConnection(Endpoint endpoint, SocketChannel channel, Dispatcher dispatcher) throws IOException {
        this.dispatcher = dispatcher;
        this.channel = channel;
        this.certificate = endpoint.certificate();
        this.handler = new ProtocolHandler(endpoint, this);
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        Engine engine = endpoint.engine();
        this.probe = new ClientProbe(engine, channel, handler);
        this.seat = dispatcher.seat(this, channel);
        this.loginTimeout = engine.schedule(this::disconnect, engine.settings().millis(Setting.AUTHENTICATION_TIMEOUT));
    }

    void start() {
        dispatcher.admit(seat);
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    /** From any thread: the turn has gone on for a while. */
    void runsLong() {
        probe.start();
    }

    void flushCommit() {
        handler.flushCommit();
    }

    /** Reads once, unless a commit has interrupted the last turn, and answers all that came. */
    Outcome serveTurn() {
        try {
            Outcome outcome = exchange();
            if (outcome != Outcome.ENDED) {
                return outcome;
            }
            if (tls instanceof TlsLayer layer) {
                layer.close();
            }
        } catch (IOException e) {
            ServerLog.CONNECTION.debug("connection lost", e);
        } catch (RuntimeException | Error e) {
            ServerLog.CONNECTION.error("connection failed", e);
        }
        end();
        return Outcome.ENDED;
    }

    private Outcome exchange() throws IOException {
        boolean resumes = committing;
        int count = resumes ? 0 : receive(handler.input());
        // It runs even at the end of the input: after terminate() that puts the reason in the output.
        Yield reason;
        do {
            reason = runHandler();
            if (reason == Yield.SEND || reason == Yield.FINISHED) {
                send();
            }
        } while (reason == Yield.SEND);
        committing = reason == Yield.COMMITTING;
        if (committing) {
            return Outcome.COMMITTING;
        } else if (reason == Yield.FINISHED || count < 0) {
            return Outcome.ENDED;
        } else if (probe.hasReadAhead()) {
            return exchange();
        }
        return count > 0 || resumes ? Outcome.SERVED : Outcome.DRY;
    }

    private Yield runHandler() {
        long start = System.nanoTime();
        waited = false;
        probe.allow();
        EngineThread.beforeDiskWaits(diskWaitListener);
        try {
            return handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
        } finally {
            EngineThread.beforeDiskWaits(null);
            probe.forbid();
            if (!waited) {
                seat.workedNanos += System.nanoTime() - start;
            }
            if (!loggedIn && handler.isAuthenticated()) {
                loggedIn = true;
                loginTimeout.cancel(false);
            }
        }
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
                dispatcher.awaitWritable(seat);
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
        dispatcher.wake(seat);
    }

    @Override
    public boolean flushesCommits() {
        return true;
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
        waited = true;
        probe.start();
        dispatcher.relieve(seat);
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
