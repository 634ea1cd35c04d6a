package gajah.cli;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads libpq's {@code postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE}, of which any part may be missing. */
final class ConnectionUri {
    private static final Map<String, String> VARIABLES = Map.ofEntries(
            Map.entry("host", "PGHOST"),
            Map.entry("port", "PGPORT"),
            Map.entry("user", "PGUSER"),
            Map.entry("password", "PGPASSWORD"),
            Map.entry("dbname", "PGDATABASE"),
            Map.entry("options", "PGOPTIONS"),
            Map.entry("application_name", "PGAPPNAME"),
            Map.entry("connect_timeout", "PGCONNECT_TIMEOUT"),
            Map.entry("sslmode", "PGSSLMODE"),
            Map.entry("sslrootcert", "PGSSLROOTCERT"),
            Map.entry("channel_binding", "PGCHANNELBINDING"));

    private ConnectionUri() {}

    static boolean isOne(@Nullable String text) {
        return text != null && (text.startsWith("postgresql://") || text.startsWith("postgres://"));
    }

    /** Each part, by the name of the variable that it overrides. */
    static Map<String, String> variables(String text) {
        URI uri = parse(text);
        Map<String, String> variables = new HashMap<>();
        if (uri.getRawUserInfo() != null) {
            String[] login = uri.getRawUserInfo().split(":", 2);
            variables.put("PGUSER", decode(login[0]));
            if (login.length > 1) {
                variables.put("PGPASSWORD", decode(login[1]));
            }
        }
        if (uri.getHost() != null) {
            variables.put("PGHOST", uri.getHost().replaceAll("[\\[\\]]", ""));
        }
        if (uri.getPort() >= 0) {
            variables.put("PGPORT", Integer.toString(uri.getPort()));
        }
        if (uri.getPath().length() > 1) {
            variables.put("PGDATABASE", uri.getPath().substring(1));
        }
        for (String parameter :
                uri.getRawQuery() == null ? new String[0] : uri.getRawQuery().split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            String variable = VARIABLES.get(pair[0]);
            if (variable == null || pair.length < 2) {
                throw new Failure(Failure.USAGE, "the URI's parameter \"" + pair[0] + "\" is unknown, or has no value");
            }
            variables.put(variable, decode(pair[1]));
        }
        return variables;
    }

    /** The message leaves out the text, which may hold a password. */
    private static URI parse(String text) {
        try {
            return new URI(text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new Failure(Failure.USAGE, "the URI is not valid: " + e.getReason());
        }
    }

    /** A plus sign is no space here. */
    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
