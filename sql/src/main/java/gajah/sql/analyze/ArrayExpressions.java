package gajah.sql.analyze;

import gajah.sql.function.ArraySubscripts;
import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Array constructors, subscripts, and ANY or ALL over an array. */
final class ArrayExpressions {
    private ArrayExpressions() {}

    /** The target is the array type of a cast around the constructor, which then applies to each element. */
    static Expr constructor(Scope scope, Expression.ArrayConstructor constructor, @Nullable SizedType target) {
        Analysis analysis = scope.analysis;
        analysis.enter();
        List<Expr> elements = new ArrayList<>();
        boolean nested = false;
        for (Expression element : constructor.elements()) {
            elements.add(
                    element instanceof Expression.ArrayConstructor inner
                            ? analysis.written(constructor(scope, inner, target), inner)
                            : Expressions.analyze(scope, element));
            nested |= elements.getLast().type().isPlainArray();
        }
        analysis.leave();
        if (target != null) {
            Type type = nested
                    ? target.type()
                    : Objects.requireNonNull(target.type().elementType());
            elements.replaceAll(element -> analysis.coercion.convert(
                    element, type, Type.NO_TYPMOD, Conversion.EXPLICIT, analysis.position(element)));
            return new Expr.ArrayOf(List.copyOf(elements), target.type());
        }
        if (elements.isEmpty()) {
            throw new DatabaseException(SqlState.INDETERMINATE_DATATYPE, "cannot determine type of empty array")
                    .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
                    .at(constructor.position());
        }
        List<Expr> unified = analysis.coercion.unify(elements, "ARRAY");
        Type type = unified.getFirst().type();
        return new Expr.ArrayOf(unified, nested ? type : Types.arrayOf(type));
    }

    static Expr subscript(Scope scope, Expression.Subscript subscript) {
        Expr array = Coercion.toBase(Expressions.analyze(scope, subscript.value()));
        if (array.type() == Types.JSONB) {
            List<Expr> path = JsonbSubscripts.indexes(scope, subscript.indexes(), Written.start(subscript));
            return subscripted(scope.analysis, array, path, false);
        }

        if (array.type() == Types.HSTORE) {
            return subscripted(scope.analysis, array, key(scope, subscript.indexes(), Written.start(subscript)), false);
        }
        elementType(array.type(), Written.start(subscript));
        return subscripted(scope.analysis, array, indexes(scope, subscript.indexes()), isSlice(subscript.indexes()));
    }

    static Expr subscripted(Analysis analysis, Expr array, List<Expr> indexes, boolean slice) {
        List<Expr> arguments = new ArrayList<>(indexes);
        arguments.addFirst(array);
        boolean jsonb = array.type() == Types.JSONB;
        if (array.type() == Types.HSTORE) {
            return Calls.builtin(
                    analysis, "hstore_subscript", arguments, Types.TEXT, Type.NO_TYPMOD, Expr.Call.Form.SUBSCRIPT);
        }
        if (array.type() == Types.POINT || array.type() == Types.NAME) {
            if (slice) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "slices of fixed-length arrays not implemented");
            }
            Type element = elementType(array.type(), 0);
            return indexes.size() > 1
                    ? Literals.nullOf(element)
                    : Calls.builtin(
                            analysis,
                            array.type().name() + "_subscript",
                            arguments,
                            element,
                            Type.NO_TYPMOD,
                            Expr.Call.Form.SUBSCRIPT);
        }
        return Calls.builtin(
                analysis,
                jsonb ? "jsonb_subscript" : slice ? "array_slice" : "array_subscript",
                arguments,
                slice || jsonb ? array.type() : elementType(array.type(), 0),
                array.typmod(),
                Expr.Call.Form.SUBSCRIPT);
    }

    /** The one subscript of an hstore. */
    static List<Expr> key(Scope scope, List<Indirection.Index> indexes, int position) {
        if (indexes.size() != 1 || isSlice(indexes)) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "hstore allows only one subscript")
                    .at(position);
        }
        Expr key = Expressions.analyze(
                scope, Objects.requireNonNull(indexes.getFirst().upper()));
        return List.of(scope.analysis.coercion.require(key, Types.TEXT, "an hstore subscript"));
    }

    static Type elementType(Type array, int position) {
        Type element = array == Types.POINT ? Types.FLOAT8 : array == Types.NAME ? Types.CHAR : array.elementType();
        if (element == null) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "cannot subscript type " + array + " because it does not support subscripting")
                    .at(position);
        }
        return element;
    }

    static boolean isSlice(List<Indirection.Index> indexes) {
        for (Indirection.Index index : indexes) {
            if (index.slice()) {
                return true;
            }
        }
        return false;
    }

    /** One integer for each dimension; if any is a slice, two for each, with the extreme values for those left out. */
    static List<Expr> indexes(Scope scope, List<Indirection.Index> indexes) {
        ArrayValue.checkDimensions(indexes.size());
        boolean slice = isSlice(indexes);
        List<Expr> values = new ArrayList<>();
        for (Indirection.Index index : indexes) {
            if (slice) {
                values.add(index(scope, index.lower(), index.slice() ? Integer.MIN_VALUE : 1));
            }
            values.add(index(scope, index.upper(), Integer.MAX_VALUE));
        }
        return values;
    }

    private static Expr index(Scope scope, @Nullable Expression index, int omitted) {
        if (index == null) {
            return omitted == 1
                    ? Literals.int4(1)
                    : new Expr.Constant(ArraySubscripts.OMITTED, Type.NO_TYPMOD, (long) omitted);
        }
        Expr value = scope.analysis.coercion.attempt(
                Expressions.analyze(scope, index), Types.INT4, Type.NO_TYPMOD, Conversion.ASSIGNMENT);
        if (value == null) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "array subscript must have type integer")
                    .at(Written.start(index));
        }
        return value;
    }

    static Expr quantified(Scope scope, Expression.QuantifiedArray quantified) {
        Analysis analysis = scope.analysis;
        Expr left = Expressions.analyze(scope, quantified.left());
        Expr array = Coercion.toBase(Expressions.analyze(scope, quantified.array()));
        Type element =
                array.type() == Types.UNKNOWN ? Types.UNKNOWN : array.type().elementType();
        if (element == null) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side")
                    .at(quantified.position());
        }
        Operators operator = Operators.resolve(analysis, quantified.operator(), List.of(left.type(), element));
        if (operator.resultType() != Types.BOOL) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires operator to yield boolean")
                    .at(quantified.position());
        }
        Type wanted = operator.operandTypes().getLast();
        Expr converted = wanted == Types.RECORD && element != Types.UNKNOWN
                ? array
                : analysis.coercion.implicit(array, Types.arrayOf(wanted));
        return test(scope, operator, left, converted, quantified.all());
    }

    /** An IN list whose values all convert to the common type. */
    static Expr amongValues(Scope scope, QualifiedName name, Expr left, List<Expr> values, Type common, boolean all) {
        Coercion coercion = scope.analysis.coercion;
        Operators operator = Operators.resolve(scope.analysis, name, List.of(left.type(), common));
        Type element = operator.operandTypes().getLast();
        List<Expr> elements = new ArrayList<>();
        for (Expr value : values) {
            elements.add(coercion.implicit(coercion.implicit(value, common), element));
        }
        return test(scope, operator, left, new Expr.ArrayOf(List.copyOf(elements), Types.arrayOf(element)), all);
    }

    private static Expr test(Scope scope, Operators operator, Expr left, Expr array, boolean all) {
        Analysis analysis = scope.analysis;
        Expr value = analysis.coercion.implicit(left, operator.operandTypes().getFirst());
        // A column stays in sight for the planner. Anything costlier is computed once, not for each element.
        Expr.Bound once = isLeaf(value) ? null : Predicates.bound(analysis, value);
        Expr.Bound element =
                new Expr.Bound(analysis.newId(), operator.operandTypes().getLast(), Type.NO_TYPMOD);
        Expr comparison = operator.call(analysis, List.of(once == null ? value : once, element));
        Expr test = new Expr.ArrayTest(element.id(), array, comparison, all, Types.BOOL);
        return scope.binder(once == null ? test : new Expr.Let(once.id(), value, test));
    }

    private static boolean isLeaf(Expr expr) {
        return expr instanceof Expr.Relabel relabel
                ? isLeaf(relabel.operand())
                : expr instanceof Expr.ColumnRef || expr instanceof Expr.Constant || expr instanceof Expr.Parameter;
    }
}
