package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.codec.Utf8;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Prints the functions that SQL spells with keywords, such as EXTRACT and AT TIME ZONE. */
final class SpelledCalls {
    private static final Set<String> NAMES = Set.of(
            "timezone",
            "extract",
            "overlaps",
            "is_normalized",
            "normalize",
            "overlay",
            "position",
            "substring",
            "btrim",
            "ltrim",
            "rtrim",
            "pg_collation_for",
            "system_user");

    private SpelledCalls() {}

    static boolean isSpelled(Expression.FunctionCall call) {
        return call.spelled() && NAMES.contains(call.name().name());
    }

    static String print(Expr.Call call, ExprPrinter exprs) {
        List<Expr> arguments = call.arguments();
        List<String> texts = arguments.stream().map(exprs::print).toList();

        return switch (call.routine().name()) {
            case "timezone" ->
                "(" + exprs.operand(arguments.getLast(), call, true)
                        + (arguments.size() == 1
                                ? " AT LOCAL"
                                : " AT TIME ZONE " + exprs.operand(arguments.getFirst(), call, false))
                        + ")";
            case "extract" -> "EXTRACT(" + unit(arguments.getFirst()) + " FROM " + texts.getLast() + ")";
            case "overlaps" -> "((" + between(texts, ", ", ") OVERLAPS (", ", ") + "))";
            case "is_normalized" ->
                "(" + exprs.operand(arguments.getFirst(), call, true) + " IS "
                        + (hasUsualForm(arguments) ? "" : word(arguments.getLast()) + " ") + "NORMALIZED)";
            case "normalize" ->
                "NORMALIZE(" + texts.getFirst() + (hasUsualForm(arguments) ? "" : ", " + word(arguments.getLast()))
                        + ")";
            case "overlay" -> "OVERLAY(" + between(texts, " PLACING ", " FROM ", " FOR ") + ")";
            case "position" -> "POSITION((" + between(texts.reversed(), ") IN (") + "))";
            case "substring" ->
                "SUBSTRING("
                        + (texts.size() == 3 && arguments.getLast().type().category() == TypeCategory.STRING
                                ? between(texts, " SIMILAR ", " ESCAPE ")
                                : between(texts, " FROM ", " FOR "))
                        + ")";
            case "btrim" -> trim("BOTH", texts);
            case "ltrim" -> trim("LEADING", texts);
            case "rtrim" -> trim("TRAILING", texts);
            case "pg_collation_for" -> "COLLATION FOR (" + texts.getFirst() + ")";
            default -> "SYSTEM_USER";
        };
    }

    private static boolean hasUsualForm(List<Expr> arguments) {
        return arguments.size() == 1 || word(arguments.getLast()).equals("NFC");
    }

    private static String trim(String ends, List<String> texts) {
        return "TRIM(" + ends + (texts.size() == 1 ? "" : " " + texts.getLast()) + " FROM " + texts.getFirst() + ")";
    }

    private static String between(List<String> texts, String... separators) {
        StringBuilder text = new StringBuilder(texts.getFirst());
        for (int i = 1; i < texts.size(); i++) {
            text.append(separators[i - 1]).append(texts.get(i));
        }
        return text.toString();
    }

    /** It may have been written as a string, with anything in it. */
    private static String unit(Expr literal) {
        String unit = word(literal);
        return unit.matches("[A-Za-z_]+") ? unit : "'" + unit.replace("'", "''") + "'";
    }

    private static String word(Expr literal) {
        return literal instanceof Expr.Constant constant
                ? Utf8.decode((byte[]) Objects.requireNonNull(constant.value()))
                : word(((Expr.Relabel) literal).operand());
    }
}
