package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition on one column or indexed expression of a table, in a form that an index can answer. */
record Restriction(int term, Kind kind, Expr value, Expr condition) {
    enum Kind {
        EQUAL,
        NULL,
        LIST,
        ABOVE,
        AT_LEAST,
        BELOW,
        AT_MOST,
        /**
         * The value is a pattern with a {@link Prefix}. An index narrows the search, and the condition must still be
         * tested.
         */
        PATTERN,
        NOT_NULL
    }

    /** Null if the condition has no such form. */
    static @Nullable Restriction of(Planning planning, IndexTerms terms, Expr condition) {
        Restriction found = switch (condition) {
            case Expr.Test test when test.outcome() == Expr.Test.Outcome.NULL -> ofNullTest(terms, test);
            case Expr.ArrayTest test -> ofList(terms, test);
            case Expr.Or or -> ofAlternatives(terms, or);
            default ->
                Prefix.match(condition) instanceof Prefix.Match match
                        ? ofPattern(planning, terms, match, condition)
                        : ofComparison(terms, condition);
        };
        return found == null
                        || planning.sources(found.value).contains(terms.source())
                        || Expressions.isVolatile(found.value)
                ? null
                : found;
    }

    private static @Nullable Restriction ofNullTest(IndexTerms terms, Expr.Test test) {
        int term = terms.of(test.operand());
        return term < 0
                ? null
                : new Restriction(
                        term, test.negated() ? Kind.NOT_NULL : Kind.NULL, Folder.nullOf(test.operand()), test);
    }

    private static @Nullable Restriction ofComparison(IndexTerms terms, Expr condition) {
        Compared compared = Compared.ofFilter(condition);
        if (compared == null) {
            return null;
        }
        if (terms.of(compared.left()) < 0) {
            compared = compared.commuted();
        }
        int term = terms.of(compared.left());
        Kind kind = switch (compared.comparison()) {
            case EQUAL -> Kind.EQUAL;
            case GREATER -> Kind.ABOVE;
            case GREATER_OR_EQUAL -> Kind.AT_LEAST;
            case LESS -> Kind.BELOW;
            case LESS_OR_EQUAL -> Kind.AT_MOST;
            case NOT_EQUAL -> null;
        };
        return term < 0 || kind == null ? null : new Restriction(term, kind, compared.right(), condition);
    }

    private static @Nullable Restriction ofPattern(
            Planning planning, IndexTerms terms, Prefix.Match match, Expr condition) {
        int term = terms.of(match.text());
        return term < 0 || match.likelyLength(planning) == 0
                ? null
                : new Restriction(term, Kind.PATTERN, match.pattern(), condition);
    }

    private static @Nullable Restriction ofList(IndexTerms terms, Expr.ArrayTest test) {
        Restriction each = test.all() ? null : ofComparison(terms, test.test());
        return each != null
                        && each.kind == Kind.EQUAL
                        && each.value instanceof Expr.Bound bound
                        && bound.id() == test.id()
                ? new Restriction(each.term, Kind.LIST, test.array(), test)
                : null;
    }

    private static @Nullable Restriction ofAlternatives(IndexTerms terms, Expr.Or or) {
        Restriction first = ofComparison(terms, or.operands().getFirst());
        Type arrayType = first == null ? null : first.value.type().arrayType();
        if (first == null || arrayType == null) {
            return null;
        }
        List<Expr> values = new ArrayList<>();
        for (Expr operand : or.operands()) {
            Restriction each = ofComparison(terms, operand);
            if (each == null
                    || each.kind != Kind.EQUAL
                    || each.term != first.term
                    || each.value.type() != first.value.type()) {
                return null;
            }
            values.add(each.value);
        }
        return new Restriction(first.term, Kind.LIST, new Expr.ArrayOf(values, arrayType), or);
    }
}
