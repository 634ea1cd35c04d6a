package gajah.server.listener;

import gajah.server.wire.Endpoint;
import gajah.server.wire.Inbox;
import gajah.server.wire.ProtocolHandler;
import gajah.sql.session.Engine;
import gajah.sql.session.EngineThread;
import gajah.sql.setting.Setting;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Moves bytes between one socket and its protocol handler. */
final class SocketConnection implements ProtocolHandler.Transport {
    private static final System.Logger LOG = System.getLogger(SocketConnection.class.getName());

    /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
    private static final int MAX_TRANSFER_BYTES = 2 * ProtocolHandler.OUTPUT_BATCH_BYTES;

    private final Engine engine;
    private final SocketChannel channel;
    private final ProtocolHandler handler;
    private final Consumer<SocketConnection> onEnd;
    private final Thread thread = new EngineThread(this::serve, "gajah-connection");

    SocketConnection(Endpoint endpoint, SocketChannel channel, Consumer<SocketConnection> onEnd) {
        this.engine = endpoint.engine();
        this.channel = channel;
        this.handler = new ProtocolHandler(endpoint, this);
        this.onEnd = onEnd;
    }

    void start() {
        thread.start();
    }

    private void serve() {
        Future<?> loginTimeout =
                engine.schedule(this::disconnect, engine.settings().millis(Setting.AUTHENTICATION_TIMEOUT));
        try (channel;
                handler) {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            boolean open = true;
            while (open && !handler.isAuthenticated()) {
                open = exchange();
            }
            loginTimeout.cancel(false);
            while (open) {
                open = exchange();
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "connection lost", e);
        } finally {
            loginTimeout.cancel(false);
            onEnd.accept(this);
        }
    }

    private boolean exchange() throws IOException {
        ProtocolHandler.Yield reason = handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES);
        if (reason != ProtocolHandler.Yield.NEEDS_INPUT) {
            send();
            return reason == ProtocolHandler.Yield.SEND;
        }
        Inbox in = handler.input();
        int room = Math.min(in.makeRoom(), MAX_TRANSFER_BYTES);
        int count = channel.read(ByteBuffer.wrap(in.array(), in.filled(), room));
        if (count >= 0) {
            in.received(count);
            return true;
        }
        // After terminate() this puts the reason in the output.
        if (handler.run(ProtocolHandler.OUTPUT_BATCH_BYTES) == ProtocolHandler.Yield.FINISHED) {
            send();
        }
        return false;
    }

    private void send() throws IOException {
        ByteSink out = handler.output();
        int sent = 0;
        while (sent < out.length()) {
            sent += channel.write(
                    ByteBuffer.wrap(out.array(), sent, Math.min(out.length() - sent, MAX_TRANSFER_BYTES)));
        }
        out.clearAndTrim(MAX_TRANSFER_BYTES);
    }

    @Override
    public void sendEarly() {
        try {
            send();
        } catch (IOException e) {
            throw new DatabaseException(SqlState.CONNECTION_FAILURE, "connection to client lost", e).fatal();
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
            LOG.log(System.Logger.Level.DEBUG, "connection already closed", e);
        }
    }

    /** A client that does not read its last message in time is cut off. */
    void awaitEnd(long graceMillis) {
        EngineThread.join(thread, graceMillis);
        disconnect();
        EngineThread.join(thread, 0);
    }

    private void disconnect() {
        try {
            channel.close();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "could not close a connection", e);
        }
    }
}
