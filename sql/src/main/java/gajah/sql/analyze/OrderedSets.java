package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates with WITHIN GROUP. A percentile is an ordinary aggregate over sorted input that takes its direct arguments
 * first. The rank of a hypothetical row is a count of the rows before it, which needs no sort.
 */
final class OrderedSets {
    private final Expression.FunctionCall call;
    private final int position;

    /**
     * Those of the keys, if the hypothetical row reads columns. A grouping set may make those NULL, which no filter on
     * the group's rows would see, so the rows are collected first.
     */
    private final List<TypeName> types;

    private OrderedSets(Expression.FunctionCall call, List<TypeName> types) {
        this.types = types;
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
        List<Type> common = new ArrayList<>();
        boolean readsKeys = false;
        for (int i = 0; i < call.arguments().size(); i++) {
            Expr direct = Expressions.analyze(scope, call.arguments().get(i));
            Expr key = Expressions.analyze(scope, call.orderBy().get(i).expression());
            scope.directArguments.add(scope.analysis
                    .coercion
                    .unify(List.of(key, direct), "WITHIN GROUP")
                    .getLast());
            common.add(scope.directArguments.getLast().type());
            readsKeys |= !Exprs.outerReferences(direct).isEmpty();
        }
        List<TypeName> types = readsKeys
                ? common.stream()
                        .map(type -> Parser.parseTypeName(
                                new SqlNames(scope.analysis.context, true).type(type, Type.NO_TYPMOD)))
                        .toList()
                : List.of();
        return Expressions.analyze(scope, new OrderedSets(call, types).asCounts());
    }

    private Expression asCounts() {
        Expression one = new Expression.Literal(Expression.Literal.Kind.INTEGER, "1", 0);
        return switch (call.name().name()) {
            case "rank" -> operator("+", countBefore(false, false), one);
            case "dense_rank" -> operator("+", countBefore(false, true), one);
            case "percent_rank" ->
                ratio(
                        countBefore(false, false),
                        new Expression.Extreme(true, List.of(count(null, List.of()), one), position));
            default -> ratio(operator("+", countBefore(true, false), one), operator("+", count(null, List.of()), one));
        };
    }

    private Expression countBefore(boolean orTies, boolean distinct) {
        List<Expression> keys =
                call.orderBy().stream().map(SortItem::expression).toList();
        if (types.isEmpty()) {
            return count(
                    precedes(0, orTies),
                    distinct ? List.of(new Expression.RowConstructor(keys, true, position)) : List.of());
        }
        Expression rows = new Expression.FunctionCall(
                QualifiedName.system("array_agg", position),
                List.of(typedRow(keys)),
                false,
                false,
                false,
                List.of(),
                false,
                call.filter(),
                null,
                position);
        String order = call.orderBy().stream()
                .map(item -> (isDescending(item) ? "d" : "a") + (hasNullsFirst(item) ? "f" : "l"))
                .collect(Collectors.joining());
        return Expression.FunctionCall.plain(
                QualifiedName.system("pg_rows_before", position),
                List.of(rows, typedRow(call.arguments()), text(order), text(orTies), text(distinct)));
    }

    private Expression typedRow(List<Expression> values) {
        List<Expression> fields = new ArrayList<>();
        values.forEach(value -> fields.add(new Expression.Cast(value, types.get(fields.size()), position)));
        return new Expression.RowConstructor(fields, true, position);
    }

    private static Expression text(Object value) {
        return new Expression.Literal(Expression.Literal.Kind.STRING, value.toString(), 0);
    }

    private static boolean isDescending(SortItem item) {
        return item.using() == null ? item.descending() : item.using().name().equals(">");
    }

    private static boolean hasNullsFirst(SortItem item) {
        return item.nulls() == SortItem.Nulls.DEFAULT ? isDescending(item) : item.nullsFirst();
    }

    /** Whether a row sorts before the hypothetical one, going by the keys from this index on. */
    private Expression precedes(int index, boolean orTies) {
        SortItem item = call.orderBy().get(index);
        Expression key = item.expression();
        Expression value = call.arguments().get(index);
        boolean descending = isDescending(item);
        boolean nullsFirst = hasNullsFirst(item);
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
