package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.AliasType;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives literals their values, or turns them into parameters so that statements can share a plan. */
final class Literals {
    private Literals() {}

    static Expr.Constant nullOf(Type type) {
        return new Expr.Constant(type, Type.NO_TYPMOD, null);
    }

    static Expr.Constant int4(int value) {
        return new Expr.Constant(Types.INT4, Type.NO_TYPMOD, (long) value);
    }

    static Expr.Constant bool(boolean value) {
        return new Expr.Constant(Types.BOOL, Type.NO_TYPMOD, value ? 1L : 0L);
    }

    static Expr analyze(Scope scope, Expression.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> nullOf(Types.UNKNOWN);
            case BOOLEAN -> bool(literal.text().equals("true"));
            case INTEGER -> number(scope, literal, Types.INT4);
            case BIGINT -> number(scope, literal, Types.INT8);
            case NUMERIC -> number(scope, literal, Types.NUMERIC);
            case STRING -> string(scope, literal);
            case BIT_STRING ->
                new Expr.Constant(
                        Types.BIT,
                        Type.NO_TYPMOD,
                        parse(scope.analysis, literal.text(), Types.BIT, Type.NO_TYPMOD, literal.position()));
        };
    }

    private static Expr number(Scope scope, Expression.Literal literal, Type type) {
        Analysis analysis = scope.analysis;
        Object value = parse(analysis, literal.text(), type, Type.NO_TYPMOD, literal.position());
        // A minus changes the type of these two, so a statement's shape keeps them.
        boolean borderline =
                literal.text().endsWith("2147483648") || literal.text().endsWith("9223372036854775808");
        if (scope.sharesLiterals && !borderline) {
            return analysis.inputs.share(literal, type, Type.NO_TYPMOD);
        }
        analysis.inputs.folded(literal);
        return new Expr.Constant(type, Type.NO_TYPMOD, value);
    }

    private static Expr string(Scope scope, Expression.Literal literal) {
        Expr unknown = new Expr.Constant(Types.UNKNOWN, Type.NO_TYPMOD, Utf8.encode(literal.text()));
        if (scope.sharesLiterals) {
            scope.analysis.inputs.offer(unknown, literal);
        } else {
            scope.analysis.inputs.folded(literal);
        }
        return unknown;
    }

    /** Reads a literal of unknown type as the given one. The caller still applies the typmod. */
    static Expr typed(Analysis analysis, Expr.Constant unknown, Type type, int typmod) {
        if (!(unknown.value() instanceof byte[] bytes)) {
            return nullOf(type);
        }
        String text = Utf8.decode(bytes);
        Type element = Objects.requireNonNullElse(type.elementType(), type);
        // An interval's fields change how it is read. Other typmods must see whether the cast was explicit.
        int inputTypmod = type == Types.INTERVAL ? typmod : Type.NO_TYPMOD;
        Object value = parse(analysis, text, type, inputTypmod, analysis.position(unknown));
        boolean readsClock = element.category() == TypeCategory.DATE_TIME && namesCurrentTime(text);
        Expression.Literal shareable = analysis.inputs.take(unknown);
        if (shareable != null) {
            if (!readsClock && !(element instanceof AliasType)) {
                return analysis.inputs.share(shareable, type, inputTypmod);
            }
            analysis.inputs.folded(shareable);
        }
        if (readsClock && !analysis.isDefinition) {
            return new Expr.TextCast(new Expr.Constant(Types.TEXT, Type.NO_TYPMOD, bytes), type);
        }
        if (element.category() == TypeCategory.DATE_TIME || element.category() == TypeCategory.TIMESPAN) {
            analysis.resolver.dependOnFormats();
        }
        if (element == Types.REGCLASS) {
            dependOnRelations(analysis.resolver, value);
        }
        return new Expr.Constant(type, inputTypmod, value);
    }

    private static void dependOnRelations(Resolver resolver, @Nullable Object value) {
        if (value instanceof Long oid) {
            resolver.dependOnRelation(oid.intValue());
        } else if (value instanceof ArrayValue array) {
            for (int i = 0; i < array.size(); i++) {
                dependOnRelations(resolver, array.elements().boxed(i, Types.REGCLASS));
            }
        }
    }

    private static Object parse(Analysis analysis, String text, Type type, int typmod, int position) {
        try {
            if (!(type instanceof AliasType || type.elementType() instanceof AliasType)) {
                return type.parseBoxed(text, typmod, analysis.context);
            }
            // A name in a constant needs USAGE on its schema just when one outside a constant would.
            return analysis.context
                    .access()
                    .listingSchemas(analysis.resolver::lookIn, () -> type.parseBoxed(text, typmod, analysis.context));
        } catch (DatabaseException e) {
            if (type instanceof AliasType) {
                analysis.resolver.demands.checkSchemas(analysis.context.access());
            }
            throw e.at(position);
        }
    }

    private static boolean namesCurrentTime(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return lower.contains("now")
                || lower.contains("today")
                || lower.contains("tomorrow")
                || lower.contains("yesterday");
    }
}
