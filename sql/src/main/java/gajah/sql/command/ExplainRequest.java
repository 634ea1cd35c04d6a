package gajah.sql.command;

import gajah.sql.command.common.Errors;
import gajah.sql.plan.explain.ExplainFormat;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options of one EXPLAIN. {@code serialize} is none, text or binary. */
record ExplainRequest(Map<String, Boolean> switches, ExplainFormat format, String serialize) {
    static ExplainRequest of(List<Option> options) {
        Map<String, Boolean> switches = new HashMap<>();
        ExplainFormat format = ExplainFormat.TEXT;
        String serialize = "none";
        for (Option option : options) {
            switch (option.name()) {
                case "analyze", "costs", "summary", "timing", "verbose", "buffers", "wal", "settings", "generic_plan" ->
                    switches.put(option.name(), option.asBoolean());
                case "format" ->
                    format = ExplainFormat.valueOf(
                            oneOf(option, "text", "json", "yaml", "xml").toUpperCase(Locale.ROOT));
                case "serialize" ->
                    serialize = option.value() == null
                            ? "text"
                            : oneOf(option, "none", "off", "text", "binary").replace("off", "none");
                case "memory" -> Errors.refuseIf(option.asBoolean(), "EXPLAIN's option \"memory\"");
                default ->
                    throw new DatabaseException(
                                    SqlState.SYNTAX_ERROR, "unrecognized EXPLAIN option " + Errors.quote(option.name()))
                            .at(option.position());
            }
        }
        switches.put("serialize", !serialize.equals("none"));
        ExplainRequest request = new ExplainRequest(switches, format, serialize);
        for (String name : List.of("wal", "timing", "serialize")) {
            if (request.isOn(name) && !request.isOn("analyze")) {
                throw DataErrors.invalidParameter(
                        "EXPLAIN option " + name.toUpperCase(Locale.ROOT) + " requires ANALYZE");
            }
        }
        if (request.isOn("analyze") && request.isOn("generic_plan")) {
            throw DataErrors.invalidParameter("EXPLAIN options ANALYZE and GENERIC_PLAN cannot be used together");
        }
        return request;
    }

    private static String oneOf(Option option, String... allowed) {
        if (!List.of(allowed).contains(option.asString())) {
            throw DataErrors.invalidParameter("unrecognized value for EXPLAIN option " + Errors.quote(option.name())
                            + ": " + Errors.quote(option.asString()))
                    .at(option.position());
        }
        return option.asString();
    }

    boolean isOn(String name) {
        return switches.getOrDefault(name, false);
    }

    boolean isOnUnlessOff(String name) {
        return switches.getOrDefault(name, true);
    }

    boolean showsSummary() {
        return switches.getOrDefault("summary", isOn("analyze"));
    }

    List<ResultColumn> columns() {
        return List.of(new ResultColumn("QUERY PLAN", format == ExplainFormat.JSON ? Types.JSON : Types.TEXT));
    }
}
