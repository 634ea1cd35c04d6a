package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An operator that has been chosen for some operand types.
 *
 * @param operandTypes what the operands must be converted to; none is polymorphic
 */
record Operators(Routine routine, List<Type> operandTypes, Type resultType) {
    static Expr apply(Analysis analysis, QualifiedName name, List<Expr> operands) {
        return resolve(analysis, name, Overloads.typesOf(operands)).call(analysis, operands);
    }

    static Expr apply(Analysis analysis, String symbol, Expr left, Expr right, int position) {
        return apply(analysis, QualifiedName.of(symbol, position), List.of(left, right));
    }

    Expr call(Analysis analysis, List<Expr> operands) {
        Expr[] converted = new Expr[operands.size()];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = analysis.coercion.implicit(operands.get(i), operandTypes.get(i));
        }
        return new Expr.Call(routine, List.of(converted), resultType, Type.NO_TYPMOD, Expr.Call.Form.OPERATOR);
    }

    static Operators resolve(Analysis analysis, QualifiedName name, List<Type> types) {
        List<Candidate> candidates = new ArrayList<>();
        if (analysis.resolver.allowsBuiltin(name)) {
            List<Type> assumed = assumeUnknownLikeOther(types);
            for (Routine routine : analysis.resolver.builtins().operators(name.name())) {
                if (routine.parameterTypes().equals(assumed)) {
                    return new Operators(routine, assumed, routine.resultType());
                }
                if (routine.parameterTypes().size() == types.size()) {
                    candidates.add(Candidate.operator(routine));
                }
            }
        }
        List<Candidate> best = Overloads.best(analysis.coercion, candidates, types);
        if (best.size() != 1) {
            throw unresolved(name, types, best.isEmpty()).at(name.position());
        }
        Routine routine = best.getFirst().routine();
        Polymorphism bound =
                Objects.requireNonNull(Polymorphism.bind(analysis.coercion, types, routine.parameterTypes()));
        return new Operators(routine, bound.resolve(routine.parameterTypes()), bound.resolve(routine.resultType()));
    }

    private static List<Type> assumeUnknownLikeOther(List<Type> types) {
        if (types.size() == 2 && types.contains(Types.UNKNOWN)) {
            Type other = types.get(types.getFirst() == Types.UNKNOWN ? 1 : 0);
            return List.of(other.baseType(), other.baseType());
        }
        return types;
    }

    private static DatabaseException unresolved(QualifiedName name, List<Type> types, boolean missing) {
        String shown = (types.size() == 2 ? types.getFirst() + " " : "") + name + " " + types.getLast();
        if (!missing) {
            return new DatabaseException(SqlState.AMBIGUOUS_FUNCTION, "operator is not unique: " + shown)
                    .hint("Could not choose a best candidate operator. You might need to add explicit type casts.");
        }
        return new DatabaseException(SqlState.UNDEFINED_FUNCTION, "operator does not exist: " + shown)
                .hint(
                        types.size() == 2
                                ? "No operator matches the given name and argument types. You might need to add explicit type casts."
                                : "No operator matches the given name and argument type. You might need to add an explicit type cast.");
    }
}
