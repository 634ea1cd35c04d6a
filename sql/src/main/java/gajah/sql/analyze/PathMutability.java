package gajah.sql.analyze;

import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonPath;
import java.util.Map;

/** Finds whether a JSON path may compare a date or time that has a zone with one that has none. */
final class PathMutability {
    private enum Yield {
        OTHER,
        /** A date or time of either kind. */
        UNKNOWN,
        ZONED,
        UNZONED
    }

    private final Map<String, Type> variables;
    private boolean depends;

    private PathMutability(Map<String, Type> variables) {
        this.variables = variables;
    }

    static boolean dependsOnZone(JsonPath path, Map<String, Type> variables) {
        PathMutability walk = new PathMutability(variables);
        walk.visit(path.root(), Yield.OTHER);
        return walk.depends;
    }

    private Yield visit(JsonPath.Node node, Yield current) {
        switch (node) {
            case JsonPath.Anchor anchor -> {
                return anchor == JsonPath.Anchor.CURRENT ? current : Yield.OTHER;
            }
            case JsonPath.Variable(String name) -> {
                Type type = variables.get(name);
                return type == null || type.category() != TypeCategory.DATE_TIME
                        ? Yield.OTHER
                        : zoned(type.name().endsWith("tz"));
            }
            case JsonPath.Chain chain -> {
                Yield yielded = visit(chain.head(), current);
                for (JsonPath.Step step : chain.steps()) {
                    yielded = step(step, yielded, current);
                }
                return yielded;
            }
            case JsonPath.Test test -> {
                Yield left = visit(test.left(), current);
                Yield right = visit(test.right(), current);
                depends |= left != Yield.OTHER && right != Yield.OTHER && (left == Yield.UNKNOWN || left != right);
            }
            case JsonPath.Arithmetic both -> visitAll(current, both.left(), both.right());
            case JsonPath.Junction both -> visitAll(current, both.left(), both.right());
            case JsonPath.Signed signed -> visitAll(current, signed.operand());
            case JsonPath.Not not -> visitAll(current, not.operand());
            case JsonPath.IsUnknown unknown -> visitAll(current, unknown.operand());
            case JsonPath.Exists exists -> visitAll(current, exists.operand());
            case JsonPath.LikeRegex like -> visitAll(current, like.operand());
            case JsonPath.Constant constant -> {}
        }
        return Yield.OTHER;
    }

    private void visitAll(Yield current, JsonPath.Node... nodes) {
        for (JsonPath.Node node : nodes) {
            visit(node, current);
        }
    }

    private static Yield zoned(boolean hasZone) {
        return hasZone ? Yield.ZONED : Yield.UNZONED;
    }

    private Yield step(JsonPath.Step step, Yield before, Yield current) {
        if (step instanceof JsonPath.Filter filter) {
            visit(filter.condition(), before);
            return before;
        }
        if (step instanceof JsonPath.Elements elements) {
            for (JsonPath.Span span : elements.spans()) {
                visitAll(current, span.from(), span.to() == null ? span.from() : span.to());
            }
        }
        if (!(step instanceof JsonPath.Method method)) {
            return step instanceof JsonPath.Member ? Yield.OTHER : before;
        }
        if (method.name().equals("datetime")) {
            String template = method.arguments().isEmpty()
                    ? null
                    : Ascii.toLower(Utf8.decode(method.arguments().getFirst().string()));
            return template == null ? Yield.UNKNOWN : zoned(template.contains("tz") || template.contains("of"));
        }
        boolean converts = method.name().equals("date") || method.name().startsWith("time");
        depends |= converts;
        return converts ? zoned(method.name().endsWith("tz")) : Yield.OTHER;
    }
}
