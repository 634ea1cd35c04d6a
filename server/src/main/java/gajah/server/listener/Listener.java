package gajah.server.listener;

import gajah.server.auth.Authentication;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import gajah.storage.background.Threads;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Accepts connections on one address until it is closed. */
public final class Listener implements AutoCloseable {

    private static final int BACKLOG = 4096;
    private static final long SHUTDOWN_GRACE_MILLIS = 2000;
    private static final long ACCEPT_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Endpoint endpoint;
    private final ServerSocketChannel socket;
    private final Set<SocketConnection> connections = ConcurrentHashMap.newKeySet();
    private final Thread acceptor = new Thread(this::acceptAll, "gajah-listener");

    private final int maxSockets;
    private final Dispatcher dispatcher;

    private Listener(Endpoint endpoint, ServerSocketChannel socket) throws IOException {
        this.endpoint = endpoint;
        this.socket = socket;
        // Room beyond max_connections for cancel requests, and for telling a client why it is refused.
        this.maxSockets = 2 * endpoint.engine().maxConnections() + 16;
        this.dispatcher = new Dispatcher(endpoint.engine()::execute, maxSockets);
    }

    /** Port 0 picks a free one. Trust is refused anywhere but on loopback. */
    public static Listener start(Engine engine, InetSocketAddress address, Authentication authentication) {
        return start(new Endpoint(engine, authentication), address);
    }

    public static Listener start(Endpoint endpoint, InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new DatabaseException(SqlState.CONFIG_FILE_ERROR, "unknown host \"" + address.getHostString() + "\"");
        }
        if (endpoint.authentication() != Authentication.SCRAM
                && !address.getAddress().isLoopbackAddress()) {
            throw new DatabaseException(
                    SqlState.CONFIG_FILE_ERROR, "trust authentication is allowed only on a loopback address");
        }
        try {
            ServerSocketChannel socket = ServerSocketChannel.open();
            try {
                socket.bind(address, BACKLOG);
            } catch (IOException e) {
                socket.close();
                throw e;
            }
            Listener listener = new Listener(endpoint, socket);
            listener.dispatcher.start();
            listener.acceptor.setDaemon(true);
            listener.acceptor.start();
            return listener;
        } catch (IOException e) {
            throw new DatabaseException(
                    SqlState.IO_ERROR,
                    "could not listen on %s port %d: %s"
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
    }

    public int port() {
        return socket.socket().getLocalPort();
    }

    private void acceptAll() {
        while (true) {
            try {
                SocketChannel channel = socket.accept();
                if (connections.size() >= maxSockets) {
                    channel.close();
                    continue;
                }
                admit(channel);
            } catch (ClosedChannelException e) {
                return;
            } catch (IOException e) {
                ServerLog.CONNECTION.warn("could not accept a connection: " + e.getMessage());
                LockSupport.parkNanos(ACCEPT_RETRY_NANOS);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // removing cannot fail
    private void admit(SocketChannel channel) throws IOException {
        SocketConnection connection;
        try {
            connection = new SocketConnection(endpoint, channel, dispatcher);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        connections.add(connection);
        connection.ended().thenRun(() -> connections.remove(connection));
        connection.start();
    }

    /** Stops accepting, ends every connection with 57P01, and waits for their statements. */
    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            ServerLog.CONNECTION.warn("could not close the listening socket", e);
        }
        Threads.join(acceptor, 0);
        connections.forEach(SocketConnection::terminate);
        // A client that does not read its last message in time is cut off.
        Future<?> cutOff = endpoint.engine()
                .schedule(() -> connections.forEach(SocketConnection::disconnect), SHUTDOWN_GRACE_MILLIS);
        for (SocketConnection connection : connections) {
            connection.ended().join();
        }
        cutOff.cancel(false);
        dispatcher.stop();
    }
}
