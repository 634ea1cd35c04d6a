package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition on one column of a table, in a form that an index can answer. */
record Restriction(int column, Kind kind, Expr value, Expr condition) {
    enum Kind {
        EQUAL,
        NULL,
        LIST,
        ABOVE,
        AT_LEAST,
        BELOW,
        AT_MOST,
        NOT_NULL
    }

    /** Null if the condition has no such form. */
    static @Nullable Restriction of(Planning planning, int source, Expr condition) {
        Restriction found = switch (condition) {
            case Expr.Test test -> ofNullTest(source, test);
            case Expr.ArrayTest test -> ofList(source, test);
            case Expr.Or or -> ofAlternatives(source, or);
            default -> ofComparison(source, condition);
        };
        return found == null || planning.sources(found.value).contains(source) || Expressions.isVolatile(found.value)
                ? null
                : found;
    }

    /** The position of the table's column that the expression is, or else a negative number. */
    static int column(int source, Expr expr) {
        return Expressions.withoutRelabel(expr) instanceof Expr.ColumnRef column && column.source() == source
                ? column.column()
                : -1;
    }

    private static @Nullable Restriction ofNullTest(int source, Expr.Test test) {
        int column = column(source, test.operand());
        return column < 0 || test.outcome() != Expr.Test.Outcome.NULL
                ? null
                : new Restriction(
                        column, test.negated() ? Kind.NOT_NULL : Kind.NULL, Folder.nullOf(test.operand()), test);
    }

    private static @Nullable Restriction ofComparison(int source, Expr condition) {
        Compared compared = Compared.of(condition);
        if (compared == null) {
            return null;
        }
        if (column(source, compared.left()) < 0) {
            compared = compared.commuted();
        }
        int column = column(source, compared.left());
        Kind kind = switch (compared.comparison()) {
            case EQUAL -> Kind.EQUAL;
            case GREATER -> Kind.ABOVE;
            case GREATER_OR_EQUAL -> Kind.AT_LEAST;
            case LESS -> Kind.BELOW;
            case LESS_OR_EQUAL -> Kind.AT_MOST;
            case NOT_EQUAL -> null;
        };
        return column < 0 || kind == null ? null : new Restriction(column, kind, compared.right(), condition);
    }

    private static @Nullable Restriction ofList(int source, Expr.ArrayTest test) {
        Restriction each = test.all() ? null : ofComparison(source, test.test());
        return each != null
                        && each.kind == Kind.EQUAL
                        && each.value instanceof Expr.Bound bound
                        && bound.id() == test.id()
                ? new Restriction(each.column, Kind.LIST, test.array(), test)
                : null;
    }

    private static @Nullable Restriction ofAlternatives(int source, Expr.Or or) {
        Restriction first = ofComparison(source, or.operands().getFirst());
        Type arrayType = first == null ? null : first.value.type().arrayType();
        if (first == null || arrayType == null) {
            return null;
        }
        List<Expr> values = new ArrayList<>();
        for (Expr operand : or.operands()) {
            Restriction each = ofComparison(source, operand);
            if (each == null
                    || each.kind != Kind.EQUAL
                    || each.column != first.column
                    || each.value.type() != first.value.type()) {
                return null;
            }
            values.add(each.value);
        }
        return new Restriction(first.column, Kind.LIST, new Expr.ArrayOf(values, arrayType), or);
    }
}
