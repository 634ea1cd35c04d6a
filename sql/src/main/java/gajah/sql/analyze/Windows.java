package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.query.Window;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.WindowDefinition;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One select's named windows, and the calls that have an OVER clause. */
final class Windows {
    private final Scope scope;
    private final Map<String, WindowDefinition> definitions = new HashMap<>();
    private final Map<String, Window> named = new HashMap<>();
    private boolean called;

    Windows(Scope scope) {
        this.scope = scope;
    }

    boolean areCalled() {
        return called;
    }

    /** An entry of the WINDOW clause, which may build on those before it. */
    void declare(WindowDefinition definition) {
        String name = Objects.requireNonNull(definition.name());
        if (named.containsKey(name)) {
            throw new DatabaseException(SqlState.WINDOWING_ERROR, "window \"" + name + "\" is already defined")
                    .at(definition.position());
        }
        Window window = analyze(definition);
        named.put(name, window);
        scope.analysis.origins.addWindow(scope.id(), name, window);
        definitions.put(name, definition);
    }

    Expr call(Expression.FunctionCall call, WindowDefinition over, Routine routine, List<Expr> arguments, Type type) {
        checkForm(call, routine, arguments);
        Expr filter = call.filter() == null ? null : scope.condition(call.filter(), Clause.FILTER, "FILTER");
        for (Expr argument : arguments) {
            refuseIn(scope, argument, SqlState.WINDOWING_ERROR, "window function calls cannot be nested");
            Expressions.refuseSets(
                    scope.analysis, argument, "window function calls cannot contain set-returning function calls");
        }
        scope.clause.checkWindow(call.position());
        called = true;
        return new Expr.WindowCall(
                routine, arguments, filter, over.name() == null ? analyze(over) : find(over.name(), over), type);
    }

    private static void checkForm(Expression.FunctionCall call, Routine routine, List<Expr> arguments) {
        boolean aggregate = routine.kind() == Routine.Kind.AGGREGATE;
        if (!aggregate && routine.kind() != Routine.Kind.WINDOW) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "OVER specified, but " + call.name()
                                    + " is not a window function nor an aggregate function")
                    .at(call.position());
        }
        if (aggregate) {
            Aggregates.checkStar(call, arguments);
        }
        String refused = call.distinct()
                ? "DISTINCT is not implemented for window functions"
                : !call.orderBy().isEmpty()
                        ? "aggregate ORDER BY is not implemented for window functions"
                        : !aggregate && call.filter() != null
                                ? "FILTER is not implemented for non-aggregate window functions"
                                : null;
        if (refused != null) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, refused).at(call.position());
        }
    }

    /** Fails if the expression calls a window function. */
    static void refuseIn(Scope scope, Expr expr, SqlState state, String message) {
        if (scope.windows().called) {
            for (Expr call : Exprs.windowCalls(List.of(expr))) {
                throw new DatabaseException(state, message).at(scope.analysis.position(call));
            }
        }
    }

    private Window find(String name, WindowDefinition reference) {
        Window window = named.get(name);
        if (window == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "window \"" + name + "\" does not exist")
                    .at(reference.position());
        }
        return window;
    }

    private Window analyze(WindowDefinition definition) {
        Window base = definition.base() == null ? null : inherit(definition.base(), definition);
        List<SortKey> orderBy = new ArrayList<>(base == null ? List.of() : base.orderBy());
        for (SortItem item : definition.orderBy()) {
            orderBy.add(Orderings.key(scope.analysis, scope.expression(item.expression(), Clause.WINDOW), item));
        }
        List<Expr> partitionBy = new ArrayList<>(base == null ? List.of() : base.partitionBy());
        for (Expression item : definition.partitionBy()) {
            partitionBy.add(Orderings.groupable(scope.analysis, scope.expression(item, Clause.WINDOW)));
        }
        WindowDefinition.Frame frame = definition.frame();
        if (frame == null) {
            return Window.of(List.copyOf(partitionBy), List.copyOf(orderBy));
        }
        boolean hasOffset = frame.start().offset() != null || frame.end().offset() != null;
        if (frame.unit() == WindowDefinition.Unit.RANGE && hasOffset && orderBy.size() != 1) {
            throw new DatabaseException(
                            SqlState.WINDOWING_ERROR,
                            "RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column")
                    .at(definition.position());
        }
        if (frame.unit() == WindowDefinition.Unit.GROUPS && orderBy.isEmpty()) {
            throw new DatabaseException(SqlState.WINDOWING_ERROR, "GROUPS mode requires an ORDER BY clause")
                    .at(definition.position());
        }
        return new Window(
                List.copyOf(partitionBy),
                List.copyOf(orderBy),
                Window.Unit.valueOf(frame.unit().name()),
                bound(frame, frame.start(), orderBy),
                bound(frame, frame.end(), orderBy),
                Window.Exclusion.valueOf(frame.exclusion().name()));
    }

    private Window inherit(String name, WindowDefinition definition) {
        Window base = find(name, definition);
        String quoted = "window \"" + name + "\"";
        String fault = !definition.partitionBy().isEmpty()
                ? "cannot override PARTITION BY clause of " + quoted
                : !definition.orderBy().isEmpty() && !base.orderBy().isEmpty()
                        ? "cannot override ORDER BY clause of " + quoted
                        : Objects.requireNonNull(definitions.get(name)).frame() != null
                                ? "cannot copy " + quoted + " because it has a frame clause"
                                : null;
        if (fault != null) {
            throw new DatabaseException(SqlState.WINDOWING_ERROR, fault).at(definition.position());
        }
        return base;
    }

    private Window.Bound bound(WindowDefinition.Frame frame, WindowDefinition.Bound bound, List<SortKey> orderBy) {
        Window.Side side = Window.Side.valueOf(bound.kind().name());
        Expression written = bound.offset();
        if (written == null) {
            return new Window.Bound(side, null);
        }
        Expr value = scope.expression(written, Clause.FRAME);
        String unit = frame.unit().name();
        Expr offset = frame.unit() == WindowDefinition.Unit.RANGE
                ? distance(orderBy.getFirst().expr().type(), value, Written.start(written))
                : scope.analysis.coercion.require(value, Types.INT8, unit);
        scope.refuseColumns(offset, unit);
        return new Window.Bound(side, offset);
    }

    private Expr distance(Type key, Expr value, int position) {
        Type base = key.baseType();
        Type type = base == Types.INT2 || base == Types.INT4 || base == Types.INT8
                ? Types.INT8
                : base == Types.FLOAT4 || base == Types.FLOAT8
                        ? Types.FLOAT8
                        : base == Types.NUMERIC
                                ? Types.NUMERIC
                                : base.category() == TypeCategory.DATE_TIME || base.category() == TypeCategory.TIMESPAN
                                        ? Types.INTERVAL
                                        : null;
        Expr converted =
                type == null ? null : scope.analysis.coercion.attempt(value, type, Type.NO_TYPMOD, Conversion.IMPLICIT);
        if (converted == null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "RANGE with offset PRECEDING/FOLLOWING is not supported for column type " + key
                                    + (type == null ? "" : " and offset type " + value.type()))
                    .at(position);
        }
        return converted;
    }
}
