package gajah.sql.command;

import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE AGGREGATE. The attributes for moving frames and parallel plans only allow faster plans, and are not kept. */
final class UserAggregates {
    private static final List<String> ATTRIBUTES = List.of(
            "basetype",
            "sfunc",
            "sfunc1",
            "stype",
            "stype1",
            "initcond",
            "initcond1",
            "finalfunc",
            "finalfunc_extra",
            "finalfunc_modify",
            "sspace",
            "sortop",
            "parallel",
            "combinefunc",
            "serialfunc",
            "deserialfunc",
            "msfunc",
            "minvfunc",
            "mstype",
            "msspace",
            "minitcond",
            "mfinalfunc",
            "mfinalfunc_extra",
            "mfinalfunc_modify");

    private final Context context;
    private final Names names;

    UserAggregates(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateAggregate create) {
        int schemaOid = names.creationSchema(create.name());
        Attributes attributes = new Attributes(context, "aggregate", create.attributes(), ATTRIBUTES);
        QualifiedName transitionName = attributes.name("sfunc", "sfunc1");
        if (attributes.text("stype", "stype1") == null || transitionName == null) {
            throw invalid("aggregate " + (attributes.text("stype", "stype1") == null ? "stype" : "sfunc")
                    + " must be specified");
        }
        List<UserRoutine.Parameter> parameters = parameters(create, attributes);
        List<Type> inputs = parameters.stream().map(UserRoutine.Parameter::type).toList();
        Type state = Objects.requireNonNull(attributes.type("stype", "stype1"));
        String initial = attributes.text("initcond", "initcond1");
        checkState(state, initial, inputs);
        List<Type> arguments = new ArrayList<>(inputs);
        arguments.addFirst(state);
        SupportFunction transition = SupportFunction.accepting(context, transitionName, arguments);
        if (transition.resultType() != state) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "return type of transition function " + transitionName + " is not " + state);
        }
        if (transition.routine().isStrict()
                && initial == null
                && (inputs.isEmpty() || inputs.getFirst().baseType() != state.baseType())) {
            throw invalid(
                    "must not omit initial value when transition function is strict and transition type is not compatible with input type");
        }
        QualifiedName finalName = attributes.name("finalfunc");
        SupportFunction finish = finalName == null
                ? null
                : SupportFunction.accepting(
                        context, finalName, attributes.isOn("finalfunc_extra") ? arguments : List.of(state));
        Type result = finish == null ? state : finish.resultType();
        if (result.isPolymorphic() && inputs.stream().noneMatch(Type::isPolymorphic)) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "cannot determine result data type");
        }
        List<Routine> routines =
                finish == null ? List.of(transition.routine()) : List.of(transition.routine(), finish.routine());
        Aggregation aggregation = new Aggregation(
                transition.routine().oid(),
                state.oid(),
                initial,
                finish == null ? 0 : finish.routine().oid());
        List<Integer> dependencies = UserOperators.lockReferences(names, List.of(state), routines);
        new Routines(context)
                .define(
                        schemaOid,
                        create.name().name(),
                        inputs,
                        create.orReplace(),
                        oid -> new UserRoutine(
                                oid,
                                schemaOid,
                                create.name().name(),
                                Routine.Kind.AGGREGATE,
                                parameters,
                                result,
                                false,
                                false,
                                Volatility.IMMUTABLE,
                                "internal",
                                "aggregate_dummy",
                                UserRoutine.Traits.of(aggregation, dependencies)));
    }

    private List<UserRoutine.Parameter> parameters(Definition.CreateAggregate create, Attributes attributes) {
        String base = attributes.text("basetype");
        if (create.parameters() != null) {
            if (base != null) {
                throw invalid("basetype is redundant with aggregate input type specification");
            }
            List<UserRoutine.Parameter> parameters = new Routines(context).parameters(create.parameters(), false);
            if (parameters.stream().anyMatch(parameter -> parameter.mode().isOutput())) {
                throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "aggregates cannot have output arguments");
            }
            return parameters;
        }
        if (base == null) {
            throw invalid("aggregate input type must be specified");
        }
        return base.equalsIgnoreCase("any")
                ? List.of()
                : List.of(new UserRoutine.Parameter(
                        "", UserRoutine.Mode.IN, Objects.requireNonNull(attributes.type("basetype")), null));
    }

    private void checkState(Type state, @Nullable String initial, List<Type> inputs) {
        if (state.isPolymorphic()) {
            if (inputs.stream().noneMatch(Type::isPolymorphic)) {
                throw invalid("cannot determine transition data type");
            }
        } else if (state.category() == 'P') {
            Errors.refuseIf(state.name().equals("internal"), "an aggregate whose state is of type internal");
            throw invalid("aggregate transition data type cannot be " + state);
        } else if (initial != null) {
            state.parseBoxed(initial, Type.NO_TYPMOD, context);
        }
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_FUNCTION_DEFINITION, message);
    }
}
