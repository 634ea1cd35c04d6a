package gajah.jdbc;

import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.util.Properties;
import javax.net.SocketFactory;

/**
 * Gives the PostgreSQL driver pipes in place of sockets. A {@code jdbc:postgresql:} URL names it as its {@code
 * socketFactory}, with what would follow {@code jdbc:gajah:} as its {@code socketFactoryArg}.
 */
public final class PipeFactory extends SocketFactory {
    static final String LOCATION = "socketFactoryArg";

    private final Gajah database;

    public PipeFactory(Properties properties) throws SQLException {
        this.database = new GajahUrl(properties.getProperty(LOCATION, ""), properties).database();
    }

    @Override
    public Socket createSocket() throws ConnectException {
        Pipe pipe = database.newPipe();
        if (pipe == null) {
            throw new ConnectException("the database is closed");
        }
        return pipe;
    }

    @Override
    public Socket createSocket(String host, int port) throws ConnectException {
        return createSocket();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws ConnectException {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws ConnectException {
        return createSocket();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort)
            throws ConnectException {
        return createSocket();
    }
}
