package gajah.sql.setting;

import gajah.sql.function.InetFunctions;
import gajah.sql.type.Inet;
import gajah.sql.type.InetType;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of pg_hba.conf. Whatever Gajah could not enforce is an error, since skipping a line might let someone in.
 */
final class HostRulesFile {
    private static final String QUOTED = "\"[^\"]*\"";
    private static final Pattern ITEM = Pattern.compile("(?:" + QUOTED + "|[^\\s\",#])++");
    private static final Pattern FIELD = Pattern.compile("\\s*+(" + ITEM + "(?:,\\s*+" + ITEM + ")*+)");
    private static final Pattern REST = Pattern.compile("\\s*+(?:#.*)?", Pattern.DOTALL);
    private static final List<String> TYPES = List.of("host", "hostssl", "hostnossl");
    private static final List<String> METHODS = List.of("scram-sha-256", "md5", "trust", "reject");

    private final int line;
    private final Deque<String> fields = new ArrayDeque<>();

    private HostRulesFile(int line, String text) {
        this.line = line;
        Matcher field = FIELD.matcher(text);
        int at = 0;
        for (; field.region(at, text.length()).lookingAt(); at = field.end()) {
            fields.add(field.group(1));
        }
        if (!REST.matcher(text.substring(at)).matches()) {
            throw wrong("a quote is not closed, or a comma is out of place");
        }
    }

    static List<HostRule> parse(List<String> lines) {
        List<HostRule> rules = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            HostRulesFile reader = new HostRulesFile(index + 1, lines.get(index));
            // There is no Unix socket for a local line to apply to.
            if (!reader.fields.isEmpty() && !reader.fields.element().equals("local")) {
                rules.add(reader.rule());
            }
        }
        if (rules.isEmpty()) {
            throw new DatabaseException(
                    SqlState.CONFIG_FILE_ERROR,
                    "file \"" + Configuration.HOST_RULES_FILE + "\" has no host line, so nobody could connect");
        }
        return List.copyOf(rules);
    }

    private HostRule rule() {
        HostRule rule = new HostRule(
                line,
                oneOf("connection type", TYPES),
                names("database"),
                names("user"),
                network(),
                oneOf("method", METHODS));
        if (!fields.isEmpty()) {
            throw wrong("the option \"" + fields.element() + "\" is not supported");
        }
        if (rule.method().equals("trust") && !isLoopback(rule.network())) {
            throw wrong("trust is allowed only for loopback addresses");
        }
        return rule;
    }

    private String next(String what) {
        if (fields.isEmpty()) {
            throw wrong("the " + what + " is missing");
        }
        return fields.remove();
    }

    private String oneOf(String what, List<String> known) {
        String word = next(what);
        if (!known.contains(word)) {
            throw wrong("the " + what + " \"" + word + "\" is not one of " + String.join(", ", known));
        }
        return word;
    }

    private List<String> names(String what) {
        List<String> names =
                ITEM.matcher(next(what)).results().map(MatchResult::group).toList();
        for (String name : names) {
            if (name.startsWith("@") || HostRule.unquoted(name).startsWith("/")) {
                throw wrong("a file or a regular expression as the " + what + " is not supported");
            }
        }
        return names;
    }

    private @Nullable Inet network() {
        String text = next("address");
        if (text.equals("all")) {
            return null;
        }
        Inet address = address(text);
        if (text.contains("/")) {
            return address;
        }
        Inet mask = address(next("mask"));
        Inet network =
                new Inet(address.address(), address.width(), mask.address().bitCount());
        if (mask.width() != address.width()
                || !InetFunctions.networkMask(network).equals(mask)) {
            throw wrong("the mask does not suit the address");
        }
        return network;
    }

    private Inet address(String text) {
        try {
            return InetType.parseAddress(text);
        } catch (IllegalArgumentException e) {
            throw wrong("\"" + text + "\" is no IP address or mask, such as 10.0.0.0/8");
        }
    }

    private static boolean isLoopback(@Nullable Inet network) {
        return network != null
                && (InetFunctions.contains(InetType.parseAddress("127.0.0.0/8"), network)
                        || network.equals(InetType.parseAddress("::1")));
    }

    private DatabaseException wrong(String problem) {
        return new DatabaseException(
                SqlState.CONFIG_FILE_ERROR,
                problem + " in file \"" + Configuration.HOST_RULES_FILE + "\" line " + line);
    }
}
