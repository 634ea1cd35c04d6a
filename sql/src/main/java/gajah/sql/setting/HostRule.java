package gajah.sql.setting;

import gajah.sql.function.InetFunctions;
import gajah.sql.type.Inet;
import java.net.InetAddress;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A line of pg_hba.conf. In the lists, a name that was written in quotes keeps them, and so is no keyword.
 *
 * @param network null for any address
 */
public record HostRule(
        int line,
        String type,
        List<String> databases,
        List<String> users,
        @Nullable Inet network,
        String method) {
    /** What a client asks for. The test tells whether its user is a member of a role. */
    public record Request(
            String user, String database, InetAddress address, boolean encrypted, Predicate<String> isMemberOf) {}

    public boolean matches(Request request) {
        return (type.equals("host") || type.equals(request.encrypted() ? "hostssl" : "hostnossl"))
                && (network == null || InetFunctions.contains(network, Inet.of(request.address())))
                && databases.stream().anyMatch(entry -> matchesDatabase(entry, request))
                && users.stream().anyMatch(entry -> matchesUser(entry, request));
    }

    private static boolean matchesDatabase(String entry, Request request) {
        return switch (entry) {
            case "all" -> true;
            case "sameuser" -> request.database().equals(request.user());
            case "samerole" -> request.isMemberOf().test(request.database());
            // It stands for physical replication. A logical consumer is matched by its database.
            case "replication" -> false;
            default -> unquoted(entry).equals(request.database());
        };
    }

    private static boolean matchesUser(String entry, Request request) {
        return entry.startsWith("+")
                ? request.isMemberOf().test(unquoted(entry.substring(1)))
                : entry.equals("all") || unquoted(entry).equals(request.user());
    }

    public static String unquoted(String entry) {
        return entry.replace("\"", "");
    }
}
