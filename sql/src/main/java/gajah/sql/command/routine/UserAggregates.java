package gajah.sql.command.routine;

import gajah.sql.analyze.SupportFunction;
import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Attributes;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE AGGREGATE. */
public final class UserAggregates {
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

    private record Steps(Aggregation aggregation, Type result) {}

    /** What the new aggregate depends on. */
    private final List<Type> states = new ArrayList<>();

    private final List<Routine> routines = new ArrayList<>();
    private final Context context;
    private final Names names;

    public UserAggregates(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(Definition.CreateAggregate create) {
        int schemaOid = names.creationSchema(create.name());
        Attributes attributes = new Attributes(context, "aggregate", create.attributes(), ATTRIBUTES);
        requireConsistent(attributes);
        boolean moves = attributes.text("mstype") != null;

        List<UserRoutine.Parameter> parameters = parameters(create, attributes);
        List<Type> inputs = parameters.stream().map(UserRoutine.Parameter::type).toList();
        Steps moving = moves ? steps(attributes, "m", inputs, null) : null;
        Steps plain = steps(attributes, "", inputs, moving == null ? null : moving.aggregation());
        Type result = plain.result();
        if (moving != null && moving.result() != result) {
            throw Errors.invalidFunction("moving-aggregate implementation returns type " + moving.result()
                    + ", but plain implementation returns type " + result);
        }
        Aggregation aggregation = plain.aggregation();
        List<Integer> dependencies = UserOperators.lockReferences(names, states, routines);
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
                                new UserRoutine.Traits(
                                        false,
                                        false,
                                        1,
                                        0,
                                        Objects.requireNonNullElse(attributes.text("parallel"), "unsafe"),
                                        List.of(),
                                        dependencies,
                                        aggregation)));
    }

    private void requireConsistent(Attributes attributes) {
        for (String required : List.of("stype", "sfunc")) {
            if (attributes.text(required, required + "1") == null) {
                throw Errors.invalidFunction("aggregate " + required + " must be specified");
            }
        }
        boolean moves = attributes.text("mstype") != null;
        for (String name : moves
                ? List.of("msfunc", "minvfunc")
                : List.of("msfunc", "minvfunc", "mfinalfunc", "msspace", "minitcond")) {
            if ((attributes.text(name) != null) != moves) {
                throw Errors.invalidFunction("aggregate " + name
                        + (moves
                                ? " must be specified when mstype is specified"
                                : " must not be specified without mstype"));
            }
        }
        boolean serializes = attributes.text("serialfunc") != null;
        if (serializes != (attributes.text("deserialfunc") != null)) {
            throw Errors.invalidFunction("must specify both or neither of serialization and deserialization functions");
        }
        if (serializes && !"internal".equals(attributes.text("stype", "stype1"))) {
            throw Errors.invalidFunction(
                    "serialization functions may be specified only when the aggregate transition data type is internal");
        }
        requireOneOf(attributes, "parallel", "safe", "restricted", "unsafe");
    }

    private static void requireOneOf(Attributes attributes, String name, String... allowed) {
        if (attributes.text(name) instanceof String given && !List.of(allowed).contains(given)) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    "parameter " + Errors.quote(name) + " must be one of " + String.join(", ", allowed));
        }
    }

    /** The prefix is that of the attributes' names: "m" for a moving frame. */
    private Steps steps(Attributes attributes, String prefix, List<Type> inputs, @Nullable Aggregation moving) {
        Type state = Objects.requireNonNull(attributes.type(prefix + "stype", prefix + "stype1"));
        String initial = attributes.text(prefix + "initcond", prefix + "initcond1");
        checkState(state, initial, inputs);
        states.add(state);
        List<Type> arguments = new ArrayList<>(inputs);
        arguments.addFirst(state);
        Routine transition =
                transition(Objects.requireNonNull(attributes.name(prefix + "sfunc", prefix + "sfunc1")), arguments);
        if (transition.isStrict()
                && initial == null
                && (inputs.isEmpty() || inputs.getFirst().baseType() != state.baseType())) {
            throw Errors.invalidFunction(
                    "must not omit initial value when transition function is strict and transition type is not compatible with input type");
        }
        Routine inverse =
                attributes.name(prefix + "invfunc") instanceof QualifiedName name ? transition(name, arguments) : null;
        if (inverse != null && inverse.isStrict() != transition.isStrict()) {
            throw Errors.invalidFunction(
                    "strictness of aggregate's forward and inverse transition functions must match");
        }
        SupportFunction finish = attributes.name(prefix + "finalfunc") instanceof QualifiedName name
                ? SupportFunction.accepting(
                        context, name, attributes.isOn(prefix + "finalfunc_extra") ? arguments : List.of(state))
                : null;
        Type result = finish == null ? state : finish.resultType();
        if (result.isPolymorphic() && inputs.stream().noneMatch(Type::isPolymorphic)) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "cannot determine result data type");
        }
        if (finish != null) {
            routines.add(finish.routine());
        }
        return new Steps(
                new Aggregation(
                        transition.oid(),
                        state.oid(),
                        initial,
                        finish == null ? 0 : finish.routine().oid(),
                        inverse == null ? 0 : inverse.oid(),
                        hints(attributes, prefix, state, inputs),
                        moving),
                result);
    }

    private Aggregation.Hints hints(Attributes attributes, String prefix, Type state, List<Type> inputs) {
        requireOneOf(attributes, prefix + "finalfunc_modify", "read_only", "shareable", "read_write");
        String symbol = attributes.text(prefix + "sortop");
        int dot = symbol == null ? -1 : symbol.lastIndexOf('.');
        QualifiedName sort = symbol == null
                ? null
                : new QualifiedName(null, dot < 0 ? null : symbol.substring(0, dot), symbol.substring(dot + 1), 0);
        if (sort != null && inputs.size() != 1) {
            throw Errors.invalidFunction("sort operator can only be specified for single-argument aggregates");
        }
        return new Aggregation.Hints(
                attributes.name(prefix + "combinefunc") instanceof QualifiedName name
                        ? transition(name, List.of(state, state)).oid()
                        : 0,
                sort == null
                        ? 0
                        : new UserOperators(context)
                                .lockReferenced(sort, List.of(inputs.getFirst(), inputs.getFirst())),
                attributes.text(prefix + "sspace") instanceof String bytes
                        ? Math.toIntExact((Long) Types.INT4.parseBoxed(bytes, Type.NO_TYPMOD, context))
                        : 0,
                attributes.isOn(prefix + "finalfunc_extra"),
                switch (attributes.text(prefix + "finalfunc_modify")) {
                    case "shareable" -> 's';
                    case "read_write" -> 'w';
                    case null, default -> 'r';
                });
    }

    private Routine transition(QualifiedName name, List<Type> arguments) {
        SupportFunction transition = SupportFunction.accepting(context, name, arguments);
        if (transition.resultType() != arguments.getFirst()) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "return type of transition function " + name + " is not " + arguments.getFirst());
        }
        routines.add(transition.routine());
        return transition.routine();
    }

    private List<UserRoutine.Parameter> parameters(Definition.CreateAggregate create, Attributes attributes) {
        String base = attributes.text("basetype");
        if (create.parameters() != null) {
            if (base != null) {
                throw Errors.invalidFunction("basetype is redundant with aggregate input type specification");
            }
            List<UserRoutine.Parameter> parameters =
                    new RoutineSignature(context, "sql").parameters(create.parameters(), false);
            if (parameters.stream().anyMatch(parameter -> parameter.mode().isOutput())) {
                throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "aggregates cannot have output arguments");
            }
            return parameters;
        }
        if (base == null) {
            throw Errors.invalidFunction("aggregate input type must be specified");
        }
        return base.equalsIgnoreCase("any")
                ? List.of()
                : List.of(new UserRoutine.Parameter(
                        "", UserRoutine.Mode.IN, Objects.requireNonNull(attributes.type("basetype")), null));
    }

    private void checkState(Type state, @Nullable String initial, List<Type> inputs) {
        if (state.isPolymorphic()) {
            if (inputs.stream().noneMatch(Type::isPolymorphic)) {
                throw Errors.invalidFunction("cannot determine transition data type");
            }
        } else if (state.category() == TypeCategory.PSEUDO) {
            Errors.refuseIf(state.name().equals("internal"), "an aggregate whose state is of type internal");
            throw Errors.invalidFunction("aggregate transition data type cannot be " + state);
        } else if (initial != null) {
            state.parseBoxed(initial, Type.NO_TYPMOD, context);
        }
    }
}
