package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Operators, and the conditions that are made of them: BETWEEN, IN, IS DISTINCT FROM and comparisons of rows. */
final class Predicates {
    private Predicates() {}

    static Expr not(Expr condition) {
        return new Expr.Not(condition, Types.BOOL);
    }

    static Expr and(List<Expr> conditions) {
        return conditions.isEmpty()
                ? Literals.bool(true)
                : conditions.size() == 1 ? conditions.getFirst() : new Expr.And(List.copyOf(conditions), Types.BOOL);
    }

    private static Expr or(List<Expr> conditions) {
        return conditions.isEmpty()
                ? Literals.bool(false)
                : conditions.size() == 1 ? conditions.getFirst() : new Expr.Or(List.copyOf(conditions), Types.BOOL);
    }

    private static Expr nullTest(Expr value, boolean negated) {
        return new Expr.Test(value, Expr.Test.Outcome.NULL, negated, Types.BOOL);
    }

    static Expr operator(Scope scope, Expression.Operator operator) {
        Expression left = operator.left();
        if (left == null) {
            return Operators.apply(
                    scope.analysis, operator.operator(), List.of(Expressions.analyze(scope, operator.right())));
        }
        if (left instanceof Expression.RowConstructor row) {
            if (operator.right() instanceof Expression.RowConstructor other) {
                return compareRows(
                        scope.analysis,
                        operator.operator(),
                        Composites.fields(scope, row),
                        Composites.fields(scope, other));
            }
            if (operator.right() instanceof Expression.Subquery subquery
                    && subquery.kind() == Expression.Subquery.Kind.SCALAR) {
                return Subqueries.compareRow(scope, operator.operator(), Composites.fields(scope, row), subquery);
            }
        }
        Expr first = Expressions.analyze(scope, left);
        Expr second = Expressions.analyze(scope, operator.right());
        return Operators.apply(
                scope.analysis,
                operator.operator(),
                List.of(
                        Collating.compared(scope, operator, left, first, second.type()),
                        Collating.compared(scope, operator, operator.right(), second, first.type())));
    }

    static Expr compareRows(Analysis analysis, QualifiedName operator, List<Expr> left, List<Expr> right) {
        int position = operator.position();
        checkLengths(left, right, position);
        if (left.isEmpty()) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot compare rows of zero length")
                    .at(position);
        }
        List<Expr> pairs = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            Expr pair = Operators.apply(analysis, operator, List.of(left.get(i), right.get(i)));
            if (pair.type() != Types.BOOL) {
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                "row comparison operator must yield type boolean, not type " + pair.type())
                        .at(position);
            }
            pairs.add(pair);
        }
        if (pairs.size() == 1) {
            return pairs.getFirst();
        }
        return switch (operator.name()) {
            case "=" -> and(pairs);
            case "<>" -> or(pairs);
            case "<", "<=", ">", ">=", "~<~", "~<=~", "~>~", "~>=~" ->
                orderRows(analysis, operator.name().replace("=", ""), pairs);
            default ->
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "could not determine interpretation of row comparison operator " + operator.name())
                        .at(position);
        };
    }

    /** {@code a <= x AND (a < x OR the rest)}, whose first term an index can use. */
    private static Expr orderRows(Analysis analysis, String strict, List<Expr> pairs) {
        if (pairs.size() == 1) {
            return pairs.getFirst();
        }
        analysis.enter();
        Expr rest = orderRows(analysis, strict, pairs.subList(1, pairs.size()));
        analysis.leave();
        List<Expr> operands = ((Expr.Call) pairs.getFirst()).arguments();
        Expr notPast = Operators.apply(
                analysis, QualifiedName.system(strict.replace("<", "<=").replace(">", ">="), 0), operands);
        Expr before = Operators.apply(analysis, QualifiedName.system(strict, 0), operands);
        return and(List.of(notPast, or(List.of(before, rest))));
    }

    private static void checkLengths(List<Expr> left, List<Expr> right, int position) {
        if (left.size() != right.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions")
                    .at(position);
        }
    }

    static Expr isNull(Scope scope, Expression.IsNull test) {
        List<Expr> tests = new ArrayList<>();
        boolean constructed = test.operand() instanceof Expression.RowConstructor;
        for (Expr value : operands(scope, test.operand())) {
            tests.add(
                    !constructed && Types.isRow(value.type())
                            ? Calls.builtin(
                                    scope.analysis,
                                    test.negated() ? "record_is_not_null" : "record_is_null",
                                    List.of(value),
                                    Types.BOOL,
                                    Type.NO_TYPMOD,
                                    Expr.Call.Form.FUNCTION)
                            : nullTest(value, test.negated()));
        }
        return and(tests);
    }

    /** The fields of a row constructor, or else the one value. */
    static List<Expr> operands(Scope scope, Expression expression) {
        return expression instanceof Expression.RowConstructor row
                ? Composites.fields(scope, row)
                : List.of(Expressions.analyze(scope, expression));
    }

    static Expr isTruth(Scope scope, Expression.IsTruth test) {
        Expr operand =
                Expressions.condition(scope, test.operand(), (test.negated() ? "IS NOT " : "IS ") + test.truth());
        Expr.Test.Outcome outcome = switch (test.truth()) {
            case TRUE -> Expr.Test.Outcome.TRUE;
            case FALSE -> Expr.Test.Outcome.FALSE;
            case UNKNOWN -> Expr.Test.Outcome.NULL;
        };
        return new Expr.Test(operand, outcome, test.negated(), Types.BOOL);
    }

    static Expr isDistinct(Scope scope, Expression.IsDistinct test) {
        if (isNullLiteral(test.left()) || isNullLiteral(test.right())) {
            return nullTest(
                    Expressions.analyze(scope, isNullLiteral(test.right()) ? test.left() : test.right()),
                    !test.negated());
        }
        boolean rows =
                test.left() instanceof Expression.RowConstructor && test.right() instanceof Expression.RowConstructor;
        List<Expr> left = rows ? operands(scope, test.left()) : List.of(Expressions.analyze(scope, test.left()));
        List<Expr> right = rows ? operands(scope, test.right()) : List.of(Expressions.analyze(scope, test.right()));
        checkLengths(left, right, test.position());
        List<Expr> differences = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            differences.add(differs(scope, left.get(i), right.get(i), test.position()));
        }
        return test.negated() ? not(or(differences)) : or(differences);
    }

    private static boolean isNullLiteral(Expression expression) {
        return expression instanceof Expression.Literal literal && literal.kind() == Expression.Literal.Kind.NULL;
    }

    private static Expr differs(Scope scope, Expr left, Expr right, int position) {
        Analysis analysis = scope.analysis;
        List<Expr> operands = ((Expr.Call) Operators.apply(analysis, "=", left, right, position)).arguments();
        Expr.Bound first = bound(analysis, operands.getFirst());
        Expr.Bound second = bound(analysis, operands.getLast());
        Expr body = new Expr.Case(
                List.of(
                        new Expr.Case.When(nullTest(first, false), nullTest(second, true)),
                        new Expr.Case.When(nullTest(second, false), Literals.bool(true))),
                not(Operators.apply(analysis, "=", first, second, position)),
                Types.BOOL,
                Type.NO_TYPMOD);
        Expr inner = new Expr.Let(second.id(), operands.getLast(), body);
        return scope.binder(new Expr.Let(first.id(), operands.getFirst(), inner, Expr.Let.Origin.IS_DISTINCT));
    }

    /** A new name for the value, for a {@link Expr.Let} to bind. */
    static Expr.Bound bound(Analysis analysis, Expr value) {
        return new Expr.Bound(analysis.newId(), value.type(), value.typmod());
    }

    static Expr between(Scope scope, Expression.Between between) {
        Expr forwards = within(scope, between, between.low(), between.high());
        if (!between.symmetric()) {
            return forwards;
        }
        List<Expr> both = List.of(forwards, within(scope, between, between.high(), between.low()));
        return between.negated() ? and(both) : or(both);
    }

    private static Expr within(Scope scope, Expression.Between between, Expression low, Expression high) {
        List<Expr> bounds = List.of(
                compare(scope, between.negated() ? "<" : ">=", between.operand(), low, between.position()),
                compare(scope, between.negated() ? ">" : "<=", between.operand(), high, between.position()));
        return between.negated() ? or(bounds) : and(bounds);
    }

    private static Expr compare(Scope scope, String symbol, Expression left, Expression right, int position) {
        return operator(scope, new Expression.Operator(QualifiedName.of(symbol, position), left, right, position));
    }

    /** Values that read no column become one array, if they have a common type. The rest are compared one by one. */
    static Expr inList(Scope scope, Expression.InList in) {
        Analysis analysis = scope.analysis;
        QualifiedName operator = QualifiedName.of(in.negated() ? "<>" : "=", in.position());
        List<Expr> tests = new ArrayList<>();
        if (in.operand() instanceof Expression.RowConstructor) {
            for (Expression value : in.values()) {
                tests.add(compare(scope, operator.name(), in.operand(), value, in.position()));
            }
            return in.negated() ? and(tests) : or(tests);
        }
        Expr operand = Expressions.analyze(scope, in.operand());
        List<Expr> values = Expressions.analyze(scope, in.values());
        List<Expr> fixed = new ArrayList<>();
        List<Expr> varying = new ArrayList<>();
        for (Expr value : values) {
            (Exprs.contains(value, Expr.ColumnRef.class::isInstance) ? varying : fixed).add(value);
        }
        List<Type> types = new ArrayList<>(Overloads.typesOf(fixed));
        types.addFirst(operand.type());
        Type common = fixed.size() > 1 ? analysis.coercion.commonType(types) : null;
        boolean asArray = common != null && common.arrayType() != null && common != Types.RECORD;
        if (common != null && asArray) {
            tests.add(ArrayExpressions.amongValues(scope, operator, operand, fixed, common, in.negated()));
        }
        for (Expr value : asArray ? varying : values) {
            // Each comparison gets its own operand, since an untyped one may take another type each time.
            Expr left = tests.isEmpty() ? operand : Expressions.analyze(scope, in.operand());
            tests.add(Operators.apply(analysis, operator, List.of(left, value)));
        }
        return in.negated() ? and(tests) : or(tests);
    }
}
