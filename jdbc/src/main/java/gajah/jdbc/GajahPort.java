package gajah.jdbc;

import gajah.server.listener.Listener;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A loopback port through which other programs reach an embedded database. It closes with the database. */
public final class GajahPort implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private final Listener listener;
    private final int port;
    private final @Nullable String password;
    private final Set<GajahPort> openPorts;

    GajahPort(Listener listener, @Nullable String password, Set<GajahPort> openPorts) {
        this.listener = listener;
        this.port = listener.port();
        this.password = password;
        this.openPorts = openPorts;
    }

    public int port() {
        return port;
    }

    /** Logs any role in at this port, and nowhere else. Null if the port asks for none. */
    public @Nullable String password() {
        return password;
    }

    /** For psql and other users of libpq. */
    public String uri() {
        return "postgresql://postgres" + (password == null ? "" : ":" + password) + "@" + HOST + ":" + port
                + "/postgres";
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + HOST + ":" + port + "/postgres?user=postgres"
                + (password == null ? "" : "&password=" + password);
    }

    /** Ends the connections that came through this port. */
    @Override
    public synchronized void close() {
        if (openPorts.contains(this)) {
            listener.close();
            openPorts.remove(this);
        }
    }
}
