package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A select's GROUP BY, aggregates and HAVING. Above them, keys and aggregates are read as new columns. */
final class Grouping {
    private final Planning planning;
    private final Map<Expr, Output> keys = new LinkedHashMap<>();
    private final Map<Expr, Output> aggregates = new LinkedHashMap<>();
    private final List<Expr> rowConditions = new ArrayList<>();
    private final List<Expr> groupConditions = new ArrayList<>();

    Grouping(Planning planning, QueryTree.Select select) {
        this.planning = planning;
        for (Expr key : select.groupBy()) {
            keys.computeIfAbsent(key, planning::output);
        }
        for (Expr aggregate : Exprs.aggregates(select)) {
            aggregates.put(aggregate, planning.output(aggregate));
        }
        for (Expr condition : Exprs.conjuncts(select.having())) {
            if (!keys.isEmpty()
                    && Expressions.isMovable(condition)
                    && !Exprs.contains(condition, node -> node instanceof Expr.Aggregate)) {
                rowConditions.add(condition);
            } else {
                groupConditions.add(rewrite(condition));
            }
        }
    }

    /** The parts of HAVING that can be tested before grouping. */
    List<Expr> rowConditions() {
        return rowConditions;
    }

    /** The expression in terms of the groups' columns. */
    Expr rewrite(Expr expr) {
        return rewrite(expr, false);
    }

    private Expr rewrite(Expr expr, boolean inSubquery) {
        Output output = expr instanceof Expr.Aggregate ? aggregates.get(expr) : keys.get(expr);
        // In a subquery, a call such as random() is its own even if a key looks the same.
        if (output != null
                && (!inSubquery
                        || expr instanceof Expr.Aggregate
                        || !planning.sources(expr).isEmpty())) {
            return output.column();
        }
        if (expr instanceof Expr.Quantified quantified) {
            return new Expr.Quantified(
                    (Source.Derived) Exprs.mapExpressions(quantified.rows(), child -> rewrite(child, true)),
                    rewrite(quantified.test(), inSubquery),
                    quantified.all(),
                    quantified.type());
        }
        return Exprs.mapChildren(expr, child -> rewrite(child, inSubquery || expr instanceof Expr.Subquery));
    }

    Node plan(Node rows, UnaryOperator<Expr> resolve) {
        List<Expr> values = Expressions.map(List.copyOf(keys.keySet()), resolve);
        Node input = SetCalls.lift(planning, rows, List.of(values));
        List<Output> calls = new ArrayList<>();
        boolean hashed = !values.isEmpty() && planning.allows(Method.HASH_AGGREGATE);
        for (Output output : aggregates.values()) {
            Expr.Aggregate call = (Expr.Aggregate) resolve.apply(output.value());
            calls.add(new Output(output.column(), call));
            hashed &= !call.distinct() && call.orderBy().isEmpty();
        }
        double groups = planning.selectivity.groups(values, input);
        if (!hashed && !values.isEmpty()) {
            KeyColumns computed = new KeyColumns(planning);
            values.replaceAll(computed::columnFor);
            input = Costs.sort(computed.project(input), KeyColumns.ascending(values), Double.MAX_VALUE);
        }
        List<Output> outputs = new ArrayList<>();
        for (Output key : keys.values()) {
            outputs.add(new Output(key.column(), values.get(outputs.size())));
        }
        List<Expr> having = Expressions.map(groupConditions, resolve);
        return Costs.filter(
                Costs.aggregate(input, hashed, outputs, calls, groups),
                having,
                planning.selectivity.of(having, source -> true));
    }
}
