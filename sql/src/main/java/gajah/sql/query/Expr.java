package gajah.sql.query;

import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An expression with its names and types resolved. Equal expressions compute the same value. */
public sealed interface Expr {
    Type type();

    default int typmod() {
        return Type.NO_TYPMOD;
    }

    /** The value is boxed as by {@code Values.boxed}. */
    record Constant(Type type, int typmod, @Nullable Object value) implements Expr {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant that
                    && type.equals(that.type)
                    && typmod == that.typmod
                    && Objects.deepEquals(value, that.value);
        }

        @Override
        public int hashCode() {
            return 31 * type.oid() + (value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value));
        }
    }

    /** A slot of the statement's parameters: $1 is 0. Also a PL/pgSQL variable, or a literal of a shared plan. */
    record Parameter(int index, Type type, int typmod) implements Expr {}

    /**
     * A column of a FROM item. Sources are numbered across the whole statement, so an outer reference needs no
     * level. Columns count from 0; system columns are negative.
     */
    record ColumnRef(int source, int column, Type type, int typmod) implements Expr {}

    /** A function, operator or cast; one that returns a set only where the planner lifts it out. */
    record Call(Routine routine, List<Expr> arguments, Type type, int typmod, Form form) implements Expr {
        /** How the user wrote it. */
        public enum Form {
            FUNCTION,
            /** A function in a syntax of its own, such as EXTRACT. */
            SPELLED,
            OPERATOR,
            EXPLICIT_CAST,
            IMPLICIT_CAST,
            /** CURRENT_DATE and its kin. */
            KEYWORD,
            ROW,
            /** The row of a FROM item, built from its columns. */
            WHOLE_ROW,
            FIELD,
            /** See {@link Barrier}. */
            BARRIER,
            SUBSCRIPT;

            private Form meaning() {
                return this == SPELLED ? FUNCTION : this;
            }
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call call
                    && routine.equals(call.routine)
                    && type.equals(call.type)
                    && typmod == call.typmod
                    && form.meaning() == call.form.meaning()
                    && arguments.equals(call.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * routine.hashCode() + arguments.hashCode();
        }
    }

    /** The same value under another type. */
    record Relabel(Expr operand, Type type, int typmod) implements Expr {}

    /** A cast through text output and input. */
    record TextCast(Expr operand, Type type) implements Expr {}

    record And(List<Expr> operands, Type type) implements Expr {}

    record Or(List<Expr> operands, Type type) implements Expr {}

    record Not(Expr operand, Type type) implements Expr {}

    /** IS [NOT] NULL, TRUE or FALSE. */
    record Test(Expr operand, Outcome outcome, boolean negated, Type type) implements Expr {
        public enum Outcome {
            NULL,
            TRUE,
            FALSE
        }
    }

    record Case(List<When> branches, Expr otherwise, Type type, int typmod) implements Expr {
        public record When(Expr condition, Expr result) {}
    }

    record Coalesce(List<Expr> operands, Type type, int typmod) implements Expr {}

    /** GREATEST or LEAST. */
    record Extreme(boolean greatest, List<Expr> operands, Type type) implements Expr {}

    /**
     * Computes a value once for the {@link Bound} nodes of the same id in the body. Simple CASE, NULLIF and IS
     * DISTINCT FROM are written with it.
     */
    record Let(int id, Expr value, Expr body, Origin origin) implements Expr {
        /** What the user wrote, so that it can be printed. */
        public enum Origin {
            SIMPLE_CASE,
            NULLIF,
            IS_DISTINCT,
            OTHER
        }

        public Let(int id, Expr value, Expr body) {
            this(id, value, body, Origin.OTHER);
        }

        @Override
        public Type type() {
            return body.type();
        }

        @Override
        public int typmod() {
            return body.typmod();
        }
    }

    record Bound(int id, Type type, int typmod) implements Expr {}

    /** ARRAY[...], and the gathered arguments of a variadic call. */
    record ArrayOf(List<Expr> elements, Type type) implements Expr {}

    /** Computes {@code conversion} for each element, which it reads as the {@link Bound} of this id. */
    record ArrayMap(int id, Expr array, Expr conversion, Type type, int typmod) implements Expr {}

    /** ANY or ALL, and IN lists: {@code test} reads each element as the {@link Bound} of this id. */
    record ArrayTest(int id, Expr array, Expr test, boolean all, Type type) implements Expr {}

    /**
     * An aggregate call.
     *
     * @param owner the id of the select that computes it; inside a subquery that may be an outer one
     */
    record Aggregate(
            int owner,
            Routine routine,
            List<Expr> arguments,
            boolean distinct,
            List<SortKey> orderBy,
            @Nullable Expr filter,
            Type type)
            implements Expr {}

    /** A window function, or an aggregate over a window. It belongs to the select that it is written in. */
    record WindowCall(
            Routine routine, List<Expr> arguments, @Nullable Expr filter, Window window, Type type) implements Expr {}

    /** GROUPING: a bit for each argument, the last one lowest, set where the row's grouping set leaves it out. */
    record Grouping(int owner, List<Expr> arguments, Type type) implements Expr {}

    /** A scalar or ARRAY subquery has exactly one column. */
    record Subquery(Kind kind, QueryTree.Select query, Type type, int typmod) implements Expr {
        public enum Kind {
            SCALAR,
            EXISTS,
            ARRAY
        }
    }

    /** IN, ANY or ALL over a subquery, whose columns {@code test} reads as those of the source {@code rows}. */
    record Quantified(Source.Derived rows, Expr test, boolean all, Type type) implements Expr {}
}
