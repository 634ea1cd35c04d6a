package gajah.sql.plan;

import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Restates a long {@code (a, b) NOT IN ((1, 2), ...)} with a subquery of VALUES, which is hashed. It arrives as one
 * {@code a <> 1 OR b <> 2} for each row of the list.
 */
final class ExcludedRows {
    /** Fewer are tested as quickly one by one. */
    private static final int FEWEST_ROWS = 32;

    /** What the conditions from one list have in common. */
    private record Form(List<Expr> operands, List<Type> valueTypes) {}

    private ExcludedRows() {}

    /** Conditions that together mean the same. */
    static List<Expr> gather(Planning planning, List<Expr> conditions) {
        if (conditions.size() < FEWEST_ROWS) {
            return conditions;
        }
        BuiltinCalls calls = new BuiltinCalls(planning);
        List<Expr> gathered = new ArrayList<>();
        Map<Form, List<Expr.Or>> lists = new LinkedHashMap<>();
        for (Expr condition : conditions) {
            if (condition instanceof Expr.Or or && form(planning, calls, or) instanceof Form form) {
                lists.computeIfAbsent(form, key -> new ArrayList<>()).add(or);
            } else {
                gathered.add(condition);
            }
        }
        if (lists.values().stream().allMatch(rows -> rows.size() < FEWEST_ROWS)) {
            return conditions;
        }
        lists.forEach((form, rows) ->
                gathered.addAll(rows.size() < FEWEST_ROWS ? rows : List.of(notAmong(planning, calls, form, rows))));
        return gathered;
    }

    private static @Nullable Form form(Planning planning, BuiltinCalls calls, Expr.Or or) {
        Form form = new Form(new ArrayList<>(), new ArrayList<>());
        for (Expr arm : or.operands()) {
            if (!(Compared.of(arm) instanceof Compared compared) || compared.comparison() != Comparison.NOT_EQUAL) {
                return null;
            }
            List<Expr> sides = ((Expr.Call) arm).arguments();
            if (((Expr.Call) arm).routine() instanceof CollatedRoutine
                    || !Expressions.allMovable(sides)
                    || !(compared.left() instanceof Expr.ColumnRef)
                    || !planning.sources(sides.getLast()).isEmpty()
                    || !calls.canCompare(
                            sides.getFirst().type(),
                            Comparison.EQUAL,
                            sides.getLast().type())) {
                return null;
            }
            form.operands().add(sides.getFirst());
            form.valueTypes().add(sides.getLast().type());
        }
        return form;
    }

    private static Expr notAmong(Planning planning, BuiltinCalls calls, Form form, List<Expr.Or> conditions) {
        List<List<Expr>> rows = conditions.stream()
                .map(or -> Expressions.map(
                        or.operands(), arm -> ((Expr.Call) arm).arguments().getLast()))
                .toList();
        Source.ValueRows values = new Source.ValueRows(planning.newSource(), rows, form.valueTypes());
        int subquery = planning.newSource();
        List<Expr> targets = new ArrayList<>();
        List<ResultColumn> columns = new ArrayList<>();
        List<Expr> tests = new ArrayList<>();
        for (Type type : form.valueTypes()) {
            int n = targets.size();
            targets.add(new Expr.ColumnRef(values.id(), n, type, Type.NO_TYPMOD));
            columns.add(new ResultColumn("", type));
            tests.add(calls.compare(
                    form.operands().get(n), Comparison.EQUAL, new Expr.ColumnRef(subquery, n, type, Type.NO_TYPMOD)));
        }
        Source.Derived listed =
                new Source.Derived(subquery, QueryTree.Select.of(planning.newSource(), values, targets, columns));
        Expr equal = Objects.requireNonNull(Expressions.and(null, tests));
        return new Expr.Not(new Expr.Quantified(listed, equal, false, Types.BOOL), Types.BOOL);
    }
}
