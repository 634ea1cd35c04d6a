package gajah.sql.plpgsql;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands out the slots, places and labels of a body, and declares its routine's parameters. */
final class BodyBuilder {
    private final List<Variable> inputs = new ArrayList<>();
    private final List<Variable> outputs = new ArrayList<>();
    private final List<Body.Place> places = new ArrayList<>();
    private final List<Type> userTypes = new ArrayList<>();
    private final Variable found;
    private final boolean returnsValue;
    private int slots;
    private int labels;

    /** The names that are visible at the point being parsed. */
    Namespace names;

    @Nullable
    ExtraChecks checks;

    boolean printsParameters;

    /** The routine is null for a DO block. A body in SQL sees neither FOUND nor the output parameters. */
    BodyBuilder(@Nullable UserRoutine routine, boolean procedural, String description, Type triggerRow) {
        places.add(new Body.Place(description, null));
        names = Namespace.root(routine == null ? "inline_code_block" : routine.name());
        if (routine != null) {
            declareParameters(routine, procedural);
        }
        boolean onEvent = routine != null && procedural && routine.resultType() == Types.EVENT_TRIGGER;
        if (onEvent) {
            declareImplicit(List.of("tg_event", "tg_tag"), List.of(Types.TEXT, Types.TEXT));
        }
        returnsValue = routine != null && outputs.isEmpty() && routine.resultType() != Types.VOID && !onEvent;
        if (routine != null && returnsValue) {
            boolean trigger = procedural && routine.resultType() == Types.TRIGGER;
            outputs.add(variable("$0", trigger ? Types.RECORD : supported(routine.resultType(), "result")));
            names = names.with("$0", outputs.getFirst());
            if (trigger) {
                declareTriggerVariables(triggerRow);
            }
        }
        found = variable("found", Types.BOOL);
        if (procedural) {
            names = names.with("found", found);
        }
    }

    private void declareParameters(UserRoutine routine, boolean procedural) {
        int number = 0;
        for (UserRoutine.Parameter parameter : routine.parameters()) {
            Variable variable = variable(parameter.name(), supported(parameter.type(), "parameter"));
            if (parameter.mode().isInput()) {
                inputs.add(variable);
            }
            if (parameter.mode().isOutput()) {
                outputs.add(variable);
            }
            if (procedural || parameter.mode().isInput()) {
                if (!parameter.name().isEmpty() && names.declaresInInnermostLevel(parameter.name())) {
                    throw new DatabaseException(
                            SqlState.INVALID_FUNCTION_DEFINITION,
                            "parameter name \"" + parameter.name() + "\" used more than once");
                }
                names = names.with("$" + ++number, variable).with(parameter.name(), variable);
            }
        }
    }

    private void declareTriggerVariables(Type row) {
        declareImplicit(
                Stream.concat(Stream.of("new", "old"), TriggerFunction.NAMES.stream())
                        .toList(),
                Stream.concat(Stream.of(row, row), TriggerFunction.TYPES.stream())
                        .toList());
    }

    private void declareImplicit(List<String> implicit, List<Type> types) {
        if (!inputs.isEmpty()) {
            throw new DatabaseException(
                            SqlState.INVALID_FUNCTION_DEFINITION, "trigger functions cannot have declared arguments")
                    .hint("Use TG_NARGS and TG_ARGV.");
        }
        for (int i = 0; i < implicit.size(); i++) {
            inputs.add(variable(implicit.get(i), types.get(i)));
        }
        for (Variable input : inputs) {
            names = names.with(input.name(), input);
        }
    }

    /** Notes a type that a variable was declared with. */
    void uses(Type type) {
        if (type.oid() >= Catalog.FIRST_USER_OID && !userTypes.contains(type)) {
            userTypes.add(type);
        }
    }

    private static Type supported(Type type, String role) {
        if (type.category() == TypeCategory.PSEUDO && type != Types.RECORD && type.elementType() == null) {
            throw DatabaseException.unsupported("a routine with a " + role + " of type " + type);
        }
        return type;
    }

    /** Makes a declared name visible from here on. */
    void declare(String name, Variable variable) {
        if (checks != null && names.find(List.of(name)) != null) {
            checks.report(
                    ExtraChecks.SHADOWED_VARIABLES,
                    new DatabaseException(
                            SqlState.DUPLICATE_ALIAS,
                            "variable \"" + name + "\" shadows a previously defined variable"));
        }
        names = names.with(name, variable);
    }

    int slot() {
        return slots++;
    }

    Variable variable(String name, Type type) {
        return new Variable(name, slot(), type);
    }

    int label() {
        return ++labels;
    }

    /** Adds a place, described by what follows the routine's own description. */
    int place(String where, @Nullable String sql) {
        places.add(new Body.Place(places.getFirst().description() + " " + where, sql));
        return places.size() - 1;
    }

    List<Variable> outputs() {
        return outputs;
    }

    /** Whether RETURN takes an expression: the result is neither void nor made of output parameters. */
    boolean returnsValue() {
        return returnsValue;
    }

    Body build(Instruction root, boolean mustReturn, Body.Conflicts conflicts) {
        return new Body(
                root,
                List.copyOf(inputs),
                List.copyOf(outputs),
                found,
                slots,
                List.copyOf(places),
                List.copyOf(userTypes),
                mustReturn,
                printsParameters,
                conflicts);
    }
}
