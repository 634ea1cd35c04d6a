package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Type names, with the standard's spellings translated to those of pg_catalog. */
final class TypeParser {
    private static final List<String> INTERVAL_FIELDS = List.of("year", "month", "day", "hour", "minute", "second");
    private static final List<Integer> INTERVAL_FIELD_BITS = List.of(2, 1, 3, 10, 11, 12);
    private static final String ALL_INTERVAL_FIELDS = "32767";

    private TypeParser() {}

    static TypeName typeName(TokenStream in) {
        boolean setOf = in.accept("setof");
        TypeName element = simple(in, false);
        int dimensions = 0;
        if (in.accept("array")) {
            dimensions = 1;
            if (in.accept("[")) {
                in.integer();
                in.expect("]");
            }
        } else {
            for (; in.accept("["); dimensions++) {
                if (!in.at("]")) {
                    in.integer();
                }
                in.expect("]");
            }
        }
        return new TypeName(element.name(), element.modifiers(), dimensions, setOf, false);
    }

    /** A type, or {@code table.column%TYPE}. */
    static TypeName parameterType(TokenStream in) {
        TypeName type = typeName(in);
        if (type.modifiers().isEmpty() && type.arrayDimensions() == 0 && in.accept("%", "type")) {
            return new TypeName(type.name(), List.of(), 0, type.setOf(), true);
        }
        return type;
    }

    /** Whether a keyword type starts here that a string will follow, as in {@code timestamp(3) '...'}. */
    static boolean startsTypedLiteral(TokenStream in) {
        Token next = in.peek(1);
        boolean plain = next.isString() || next.is("(");
        return switch (in.peek().symbol()) {
            case "int", "integer", "smallint", "bigint", "real", "boolean", "json" -> next.isString();
            case "float", "decimal", "dec", "numeric", "varchar", "interval" -> plain;
            case "bit", "character", "char", "nchar" -> plain || next.is("varying");
            case "national" -> next.is("character") || next.is("char");
            case "double" -> next.is("precision");
            case "time", "timestamp" ->
                plain || ((next.is("with") || next.is("without")) && in.peek(2).is("time"));
            default -> false;
        };
    }

    /** A type without array bounds. Before a literal, char and bit have no default length. */
    static TypeName simple(TokenStream in, boolean literal) {
        Token first = in.peek();
        int position = first.position();
        if (in.accept("double", "precision")) {
            return TypeName.system("float8", position);
        }
        if (first.isTypeOrFunctionName()) {
            List<String> parts = new ArrayList<>(2);
            do {
                parts.add(in.label());
            } while (in.accept("."));
            return new TypeName(TokenStream.qualify(parts, position), modifiers(in), 0, false, false);
        }
        in.take(first.isName());
        return switch (first.symbol()) {
            case "int", "integer" -> TypeName.system("int4", position);
            case "smallint" -> TypeName.system("int2", position);
            case "bigint" -> TypeName.system("int8", position);
            case "real" -> TypeName.system("float4", position);
            case "boolean" -> TypeName.system("bool", position);
            case "json" -> TypeName.system("json", position);
            case "float" -> TypeName.system(floatName(in), position);
            case "decimal", "dec", "numeric" -> system("numeric", modifiers(in), position);
            case "bit" ->
                in.accept("varying")
                        ? system("varbit", modifiers(in), position)
                        : fixedLength("bit", modifiers(in), literal, position);
            case "varchar" -> system("varchar", length(in), position);
            case "national", "character", "char", "nchar" -> {
                if (first.is("national")) {
                    in.expectOneOf("character", "char");
                }
                yield in.accept("varying")
                        ? system("varchar", length(in), position)
                        : fixedLength("bpchar", length(in), literal, position);
            }
            case "time", "timestamp" -> {
                List<String> precision = length(in);
                boolean zoned = in.accept("with", "time");
                if (zoned || in.accept("without", "time")) {
                    in.expect("zone");
                }
                yield system(zoned ? first.symbol() + "tz" : first.symbol(), precision, position);
            }
            case "interval" ->
                in.at("(")
                        ? system(
                                "interval",
                                List.of(ALL_INTERVAL_FIELDS, length(in).getFirst()),
                                position)
                        : interval(in, position);
            default -> throw in.errorNear("syntax error", first);
        };
    }

    /** An interval type with the fields that follow here, such as DAY TO SECOND(3). */
    static TypeName interval(TokenStream in, int position) {
        int first = INTERVAL_FIELDS.indexOf(in.peek().symbol());
        if (first < 0) {
            return TypeName.system("interval", position);
        }
        String from = in.next().symbol();
        int last = first;
        if (!from.equals("month") && !from.equals("second") && in.accept("to")) {
            last = INTERVAL_FIELDS.indexOf(in.peek().symbol());
            in.take(from.equals("year") ? in.at("month") : last > first);
        }
        int mask = 0;
        for (int field = first; field <= last; field++) {
            mask |= 1 << INTERVAL_FIELD_BITS.get(field);
        }
        List<String> modifiers = new ArrayList<>(List.of(Integer.toString(mask)));
        if (last == INTERVAL_FIELDS.size() - 1) {
            modifiers.addAll(length(in));
        }
        return system("interval", List.copyOf(modifiers), position);
    }

    static String modifier(Expression expression) {
        if (expression instanceof Expression.Literal literal
                && (literal.isNumber() || literal.kind() == Expression.Literal.Kind.STRING)) {
            return literal.text();
        }
        if (expression instanceof Expression.ColumnReference word
                && word.names().size() == 1) {
            return word.names().getFirst();
        }
        throw TokenStream.invalid("type modifiers must be simple constants or identifiers", expression.position());
    }

    private static List<String> modifiers(TokenStream in) {
        return in.at("(") ? in.parenthesized(list -> modifier(ExpressionParser.expression(list))) : List.of();
    }

    private static List<String> length(TokenStream in) {
        if (!in.accept("(")) {
            return List.of();
        }
        int length = in.integer();
        in.expect(")");
        return List.of(Integer.toString(length));
    }

    private static String floatName(TokenStream in) {
        if (!in.accept("(")) {
            return "float8";
        }
        int position = in.position();
        int bits = in.integer();
        in.expect(")");
        if (bits < 1 || bits > 53) {
            String bound = bits < 1 ? "at least 1 bit" : "less than 54 bits";
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "precision for type float must be " + bound)
                    .at(position);
        }
        return bits <= 24 ? "float4" : "float8";
    }

    private static TypeName fixedLength(String name, List<String> length, boolean literal, int position) {
        return system(name, length.isEmpty() && !literal ? List.of("1") : length, position);
    }

    private static TypeName system(String name, List<String> modifiers, int position) {
        return new TypeName(QualifiedName.system(name, position), modifiers, 0, false, false);
    }
}
