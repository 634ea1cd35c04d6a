package gajah.sql.analyze;

import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.UserOperator;
import gajah.sql.query.Expr;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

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

    static Operators resolve(Analysis analysis, QualifiedName name, List<Type> given) {
        List<Type> types = Collating.bare(given);

        List<UserOperator> defined = analysis.resolver.operators(name);
        List<Routine> routines = new ArrayList<>(analysis.resolver.builtins().operators(name.name()));
        if (!analysis.resolver.allowsBuiltin(name)) {
            routines.removeIf(builtin -> !analysis.resolver.isInSchema(
                    InstalledExtension.schemaOf(analysis.context.catalog(), builtin),
                    Objects.requireNonNull(name.schema())));
        }
        for (UserOperator operator : defined) {
            routines.add(analysis.resolver.routine(operator.routineOid()));
        }
        Routine routine = choose(analysis.coercion, name, routines, types);
        int user = routines.indexOf(routine) - (routines.size() - defined.size());
        if (user >= 0) {
            analysis.resolver.dependOn(defined.get(user).oid());
            analysis.resolver.demands.call(routine);
        }
        Polymorphism bound = Polymorphism.bind(analysis.coercion, types, routine.parameterTypes());
        if (bound == null) {
            // An operand of a pseudo-type matches its own name exactly, and tells nothing.
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "cannot determine element type of \"" + types.getFirst() + "\" argument");
        }
        List<Type> operands = bound.resolve(routine.parameterTypes());
        Collation collation = Collating.common(given);
        Routine collated = Collating.sensitive(analysis, routine, operands, collation);
        Type result = Collating.result(bound.resolve(routine.resultType()), collation);
        return collated == null || collation == null
                ? new Operators(routine, operands, result)
                : new Operators(collated, Collating.parameters(operands, collation), result);
    }

    /** A lone operand of unknown type is first taken to be like the other one, and then like that one's base type. */
    private static Routine choose(Coercion coercion, QualifiedName name, List<Routine> routines, List<Type> types) {
        Type other = types.size() == 2 && types.contains(Types.UNKNOWN)
                ? types.get(types.getFirst() == Types.UNKNOWN ? 1 : 0)
                : null;
        for (List<Type> assumed : other == null
                ? List.of(types)
                : List.of(List.of(other, other), List.of(other.baseType(), other.baseType()))) {
            for (Routine routine : routines) {
                if (routine.parameterTypes().equals(assumed)) {
                    return routine;
                }
            }
        }
        // A symbol has dozens of operators, and one that takes an operand as it is beats all that do not.
        List<Candidate> best = Overloads.best(coercion, candidates(routines, types, true), types);
        if (best.isEmpty()) {
            best = Overloads.best(coercion, candidates(routines, types, false), types);
        }
        if (best.size() != 1) {
            throw unresolved(name, types, best.isEmpty()).at(name.position());
        }
        return best.getFirst().routine();
    }

    private static List<Candidate> candidates(List<Routine> routines, List<Type> types, boolean needsOneExactly) {
        Type first = types.getFirst().baseType().bare();
        Type last = types.getLast().baseType().bare();
        List<Candidate> candidates = new ArrayList<>();
        Set<List<Type>> signatures = new HashSet<>();
        for (Routine routine : routines) {
            List<Type> declared = routine.parameterTypes();
            if (declared.size() == types.size()
                    && (!needsOneExactly || declared.get(0) == first || declared.get(declared.size() - 1) == last)
                    && signatures.add(declared)) {
                candidates.add(Candidate.operator(routine));
            }
        }
        return candidates;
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
