package gajah.sql.analyze;

import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a user's aggregate computes. The expressions read the state as parameter 0, and the transition reads
 * a row's arguments as those after it.
 *
 * @param strict whether rows with a NULL argument are skipped
 */
public record AggregateSteps(
        @Nullable Object initialState,
        Expr transition,
        @Nullable Expr inverse,
        boolean strict,
        int argumentCount,
        Expr result,
        Lookups lookups) {
    public static AggregateSteps of(Context context, UserRoutine aggregate, List<Type> argumentTypes, boolean moves) {
        Analysis analysis = new Analysis(context, Inputs.none());
        Aggregation plain = Objects.requireNonNull(aggregate.traits().aggregation());
        Aggregation aggregation = moves ? Objects.requireNonNullElse(plain.moving(), plain) : plain;
        Polymorphism bound =
                Objects.requireNonNull(Polymorphism.bind(analysis.coercion, argumentTypes, aggregate.parameterTypes()));
        Type state = bound.resolve(Objects.requireNonNull(context.catalog().type(aggregation.stateTypeOid())));
        List<Expr> row = new ArrayList<>(List.of(new Expr.Parameter(0, state, Type.NO_TYPMOD)));
        List<Expr> stateAlone = new ArrayList<>(row);
        for (Type type : argumentTypes) {
            row.add(new Expr.Parameter(row.size(), type, Type.NO_TYPMOD));
            stateAlone.add(Literals.nullOf(type));
        }
        Routine transition = analysis.resolver.routine(aggregation.transitionOid());
        Routine finish = aggregation.finalOid() == 0 ? null : analysis.resolver.routine(aggregation.finalOid());
        Expr result = finish == null
                ? row.getFirst()
                : call(
                        analysis,
                        finish,
                        stateAlone.subList(0, finish.parameterTypes().size()));
        String initial = aggregation.initialState();
        Object value = initial == null ? null : state.parseBoxed(initial, Type.NO_TYPMOD, context);
        return new AggregateSteps(
                value,
                call(analysis, transition, row),
                aggregation.inverseOid() == 0
                        ? null
                        : call(analysis, analysis.resolver.routine(aggregation.inverseOid()), row),
                transition.isStrict(),
                argumentTypes.size(),
                result,
                analysis.resolver.lookups());
    }

    private static Expr call(Analysis analysis, Routine routine, List<Expr> arguments) {
        Polymorphism bound = Objects.requireNonNull(
                Polymorphism.bind(analysis.coercion, Overloads.typesOf(arguments), routine.parameterTypes()));
        return new Operators(routine, bound.resolve(routine.parameterTypes()), bound.resolve(routine.resultType()))
                .call(analysis, arguments);
    }
}
