package gajah.sql.plan.explain;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonText;
import gajah.storage.bytes.ByteSink;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The formats of EXPLAIN. All but text write one document of maps, lists and scalars. */
public enum ExplainFormat {
    TEXT,
    JSON,
    YAML,
    XML;

    public static BigDecimal rounded(double value, int digits) {
        return BigDecimal.valueOf(Math.min(value, Double.MAX_VALUE)).setScale(digits, RoundingMode.HALF_EVEN);
    }

    public String document(List<Map<String, Object>> queries) {
        return switch (this) {
            case TEXT, YAML -> yaml(queries, "").stripLeading();
            case JSON -> json(queries, "");
            case XML ->
                queries.stream()
                        .map(query -> xml("Query", query, "  "))
                        .collect(Collectors.joining(
                                "", "<explain xmlns=\"http://www.postgresql.org/2009/explain\">\n", "</explain>"));
        };
    }

    private static String json(Object value, String margin) {
        String inner = margin + "  ";
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> "\n" + inner + scalar(entry.getKey()) + ": " + json(entry.getValue(), inner))
                        .collect(Collectors.joining(",", "{", "\n" + margin + "}"));
            case List<?> items
            when !items.isEmpty() && items.getFirst() instanceof String ->
                items.stream().map(ExplainFormat::scalar).collect(Collectors.joining(", ", "[", "]"));
            case List<?> items ->
                items.stream()
                        .map(item -> "\n" + inner + json(item, inner))
                        .collect(Collectors.joining(",", "[", "\n" + margin + "]"));
            default -> scalar(value);
        };
    }

    /** A map or a list starts on a new line. */
    private static String yaml(Object value, String margin) {
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> "\n" + margin + entry.getKey() + ": " + yaml(entry.getValue(), margin + "  "))
                        .collect(Collectors.joining());
            case List<?> items ->
                items.stream()
                        .map(item ->
                                "\n" + margin + "- " + yaml(item, margin + "  ").stripLeading())
                        .collect(Collectors.joining());
            default -> scalar(value);
        };
    }

    private static String scalar(Object value) {
        if (!(value instanceof String text)) {
            return value.toString();
        }
        ByteSink quoted = new ByteSink();
        JsonText.quote(Utf8.encode(text), quoted);
        return quoted.toString();
    }

    private static String xml(String name, Object value, String margin) {
        String inner = margin + "  ";
        String content = switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> xml(entry.getKey().toString(), entry.getValue(), inner))
                        .collect(Collectors.joining("", "\n", margin));
            case List<?> items ->
                items.stream()
                        .map(item -> xml(item instanceof Map ? "Plan" : "Item", item, inner))
                        .collect(Collectors.joining("", "\n", margin));
            default ->
                value.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        };
        String tag = name.replace(' ', '-');
        return margin + "<" + tag + ">" + content + "</" + tag + ">\n";
    }
}
