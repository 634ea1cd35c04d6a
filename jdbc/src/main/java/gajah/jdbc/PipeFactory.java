package gajah.jdbc;

import java.net.InetAddress;
import java.net.Socket;
import java.util.Objects;
import java.util.Properties;
import javax.net.SocketFactory;

/** Gives the PostgreSQL driver pipes in place of sockets. Public only because that driver makes it by reflection. */
public final class PipeFactory extends SocketFactory {
    /** The key under which the connection's properties hold its {@link Gajah}. */
    static final String DATABASE = "gajah.database";

    private final Gajah database;

    public PipeFactory(Properties properties) {
        this.database = (Gajah) Objects.requireNonNull(properties.get(DATABASE));
    }

    @Override
    public Socket createSocket() {
        return database.newPipe();
    }

    @Override
    public Socket createSocket(String host, int port) {
        return createSocket();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        return createSocket();
    }
}
