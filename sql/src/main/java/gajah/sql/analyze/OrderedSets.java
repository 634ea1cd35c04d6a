package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates with WITHIN GROUP. A percentile is an ordinary aggregate over sorted input that takes its direct arguments
 * first. The rank of a hypothetical row is a count of the rows before it, which needs no sort.
 */
final class OrderedSets {
    private final Expression.FunctionCall call;
    private final int position;

    private OrderedSets(Expression.FunctionCall call) {
        this.call = call;
        position = call.position();
    }

    static boolean isOrderedSet(Routine routine) {
        return routine instanceof BuiltinRoutine
                && (routine.name().startsWith("percentile_") || routine.name().equals("mode"));
    }

    static boolean isHypothetical(Analysis analysis, Expression.FunctionCall call) {
        return call.withinGroup()
                && analysis.resolver.allowsBuiltin(call.name())
                && List.of("rank", "dense_rank", "percent_rank", "cume_dist")
                        .contains(call.name().name());
    }

    static void refuseOver(Expression.FunctionCall call) {
        if (call.over() != null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "OVER is not supported for ordered-set aggregate " + call.name())
                    .at(call.position());
        }
    }

    static Expr hypothetical(Scope scope, Expression.FunctionCall call) {
        refuseOver(call);
        if (call.arguments().size() != call.orderBy().size()) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_FUNCTION,
                            "function " + call.name() + " needs as many direct arguments as ordering columns")
                    .at(call.position());
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr direct = Expressions.analyze(scope, call.arguments().get(i));
            Expr key = Expressions.analyze(scope, call.orderBy().get(i).expression());
            scope.directArguments.add(scope.analysis
                    .coercion
                    .unify(List.of(key, direct), "WITHIN GROUP")
                    .getLast());
        }
        return Expressions.analyze(scope, new OrderedSets(call).asCounts());
    }

    private Expression asCounts() {
        Expression one = new Expression.Literal(Expression.Literal.Kind.INTEGER, "1", 0);
        return switch (call.name().name()) {
            case "rank" -> operator("+", count(precedes(0, false), List.of()), one);
            case "dense_rank" -> {
                List<Expression> keys = new ArrayList<>();
                for (SortItem item : call.orderBy()) {
                    keys.add(item.expression());
                }
                yield operator(
                        "+",
                        count(precedes(0, false), List.of(new Expression.RowConstructor(keys, true, position))),
                        one);
            }
            case "percent_rank" ->
                ratio(
                        count(precedes(0, false), List.of()),
                        new Expression.Extreme(true, List.of(count(null, List.of()), one), position));
            default ->
                ratio(
                        operator("+", count(precedes(0, true), List.of()), one),
                        operator("+", count(null, List.of()), one));
        };
    }

    /** Whether a row sorts before the hypothetical one, going by the keys from this index on. */
    private Expression precedes(int index, boolean orTies) {
        SortItem item = call.orderBy().get(index);
        Expression key = item.expression();
        Expression value = call.arguments().get(index);
        boolean descending =
                item.using() == null ? item.descending() : item.using().name().equals(">");
        boolean nullsFirst = item.nulls() == SortItem.Nulls.DEFAULT ? descending : item.nullsFirst();
        List<Expression> cases = new ArrayList<>();
        cases.add(operator(descending ? ">" : "<", key, value));
        cases.add(and(
                new Expression.IsNull(key, !nullsFirst, position), new Expression.IsNull(value, nullsFirst, position)));
        Expression tie = new Expression.IsDistinct(key, value, true, position);
        if (index + 1 < call.orderBy().size()) {
            cases.add(and(tie, precedes(index + 1, orTies)));
        } else if (orTies) {
            cases.add(tie);
        }
        return new Expression.Or(cases, position);
    }

    private Expression count(@Nullable Expression condition, List<Expression> distinct) {
        Expression written = call.filter();
        Expression filter = condition == null ? written : written == null ? condition : and(written, condition);
        return new Expression.FunctionCall(
                QualifiedName.system("count", position),
                distinct,
                distinct.isEmpty(),
                !distinct.isEmpty(),
                false,
                List.of(),
                false,
                filter,
                null,
                position);
    }

    private Expression ratio(Expression dividend, Expression divisor) {
        return operator("/", new Expression.Cast(dividend, TypeName.system("float8", position), position), divisor);
    }

    private Expression operator(String symbol, Expression left, Expression right) {
        return new Expression.Operator(QualifiedName.system(symbol, position), left, right, position);
    }

    private Expression and(Expression left, Expression right) {
        return new Expression.And(List.of(left, right), position);
    }
}
