package gajah.decoding.output;

import gajah.decoding.output.OutputPlugin.Option;
import gajah.sql.setting.NameList;
import gajah.sql.setting.ValueParser;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The options of {@code pgoutput}, checked. */
record PgOutputOptions(
        List<String> publications,
        boolean binary,
        boolean streaming,
        boolean parallel,
        boolean twoPhase,
        boolean messages,
        boolean onlyLocal) {
    private static final int MAX_VERSION = 4;

    static PgOutputOptions parse(List<Option> options) {
        Map<String, String> given = new HashMap<>();
        for (Option option : options) {
            if (given.put(option.name(), Objects.requireNonNullElse(option.value(), "true")) != null) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
            }
        }
        int version = version(required(given, "proto_version"));
        List<String> publications = NameList.split(required(given, "publication_names"), ',');
        if (publications == null || publications.isEmpty()) {
            throw new DatabaseException(SqlState.INVALID_NAME, "invalid publication_names syntax");
        }
        boolean binary = isOn(given, "binary");
        boolean parallel = "parallel".equalsIgnoreCase(given.get("streaming")) && given.remove("streaming") != null;
        boolean streaming = parallel || isOn(given, "streaming");
        if (streaming && version < (parallel ? 4 : 2)) {
            throw invalid("requested proto_version=%d does not support %sstreaming, need %d or higher"
                    .formatted(version, parallel ? "parallel " : "", parallel ? 4 : 2));
        }
        boolean twoPhase = isOn(given, "two_phase");
        if (twoPhase && version < 3) {
            throw invalid(
                    "requested proto_version=" + version + " does not support two-phase commit, need 3 or higher");
        }
        boolean messages = isOn(given, "messages");
        String origin = Objects.requireNonNullElse(given.remove("origin"), "any");
        if (!origin.equalsIgnoreCase("any") && !origin.equalsIgnoreCase("none")) {
            throw invalid("unrecognized origin value: \"" + origin + "\"");
        }
        if (!given.isEmpty()) {
            throw invalid(
                    "unrecognized pgoutput option: " + given.keySet().iterator().next());
        }
        return new PgOutputOptions(
                publications, binary, streaming, parallel, twoPhase, messages, origin.equalsIgnoreCase("none"));
    }

    private static int version(String text) {
        int version;
        try {
            version = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw invalid("invalid proto_version");
        }
        if (version < 1 || version > MAX_VERSION) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "client sent proto_version=" + version + " but server only supports protocol "
                            + (version < 1 ? "1 or higher" : MAX_VERSION + " or lower"));
        }
        return version;
    }

    private static String required(Map<String, String> given, String name) {
        String value = given.remove(name);
        if (value == null) {
            throw invalid("option \"" + name + "\" missing");
        }
        return value;
    }

    private static boolean isOn(Map<String, String> given, String name) {
        Boolean on = ValueParser.parseSwitch(Objects.requireNonNullElse(given.remove(name), "off"));
        if (on == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, name + " requires a Boolean value");
        }
        return on;
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
