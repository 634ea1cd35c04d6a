package gajah.sql.type;

import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonNode;
import gajah.sql.type.json.JsonPath;
import gajah.sql.type.json.JsonPath.Node;
import gajah.sql.type.json.JsonText;
import gajah.sql.type.json.Jsonb;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.List;

/** jsonpath. A value is the path's text in its normal form. */
final class JsonPathType extends VersionedTextType {
    private static final int PRIMARY = 6;

    JsonPathType() {
        super(4072, 4073, "jsonpath");
    }

    @Override
    byte[] fromText(byte[] text, int offset, int length) {
        JsonPath path = JsonPath.parse(Arrays.copyOfRange(text, offset, offset + length));
        ByteSink out = new ByteSink().putUtf8(path.strict() ? "strict " : "");
        print(path.root(), true, out);
        return out.toByteArray();
    }

    @Override
    void toText(byte[] bytes, int offset, int length, ByteSink out) {
        out.put(bytes, offset, length);
    }

    @Override
    public boolean isOrdered() {
        return false;
    }

    @Override
    public int compare(Values left, int leftSlot, Values right, int rightSlot) {
        throw unordered();
    }

    @Override
    public void appendKey(Values in, int slot, ByteSink out) {
        throw unordered();
    }

    private static int precedence(Node node) {
        return switch (node) {
            case JsonPath.Junction junction -> junction.all() ? 1 : 0;
            case JsonPath.Test test -> 2;
            case JsonPath.Arithmetic arithmetic -> "+-".contains(arithmetic.operator()) ? 3 : 4;
            case JsonPath.Signed signed -> 5;
            default -> PRIMARY;
        };
    }

    private static void print(Node node, boolean bracketOperators, ByteSink out) {
        boolean bracketed = bracketOperators && (precedence(node) < PRIMARY || node instanceof JsonPath.LikeRegex);
        out.putUtf8(bracketed ? "(" : "");
        switch (node) {
            case JsonPath.Anchor anchor ->
                out.putUtf8(anchor == JsonPath.Anchor.ROOT ? "$" : anchor == JsonPath.Anchor.CURRENT ? "@" : "last");
            case JsonPath.Constant(Jsonb value) -> value.format(out);
            case JsonPath.Variable(String name) -> JsonText.quote(Utf8.encode(name), out.put('$'));
            case JsonPath.Signed(String sign, Node operand) -> operand(operand, node, out.putUtf8(sign));
            case JsonPath.Arithmetic e -> infix(node, e.left(), e.operator(), e.right(), out);
            case JsonPath.Test e -> infix(node, e.left(), e.operator(), e.right(), out);
            case JsonPath.Junction e -> infix(node, e.left(), e.all() ? "&&" : "||", e.right(), out);
            case JsonPath.Not e -> enclosed("!(", e.operand(), ")", out);
            case JsonPath.IsUnknown e -> enclosed("(", e.operand(), ") is unknown", out);
            case JsonPath.Exists e -> enclosed("exists (", e.operand(), ")", out);
            case JsonPath.LikeRegex e -> {
                operand(e.operand(), node, out);
                e.pattern().format(out.putUtf8(" like_regex "));
                out.putUtf8(e.flags().isEmpty() ? "" : " flag \"" + e.flags() + "\"");
            }
            case JsonPath.Chain(Node head, List<JsonPath.Step> steps) -> {
                boolean loose = precedence(head) < PRIMARY
                        || head instanceof JsonPath.Predicate
                        || (head instanceof JsonPath.Constant(Jsonb value) && value.kind() == JsonNode.Kind.NUMBER);
                enclosed(loose ? "(" : "", head, loose ? ")" : "", out);
                steps.forEach(step -> print(step, out));
            }
        }
        out.putUtf8(bracketed ? ")" : "");
    }

    private static void operand(Node operand, Node parent, ByteSink out) {
        print(operand, precedence(operand) <= precedence(parent), out);
    }

    private static void infix(Node parent, Node left, String operator, Node right, ByteSink out) {
        operand(left, parent, out);
        operand(right, parent, out.put(' ').putUtf8(operator).put(' '));
    }

    private static void enclosed(String before, Node node, String after, ByteSink out) {
        print(node, false, out.putUtf8(before));
        out.putUtf8(after);
    }

    private static void print(JsonPath.Step step, ByteSink out) {
        switch (step) {
            case JsonPath.Wildcard wildcard -> out.putUtf8(wildcard == JsonPath.Wildcard.MEMBERS ? ".*" : "[*]");
            case JsonPath.Member(Jsonb key) -> key.format(out.put('.'));
            case JsonPath.Filter filter -> enclosed("?(", filter.condition(), ")", out);
            case JsonPath.Descendants(int first, int last) ->
                out.putUtf8(
                        first == 0 && last == JsonPath.LAST_LEVEL
                                ? ".**"
                                : ".**{" + level(first) + (first == last ? "" : " to " + level(last)) + "}");
            case JsonPath.Elements(List<JsonPath.Span> spans) -> {
                for (int i = 0; i < spans.size(); i++) {
                    enclosed(i == 0 ? "[" : ",", spans.get(i).from(), "", out);
                    Node to = spans.get(i).to();
                    if (to != null) {
                        enclosed(" to ", to, "", out);
                    }
                }
                out.put(']');
            }
            case JsonPath.Method(String name, List<Jsonb> arguments) -> {
                out.put('.').putUtf8(name).put('(');
                for (int i = 0; i < arguments.size(); i++) {
                    arguments.get(i).format(i > 0 ? out.put(',') : out);
                }
                out.put(')');
            }
        }
    }

    private static String level(int level) {
        return level == JsonPath.LAST_LEVEL ? "last" : Integer.toString(level);
    }
}
