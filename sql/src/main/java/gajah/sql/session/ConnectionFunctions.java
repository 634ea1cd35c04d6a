package gajah.sql.session;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Inet;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The two ends of the connection, which one within this process does not have, and what came through it. */
public final class ConnectionFunctions {
    private ConnectionFunctions() {}

    @Builtin(value = "current_query #817", volatility = Volatility.VOLATILE)
    public static String query(Context context) {
        return ((SessionContext) context).queryText();
    }

    @Builtin(value = "system_user() -> text #6311", volatility = STABLE)
    public static @Nullable String identity(Context context) {
        return client(context).identity();
    }

    @Builtin(value = "inet_client_addr() -> inet #2196", volatility = STABLE)
    public static @Nullable Inet clientHost(Context context) {
        return host(client(context).address());
    }

    @Builtin(value = "inet_client_port #2197", volatility = STABLE)
    public static @Nullable Integer clientPort(Context context) {
        return client(context).address() instanceof InetSocketAddress address ? address.getPort() : null;
    }

    @Builtin(value = "inet_server_addr() -> inet #2198", volatility = STABLE)
    public static @Nullable Inet serverHost(Context context) {
        return host(client(context).serverAddress());
    }

    @Builtin(value = "inet_server_port #2199", volatility = STABLE)
    public static @Nullable Integer serverPort(Context context) {
        return client(context).serverAddress() instanceof InetSocketAddress address ? address.getPort() : null;
    }

    private static Session.Client client(Context context) {
        return ((SessionContext) context).client();
    }

    static @Nullable Inet host(@Nullable InetSocketAddress address) {
        return address == null ? null : Inet.of(address.getAddress());
    }
}
