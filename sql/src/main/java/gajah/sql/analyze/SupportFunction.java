package gajah.sql.analyze;

import gajah.sql.context.Context;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A function that an aggregate, an operator or a cast is defined by.
 *
 * @param resultType polymorphic only if an argument is
 */
public record SupportFunction(Routine routine, Type resultType) {
    /** The function with just these parameter types. */
    public static Routine exact(Context context, QualifiedName name, List<Type> types) {
        Candidate exact = Overloads.exact(candidates(new Resolver(context), name, types), types);
        if (exact == null) {
            throw missing(name, types);
        }
        return exact.routine();
    }

    /** The function that takes values of these types, which may be polymorphic, as they are. */
    public static SupportFunction accepting(Context context, QualifiedName name, List<Type> types) {
        Analysis analysis = new Analysis(context, Inputs.none());
        List<Candidate> candidates = candidates(analysis.resolver, name, types);
        Candidate exact = Overloads.exact(candidates, types);
        if (exact != null && !exact.routine().returnsSet()) {
            return new SupportFunction(exact.routine(), exact.routine().resultType());
        }
        List<Type> samples = types.stream().map(SupportFunction::sample).toList();
        List<Candidate> best = new ArrayList<>(Overloads.best(analysis.coercion, candidates, samples));
        // What takes the sample of a polymorphic argument need not take every other type.
        best.removeIf(candidate -> IntStream.range(0, types.size())
                .anyMatch(i ->
                        types.get(i).isPolymorphic() && candidate.types().get(i).category() != TypeCategory.PSEUDO));
        if (best.size() != 1) {
            throw missing(name, types);
        }
        Routine routine = best.getFirst().routine();
        Polymorphism bound =
                Objects.requireNonNull(Polymorphism.bind(analysis.coercion, samples, routine.parameterTypes()));
        for (int i = 0; i < samples.size(); i++) {
            Type parameter = bound.resolve(routine.parameterTypes().get(i));
            Cast cast = analysis.resolver.builtins().cast(samples.get(i).baseType(), parameter);
            if (routine.returnsSet() || (cast != null && cast.routine() != null)) {
                throw new DatabaseException(
                        SqlState.DATATYPE_MISMATCH,
                        "function " + name
                                + (routine.returnsSet() ? " returns a set" : " requires run-time type coercion"));
            }
        }
        Type result = bound.resolve(routine.resultType());
        int like = samples.indexOf(result);
        return new SupportFunction(
                routine,
                !routine.resultType().isPolymorphic()
                        ? result
                        : like >= 0
                                ? types.get(like)
                                : types.stream().anyMatch(Type::isPolymorphic) ? routine.resultType() : result);
    }

    /** A type that may stand in for a polymorphic one while overloads are compared. */
    private static Type sample(Type type) {
        return !type.isPolymorphic()
                ? type
                : type.name().endsWith("array") && !type.name().endsWith("nonarray")
                        ? Types.arrayOf(Types.UUID)
                        : Types.UUID;
    }

    private static List<Candidate> candidates(Resolver resolver, QualifiedName name, List<Type> types) {
        List<Candidate> candidates = Candidate.of(resolver.routines(name), types.size(), List.of(), false);
        candidates.removeIf(candidate -> candidate.routine().kind() != Routine.Kind.FUNCTION
                || candidate.routine().parameterTypes().size() != types.size());
        return candidates;
    }

    private static DatabaseException missing(QualifiedName name, List<Type> types) {
        return new DatabaseException(
                SqlState.UNDEFINED_FUNCTION,
                "function " + name + "("
                        + String.join(
                                ", ", types.stream().map(Type::displayName).toList()) + ") does not exist");
    }
}
