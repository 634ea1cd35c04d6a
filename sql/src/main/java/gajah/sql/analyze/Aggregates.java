package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.SortKey;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules that are particular to calls of aggregates. */
final class Aggregates {
    private Aggregates() {}

    static Expr analyze(Scope scope, Expression.FunctionCall call, Routine routine, List<Expr> given, Type type) {
        Analysis analysis = scope.analysis;
        checkStar(call, given);
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : given) {
            arguments.add(call.distinct() ? Orderings.groupable(analysis, argument) : argument);
        }
        List<SortKey> orderBy = new ArrayList<>();
        List<Expr> inputs = new ArrayList<>(arguments);
        for (SortItem item : call.orderBy()) {
            SortKey key = Orderings.key(
                    analysis,
                    call.withinGroup()
                            ? arguments.getLast()
                            : asArgument(Expressions.analyze(scope, item.expression()), arguments),
                    item);
            if (call.distinct() && !arguments.contains(key.expr())) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list")
                        .at(Written.start(item.expression()));
            }
            orderBy.add(key);
            inputs.add(key.expr());
        }
        Expr filter = call.filter() == null ? null : scope.condition(call.filter(), Clause.FILTER, "FILTER");
        if (filter != null) {
            inputs.add(filter);
        }
        Scope owner = owner(scope, inputs);
        for (Expr input : inputs) {
            checkInput(analysis, input, owner);
            Windows.refuseIn(
                    scope,
                    input,
                    SqlState.GROUPING_ERROR,
                    "aggregate function calls cannot contain window function calls");
        }
        owner.clause.checkAggregate(call.position());
        owner.hasAggregates = true;
        if (call.withinGroup()) {
            owner.directArguments.addAll(arguments.subList(0, arguments.size() - 1));
        }
        return new Expr.Aggregate(
                owner.id(), routine, List.copyOf(arguments), call.distinct(), List.copyOf(orderBy), filter, type);
    }

    /** A sort key stands for the argument that it was converted to. */
    private static Expr asArgument(Expr key, List<Expr> arguments) {
        for (Expr argument : arguments) {
            if (Deparser.withoutAssignmentCasts(argument).equals(key)
                    && Collation.orderAlike(argument.type(), key.type())) {
                return argument;
            }
        }
        return key;
    }

    static void checkStar(Expression.FunctionCall call, List<Expr> arguments) {
        if (arguments.isEmpty() && !call.star()) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            call.name() + "(*) must be used to call a parameterless aggregate function")
                    .at(call.position());
        }
    }

    /** The innermost query whose columns the aggregate reads; where it is written, if it reads none. */
    static Scope owner(Scope scope, List<Expr> inputs) {
        if (scope.parent == null) {
            return scope;
        }
        Set<Scope> read = new HashSet<>();
        for (Expr input : inputs) {
            for (Expr.ColumnRef column : Exprs.outerReferences(input)) {
                Range range = scope.analysis.rangeOf(column);
                if (range != null) {
                    read.add(range.scope());
                }
            }
        }
        for (Scope level = scope; level != null; level = level.parent) {
            if (read.contains(level)) {
                return level;
            }
        }
        return scope;
    }

    private static void checkInput(Analysis analysis, Expr input, Scope owner) {
        Exprs.walk(input, node -> {
            if ((node instanceof Expr.Aggregate inner && inner.owner() == owner.id())
                    || (node instanceof Expr.Grouping grouping && grouping.owner() == owner.id())) {
                throw new DatabaseException(SqlState.GROUPING_ERROR, "aggregate function calls cannot be nested")
                        .at(analysis.position(node));
            }
            return true;
        });
        Expressions.refuseSets(analysis, input, "aggregate function calls cannot contain set-returning function calls");
    }

    /** For a call of something that is not an aggregate. */
    static void refuseClauses(Expression.FunctionCall call) {
        if (!call.isPlain()) {
            String clause = call.star()
                    ? call.name() + "(*)"
                    : call.distinct()
                            ? "DISTINCT"
                            : !call.orderBy().isEmpty() ? "ORDER BY" : call.filter() != null ? "FILTER" : "OVER";
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            clause + " specified, but " + call.name() + " is not an aggregate function")
                    .at(call.position());
        }
    }
}
