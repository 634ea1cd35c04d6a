package gajah.sql.type.json;

import gajah.sql.type.codec.Ascii;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.sql.type.json.JsonPath.Anchor;
import gajah.sql.type.json.JsonPath.Node;
import gajah.sql.type.json.JsonPath.Predicate;
import gajah.sql.type.json.JsonPath.Step;
import gajah.sql.type.json.JsonPathLexer.Kind;
import gajah.sql.type.number.Numeric;
import gajah.sql.type.number.NumericText;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Parses a path by recursive descent. */
final class JsonPathParser {
    /** Counts nesting, chained operators and steps alike, because evaluation recurses for each. */
    private static final int MAX_DEPTH = 400;

    private static final String REGEX_FLAGS = "ismxq";

    private final JsonPathLexer in;
    private int depth;
    private int openFilters;
    private int openSubscripts;

    JsonPathParser(String text) {
        in = new JsonPathLexer(text);
        if (in.kind == Kind.END) {
            throw DataErrors.invalidText("jsonpath", text);
        }
    }

    JsonPath path() {
        boolean strict = !accept("lax") && accept("strict");
        Node root = junction(false);
        require(in.kind == Kind.END);
        return new JsonPath(strict, root);
    }

    private boolean sees(String token) {
        return (in.kind == Kind.SYMBOL || in.kind == Kind.WORD) && in.value.equalsIgnoreCase(token);
    }

    private boolean accept(String token) {
        boolean seen = sees(token);
        if (seen) {
            in.advance();
        }
        return seen;
    }

    private void require(boolean valid) {
        if (!valid) {
            throw in.error("syntax error");
        }
    }

    private String take(Kind kind) {
        require(in.kind == kind);
        return in.advance();
    }

    private void deepen() {
        if (++depth > MAX_DEPTH) {
            throw new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                    .detail("A path may be " + MAX_DEPTH + " operators and steps deep.");
        }
    }

    private Predicate predicate(Node node) {
        require(node instanceof Predicate);
        return (Predicate) node;
    }

    private Node operand(Node node) {
        require(!(node instanceof Predicate));
        return node;
    }

    private Node junction(boolean all) {
        int outer = depth;
        Node left = all ? test() : junction(true);
        while (accept(all ? "&&" : "||")) {
            deepen();
            left = new JsonPath.Junction(all, predicate(left), predicate(all ? test() : junction(true)));
        }
        depth = outer;
        return left;
    }

    private Node test() {
        if (accept("!")) {
            require(sees("(") || sees("exists"));
            return new JsonPath.Not(predicate(primary()));
        }
        Node left = arithmetic(false);
        if (in.kind == Kind.SYMBOL
                && List.of("==", "!=", "<>", "<", "<=", ">", ">=").contains(in.value)) {
            return new JsonPath.Test(in.advance().replace("<>", "!="), operand(left), operand(arithmetic(false)));
        }
        if (accept("starts")) {
            require(accept("with") && (in.kind == Kind.STRING || in.kind == Kind.VARIABLE));
            return new JsonPath.Test("starts with", operand(left), primary());
        }
        if (accept("like_regex")) {
            return new JsonPath.LikeRegex(operand(left), string(take(Kind.STRING)), accept("flag") ? regexFlags() : "");
        }
        return left;
    }

    private String regexFlags() {
        String written = take(Kind.STRING);
        for (int flag : written.codePoints().toArray()) {
            if (REGEX_FLAGS.indexOf(flag) < 0) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid input syntax for type jsonpath")
                        .detail("Unrecognized flag character \"" + Character.toString(flag)
                                + "\" in LIKE_REGEX predicate.");
            }
        }
        if (written.contains("x") && !written.contains("q")) {
            throw DatabaseException.unsupported("the flag \"x\" of like_regex");
        }
        StringBuilder flags = new StringBuilder();
        REGEX_FLAGS.chars().filter(flag -> written.indexOf(flag) >= 0).forEach(flags::appendCodePoint);
        return flags.toString();
    }

    private Node arithmetic(boolean product) {
        int outer = depth;
        Node left = product ? signed() : arithmetic(true);
        while (product ? sees("*") || sees("/") || sees("%") : sees("+") || sees("-")) {
            deepen();
            left = new JsonPath.Arithmetic(in.advance(), operand(left), operand(product ? signed() : arithmetic(true)));
        }
        depth = outer;
        return left;
    }

    private Node signed() {
        deepen();
        if (!sees("+") && !sees("-")) {
            return chain();
        }
        String sign = in.advance();
        Node operand = operand(signed());
        if (operand instanceof JsonPath.Constant(Jsonb value) && value.kind() == JsonNode.Kind.NUMBER) {
            return sign.equals("+")
                    ? operand
                    : new JsonPath.Constant(Jsonb.of(value.number().negate()));
        }
        return new JsonPath.Signed(sign, operand);
    }

    private Node chain() {
        Node head = primary();
        List<Step> steps = new ArrayList<>();
        if (head instanceof JsonPath.Chain inner) {
            head = inner.head();
            steps.addAll(inner.steps());
            depth += steps.size();
        }
        while (sees(".") || sees("[") || sees("?")) {
            deepen();
            steps.add(accept(".") ? dotted() : accept("[") ? subscripts() : filter());
        }
        return steps.isEmpty() ? head : new JsonPath.Chain(head, List.copyOf(steps));
    }

    private Node primary() {
        if (sees("(")) {
            Node inner = parenthesized();
            if (!accept("is")) {
                return inner;
            }
            require(accept("unknown"));
            return new JsonPath.IsUnknown(predicate(inner));
        }
        if (accept("exists")) {
            return new JsonPath.Exists(operand(parenthesized()));
        }
        if (accept("$")) {
            return Anchor.ROOT;
        }
        if (accept("@")) {
            return anchor(Anchor.CURRENT, openFilters, "@ is not allowed in root expressions");
        }
        if (accept("last")) {
            return anchor(Anchor.LAST, openSubscripts, "LAST is allowed only in array subscripts");
        }
        return switch (in.kind) {
            case VARIABLE -> new JsonPath.Variable(in.advance());
            case STRING -> new JsonPath.Constant(string(in.advance()));
            case NUMBER -> new JsonPath.Constant(Jsonb.of(number()));
            default -> {
                require(in.kind == Kind.WORD && List.of("null", "true", "false").contains(in.value));
                yield new JsonPath.Constant(Jsonb.of(JsonParser.toJsonb(Utf8.encode(in.advance()))));
            }
        };
    }

    private static Node anchor(Anchor anchor, int openScopes, String refusal) {
        if (openScopes == 0) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, refusal);
        }
        return anchor;
    }

    private static Jsonb string(String content) {
        return Jsonb.ofString(Utf8.encode(content));
    }

    private Numeric number() {
        byte[] digits = Utf8.encode(take(Kind.NUMBER));
        return NumericText.parse(digits, 0, digits.length);
    }

    private Numeric integer() {
        require(in.value.indexOf('.') < 0);
        return number();
    }

    private Node parenthesized() {
        require(accept("("));
        deepen();
        Node inner = junction(false);
        require(accept(")"));
        return inner;
    }

    private Step filter() {
        require(accept("?"));
        openFilters++;
        Step filter = new JsonPath.Filter(predicate(parenthesized()));
        openFilters--;
        return filter;
    }

    private Step subscripts() {
        if (accept("*")) {
            require(accept("]"));
            return JsonPath.Wildcard.ELEMENTS;
        }
        openSubscripts++;
        List<JsonPath.Span> spans = new ArrayList<>();
        do {
            spans.add(new JsonPath.Span(operand(arithmetic(false)), accept("to") ? operand(arithmetic(false)) : null));
        } while (accept(","));
        require(accept("]"));
        openSubscripts--;
        return new JsonPath.Elements(List.copyOf(spans));
    }

    private Step dotted() {
        if (accept("*")) {
            return JsonPath.Wildcard.MEMBERS;
        }
        if (accept("**")) {
            if (!accept("{")) {
                return new JsonPath.Descendants(0, JsonPath.LAST_LEVEL);
            }
            int first = level();
            int last = accept("to") ? level() : first;
            require(accept("}"));
            return new JsonPath.Descendants(first, last);
        }
        boolean bare = in.kind == Kind.WORD;
        String name = take(bare ? Kind.WORD : Kind.STRING);
        return bare && accept("(") ? method(Ascii.toLower(name)) : new JsonPath.Member(string(name));
    }

    private int level() {
        return accept("last")
                ? JsonPath.LAST_LEVEL
                : integer()
                        .toBigDecimal()
                        .min(BigDecimal.valueOf(JsonPath.LAST_LEVEL - 1))
                        .intValue();
    }

    private Step method(String name) {
        int most = switch (name) {
            case "type", "size", "abs", "floor", "ceiling", "double", "keyvalue" -> 0;
            case "bigint", "integer", "number", "boolean", "string", "date" -> 0;
            case "datetime", "time", "time_tz", "timestamp", "timestamp_tz" -> 1;
            case "decimal" -> 2;
            default -> throw in.error("syntax error");
        };
        List<Jsonb> arguments = new ArrayList<>();
        while (!accept(")")) {
            require(arguments.size() < most && (arguments.isEmpty() || accept(",")));
            boolean negative = name.equals("decimal") && !accept("+") && accept("-");
            arguments.add(
                    name.equals("datetime")
                            ? string(take(Kind.STRING))
                            : Jsonb.of(negative ? integer().negate() : integer()));
        }
        return new JsonPath.Method(name, List.copyOf(arguments));
    }
}
