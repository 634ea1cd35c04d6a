package gajah.sql.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as the user wrote it. LIKE, ILIKE and SIMILAR TO arrive as their operators, and special syntax such as
 * EXTRACT, TRIM, AT TIME ZONE and OVERLAPS as calls of pg_catalog functions.
 */
public sealed interface Expression {
    /** Where errors about this node point: for an operator, the operator itself. */
    int position();

    /**
     * A constant. A number's text is decimal with no underscores, and starts with a minus when one was folded into it;
     * the position is that of the digits even so. A bit string's text starts with b or x, a boolean's is true or
     * false, and that of NULL is empty.
     */
    record Literal(Literal.Kind kind, String text, int position) implements Expression {
        public enum Kind {
            INTEGER,
            BIGINT,
            NUMERIC,
            STRING,
            BIT_STRING,
            BOOLEAN,
            NULL
        }

        public boolean isNumber() {
            return kind == Literal.Kind.INTEGER || kind == Literal.Kind.BIGINT || kind == Literal.Kind.NUMERIC;
        }

        /** Whether this is a number with a folded minus, which the statement's shape lists without it. */
        public boolean isNegated() {
            return isNumber() && text.charAt(0) == '-';
        }
    }

    record Parameter(int number, int position) implements Expression {}

    /** One or more names joined by dots. */
    record ColumnReference(List<String> names, int position) implements Expression {}

    /** {@code *} when the qualifier is empty, or else {@code t.*}. */
    record Star(List<String> qualifier, int position) implements Expression {}

    /** {@code (value).field}, or {@code (value).*} when the field is null. */
    record FieldSelection(Expression value, @Nullable String field, int position) implements Expression {}

    /** A run of adjacent subscripts. */
    record Subscript(Expression value, List<Indirection.Index> indexes, int position) implements Expression {}

    /** A prefix operator when left is null. {@code !=} is spelled {@code <>}. */
    record Operator(QualifiedName operator, @Nullable Expression left, Expression right, int position)
            implements Expression {}

    record And(List<Expression> operands, int position) implements Expression {}

    record Or(List<Expression> operands, int position) implements Expression {}

    record Not(Expression operand, int position) implements Expression {}

    record IsNull(Expression operand, boolean negated, int position) implements Expression {}

    /** IS [NOT] TRUE, FALSE or UNKNOWN. */
    record IsTruth(Expression operand, Truth truth, boolean negated, int position) implements Expression {
        public enum Truth {
            TRUE,
            FALSE,
            UNKNOWN
        }
    }

    /** IS DISTINCT FROM, or IS NOT DISTINCT FROM when negated. */
    record IsDistinct(Expression left, Expression right, boolean negated, int position) implements Expression {}

    record Between(
            Expression operand, Expression low, Expression high, boolean negated, boolean symmetric, int position)
            implements Expression {}

    record InList(Expression operand, List<Expression> values, boolean negated, int position) implements Expression {}

    /** {@code left op ANY (array)}, or ALL. */
    record QuantifiedArray(Expression left, QualifiedName operator, boolean all, Expression array, int position)
            implements Expression {}

    /** {@code left op ANY (query)}, or ALL. IN is {@code = ANY}, and NOT IN is a {@link Not} around that. */
    record QuantifiedSubquery(Expression left, QualifiedName operator, boolean all, Query query, int position)
            implements Expression {}

    record Subquery(Subquery.Kind kind, Query query, String tokens, int position) implements Expression {
        /** For one that the user did not write. */
        public Subquery(Subquery.Kind kind, Query query, int position) {
            this(kind, query, "", position);
        }

        public enum Kind {
            SCALAR,
            EXISTS,
            ARRAY
        }
    }

    /** CAST, {@code ::} or a typed literal such as {@code date '2026-01-01'}. */
    record Cast(Expression operand, TypeName type, int position) implements Expression {}

    record Collate(Expression operand, QualifiedName collation, int position) implements Expression {}

    /**
     * A call of a function, an aggregate or a window function.
     *
     * @param star whether it is {@code f(*)}
     * @param variadic whether the last argument is marked VARIADIC
     * @param withinGroup whether orderBy comes from WITHIN GROUP
     */
    record FunctionCall(
            QualifiedName name,
            List<Expression> arguments,
            boolean star,
            boolean distinct,
            boolean variadic,
            List<SortItem> orderBy,
            boolean withinGroup,
            @Nullable Expression filter,
            @Nullable WindowDefinition over,
            int position,
            boolean spelled)
            implements Expression {
        public FunctionCall(
                QualifiedName name,
                List<Expression> arguments,
                boolean star,
                boolean distinct,
                boolean variadic,
                List<SortItem> orderBy,
                boolean withinGroup,
                @Nullable Expression filter,
                @Nullable WindowDefinition over,
                int position) {
            this(name, arguments, star, distinct, variadic, orderBy, withinGroup, filter, over, position, false);
        }

        /** A built-in function that was written with keywords, as in {@code trim(both from x)}. */
        public static FunctionCall spelled(String name, int position, List<Expression> arguments) {
            return new FunctionCall(
                    QualifiedName.system(name, position),
                    arguments,
                    false,
                    false,
                    false,
                    List.of(),
                    false,
                    null,
                    null,
                    position,
                    true);
        }

        public static FunctionCall plain(QualifiedName name, List<Expression> arguments) {
            return new FunctionCall(
                    name, arguments, false, false, false, List.of(), false, null, null, name.position());
        }

        /** Whether the call has none of the clauses that only aggregates and window functions take. */
        public boolean isPlain() {
            return !star && !distinct && orderBy.isEmpty() && filter == null && over == null;
        }
    }

    /** {@code name => value}, only among a call's arguments. */
    record NamedArgument(String name, Expression value, int position) implements Expression {}

    record Case(
            @Nullable Expression operand,
            List<When> whens,
            @Nullable Expression otherwise,
            int position) implements Expression {
        public record When(Expression condition, Expression result, int position) {}
    }

    record Coalesce(List<Expression> operands, int position) implements Expression {}

    record NullIf(Expression left, Expression right, int position) implements Expression {}

    /** GREATEST or LEAST. */
    record Extreme(boolean greatest, List<Expression> operands, int position) implements Expression {}

    /** CURRENT_DATE and its kin; the precision is -1 when left out. */
    record ValueFunction(ValueFunction.Kind kind, int precision, int position) implements Expression {
        public enum Kind {
            CURRENT_DATE,
            CURRENT_TIME,
            CURRENT_TIMESTAMP,
            LOCALTIME,
            LOCALTIMESTAMP,
            CURRENT_ROLE,
            CURRENT_USER,
            SESSION_USER,
            USER,
            CURRENT_CATALOG,
            CURRENT_SCHEMA
        }
    }

    /** {@code ARRAY[...]}; nested brackets are nested constructors. */
    record ArrayConstructor(List<Expression> elements, int position) implements Expression {}

    /** {@code ROW(a, b)} when explicit, or else {@code (a, b)}. */
    record RowConstructor(List<Expression> fields, boolean explicit, int position) implements Expression {}

    /** The GROUPING function. */
    record Grouping(List<Expression> operands, int position) implements Expression {}

    /** Only in GROUP BY. A member of several columns is a row constructor that is not explicit. */
    record GroupingSet(GroupingSet.Kind kind, List<Expression> members, int position) implements Expression {
        public enum Kind {
            EMPTY,
            ROLLUP,
            CUBE,
            SETS
        }
    }

    /** The word DEFAULT. It parses anywhere, and the analyzer says where it is allowed. */
    record Default(int position) implements Expression {}
}
