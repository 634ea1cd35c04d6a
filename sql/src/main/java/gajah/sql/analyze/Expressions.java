package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Analyzes an expression: hands each kind of node to the class that knows it, and does the simple ones itself. */
final class Expressions {
    static final int MAX_TIME_PRECISION = 6;

    private Expressions() {}

    static Expr analyze(Scope scope, Expression expression) {
        scope.analysis.enter();
        Expr expr = node(scope, expression);
        scope.analysis.leave();
        return scope.analysis.written(expr, expression);
    }

    static List<Expr> analyze(Scope scope, List<Expression> expressions) {
        List<Expr> exprs = new ArrayList<>();
        for (Expression expression : expressions) {
            exprs.add(analyze(scope, expression));
        }
        return exprs;
    }

    private static Expr node(Scope scope, Expression expression) {
        return switch (expression) {
            case Expression.Literal e -> Literals.analyze(scope, e);
            case Expression.Parameter e -> scope.analysis.inputs.parameter(e);
            case Expression.ColumnReference e -> ColumnReferences.analyze(scope, e);
            case Expression.Operator e -> Predicates.operator(scope, e);
            case Expression.FunctionCall e -> Composites.call(scope, e);
            case Expression.Cast e -> cast(scope, e);
            case Expression.And e -> new Expr.And(conditions(scope, e.operands(), "AND"), Types.BOOL);
            case Expression.Or e -> new Expr.Or(conditions(scope, e.operands(), "OR"), Types.BOOL);
            case Expression.Not e -> Predicates.not(condition(scope, e.operand(), "NOT"));
            case Expression.IsNull e -> Predicates.isNull(scope, e);
            case Expression.IsTruth e -> Predicates.isTruth(scope, e);
            case Expression.IsDistinct e -> Predicates.isDistinct(scope, e);
            case Expression.Between e -> Predicates.between(scope, e);
            case Expression.InList e -> Predicates.inList(scope, e);
            case Expression.QuantifiedArray e -> ArrayExpressions.quantified(scope, e);
            case Expression.QuantifiedSubquery e -> Subqueries.quantified(scope, e);
            case Expression.Subquery e -> Subqueries.analyze(scope, e);
            case Expression.Case e -> Conditionals.choice(scope, e);
            case Expression.Coalesce e -> Conditionals.coalesce(scope, e);
            case Expression.NullIf e -> Conditionals.nullIf(scope, e);
            case Expression.Extreme e -> Conditionals.extreme(scope, e);
            case Expression.ValueFunction e -> keyword(scope.analysis, e);
            case Expression.ArrayConstructor e -> ArrayExpressions.constructor(scope, e, null);
            case Expression.Subscript e -> ArrayExpressions.subscript(scope, e);
            case Expression.Collate e -> Collating.clause(scope, e);
            case Expression.Star e -> ColumnReferences.star(scope, e);
            case Expression.FieldSelection e -> Fields.select(scope, e);
            case Expression.RowConstructor e ->
                Composites.row(scope.analysis, Composites.fields(scope, e), Types.RECORD);
            case Expression.Grouping e -> GroupBy.grouping(scope, e);
            case Expression.GroupingSet e -> throw new AssertionError("a grouping set outside GROUP BY");
            case Expression.NamedArgument e ->
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "syntax error at or near \"=>\"").at(e.position());
            case Expression.Default e ->
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context")
                        .at(e.position());
        };
    }

    static Expr condition(Scope scope, Expression expression, String construct) {
        return scope.analysis.coercion.require(analyze(scope, expression), Types.BOOL, construct);
    }

    private static List<Expr> conditions(Scope scope, List<Expression> operands, String construct) {
        List<Expr> conditions = new ArrayList<>();
        for (Expression operand : operands) {
            conditions.add(condition(scope, operand, construct));
        }
        return List.copyOf(conditions);
    }

    private static Expr cast(Scope scope, Expression.Cast cast) {
        SizedType target = TypeNames.resolve(scope.analysis.resolver, cast.type());
        Expr operand = cast.operand() instanceof Expression.ArrayConstructor array
                        && (target.type().baseType().isPlainArray()
                                || (array.elements().isEmpty()
                                        && target.type().baseType().elementType() != null))
                ? ArrayExpressions.constructor(
                        scope, array, new SizedType(target.type().baseType()))
                : analyze(scope, cast.operand());
        return scope.analysis.coercion.convert(
                operand,
                Collating.result(target.type(), operand.type().collation()),
                target.typmod(),
                Conversion.EXPLICIT,
                cast.position());
    }

    private static Expr keyword(Analysis analysis, Expression.ValueFunction function) {
        return switch (function.kind()) {
            case CURRENT_TIMESTAMP -> clock(analysis, Types.TIMESTAMPTZ, function.precision());
            case LOCALTIMESTAMP -> clock(analysis, Types.TIMESTAMP, function.precision());
            case LOCALTIME -> clock(analysis, Types.TIME, function.precision());
            case CURRENT_DATE -> clock(analysis, Types.DATE, function.precision());
            case CURRENT_TIME -> clock(analysis, Types.TIMETZ, function.precision());
            case CURRENT_ROLE, CURRENT_USER, USER -> keywordCall(analysis, "current_user", Types.NAME);
            case SESSION_USER -> keywordCall(analysis, "session_user", Types.NAME);
            case CURRENT_CATALOG -> keywordCall(analysis, "current_database", Types.NAME);
            case CURRENT_SCHEMA -> keywordCall(analysis, "current_schema", Types.NAME);
        };
    }

    private static Expr keywordCall(Analysis analysis, String name, Type type) {
        return Calls.builtin(analysis, name, List.of(), type, Type.NO_TYPMOD, Expr.Call.Form.KEYWORD);
    }

    private static Expr clock(Analysis analysis, Type type, int precision) {
        Expr now = keywordCall(analysis, "now", Types.TIMESTAMPTZ);
        analysis.resolver.warnOfPrecision(type, precision, 0);
        int typmod = Math.min(precision, MAX_TIME_PRECISION);
        Expr.Call call = (Expr.Call) analysis.coercion.convert(now, type, typmod, Conversion.EXPLICIT, 0);
        return new Expr.Call(call.routine(), call.arguments(), type, typmod, Expr.Call.Form.KEYWORD);
    }

    /** Fails if the expression calls a routine that returns a set. */
    static void refuseSets(Analysis analysis, Expr expr, String message) {
        if (analysis.sawSetCall && Exprs.returnsSet(expr)) {
            Expr[] culprit = {expr};
            Exprs.walk(expr, node -> {
                if (node instanceof Expr.Call call && call.routine().returnsSet()) {
                    culprit[0] = call;
                }
                return !(node instanceof Expr.Subquery);
            });
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, message)
                    .hint("You might be able to move the set-returning function into a LATERAL FROM item.")
                    .at(analysis.position(culprit[0]));
        }
    }
}
