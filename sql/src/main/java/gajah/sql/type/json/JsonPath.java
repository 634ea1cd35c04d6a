package gajah.sql.type.json;

import gajah.sql.type.codec.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed SQL/JSON path. */
public record JsonPath(boolean strict, Node root) {
    /** Stands for "last" in the levels of {@link Descendants}. */
    public static final int LAST_LEVEL = Integer.MAX_VALUE;

    public sealed interface Node {}

    /** A node that is true, false or unknown. */
    public sealed interface Predicate extends Node {}

    public enum Anchor implements Node {
        ROOT,
        CURRENT,
        LAST
    }

    public record Constant(Jsonb value) implements Node {}

    public record Variable(String name) implements Node {}

    public record Signed(String operator, Node operand) implements Node {}

    public record Arithmetic(String operator, Node left, Node right) implements Node {}

    public record Chain(Node head, List<Step> steps) implements Node {}

    /** A comparison, or "starts with". */
    public record Test(String operator, Node left, Node right) implements Predicate {}

    public record Junction(boolean all, Predicate left, Predicate right) implements Predicate {}

    public record Not(Predicate operand) implements Predicate {}

    public record IsUnknown(Predicate operand) implements Predicate {}

    public record Exists(Node operand) implements Predicate {}

    public record LikeRegex(Node operand, Jsonb pattern, String flags) implements Predicate {}

    public sealed interface Step {}

    public enum Wildcard implements Step {
        MEMBERS,
        ELEMENTS
    }

    public record Member(Jsonb key) implements Step {}

    public record Span(Node from, @Nullable Node to) {}

    public record Elements(List<Span> spans) implements Step {}

    public record Descendants(int firstLevel, int lastLevel) implements Step {}

    public record Filter(Predicate condition) implements Step {}

    public record Method(String name, List<Jsonb> arguments) implements Step {}

    public static JsonPath parse(byte[] text) {
        return new JsonPathParser(Utf8.decode(text)).path();
    }
}
