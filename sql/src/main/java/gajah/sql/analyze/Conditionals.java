package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** CASE and its abbreviations. */
final class Conditionals {
    private Conditionals() {}

    static Expr choice(Scope scope, Expression.Case choice) {
        Analysis analysis = scope.analysis;
        Coercion coercion = analysis.coercion;
        Expr operand =
                choice.operand() == null ? null : coercion.resolved(Expressions.analyze(scope, choice.operand()));
        Expr.Bound subject = operand == null ? null : Predicates.bound(analysis, operand);
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.Case.When when : choice.whens()) {
            Expr condition = Expressions.analyze(scope, when.condition());
            if (subject != null) {
                condition = Operators.apply(analysis, "=", subject, condition, when.position());
            }
            conditions.add(coercion.require(condition, Types.BOOL, "CASE/WHEN"));
            results.add(Expressions.analyze(scope, when.result()));
        }
        // ELSE weighs most in the choice of the type.
        results.addFirst(
                choice.otherwise() == null
                        ? Literals.nullOf(Types.UNKNOWN)
                        : Expressions.analyze(scope, choice.otherwise()));
        Type type = coercion.commonType(results, "CASE");
        results.set(0, coercion.toCommon(results.getFirst(), type, "CASE/ELSE"));
        List<Expr.Case.When> branches = new ArrayList<>();
        for (int i = 1; i < results.size(); i++) {
            results.set(i, coercion.toCommon(results.get(i), type, "CASE/WHEN"));
            branches.add(new Expr.Case.When(conditions.get(i - 1), results.get(i)));
        }
        Expr result = new Expr.Case(List.copyOf(branches), results.getFirst(), type, Coercion.commonTypmod(results));
        if (operand != null && subject != null) {
            result = scope.binder(new Expr.Let(subject.id(), operand, result, Expr.Let.Origin.SIMPLE_CASE));
        }
        Expressions.refuseSets(analysis, result, "set-returning functions are not allowed in CASE");
        return result;
    }

    static Expr coalesce(Scope scope, Expression.Coalesce coalesce) {
        List<Expr> operands =
                scope.analysis.coercion.unify(Expressions.analyze(scope, coalesce.operands()), "COALESCE");
        Expr result = new Expr.Coalesce(operands, operands.getFirst().type(), Coercion.commonTypmod(operands));
        Expressions.refuseSets(scope.analysis, result, "set-returning functions are not allowed in COALESCE");
        return result;
    }

    static Expr extreme(Scope scope, Expression.Extreme extreme) {
        List<Expr> operands = scope.analysis.coercion.unify(
                Expressions.analyze(scope, extreme.operands()), extreme.greatest() ? "GREATEST" : "LEAST");
        Type type = operands.getFirst().type();
        if (!type.isOrdered()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_FUNCTION, "could not identify a comparison function for type " + type);
        }
        return new Expr.Extreme(extreme.greatest(), operands, type);
    }

    /** The result has the type that the comparison gives the first operand. */
    static Expr nullIf(Scope scope, Expression.NullIf nullIf) {
        Analysis analysis = scope.analysis;
        Expr left = Expressions.analyze(scope, nullIf.left());
        Expr right = Expressions.analyze(scope, nullIf.right());
        List<Expr> operands = ((Expr.Call) Operators.apply(analysis, "=", left, right, nullIf.position())).arguments();
        Expr.Bound value = Predicates.bound(analysis, operands.getFirst());
        Expr equal = Operators.apply(analysis, "=", value, operands.getLast(), nullIf.position());
        Expr body = new Expr.Case(
                List.of(new Expr.Case.When(equal, Literals.nullOf(value.type()))), value, value.type(), value.typmod());
        return scope.binder(new Expr.Let(value.id(), operands.getFirst(), body, Expr.Let.Origin.NULLIF));
    }
}
