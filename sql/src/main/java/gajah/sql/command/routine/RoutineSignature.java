package gajah.sql.command.routine;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the parameters and the result that one CREATE FUNCTION, PROCEDURE or AGGREGATE declares into types. */
final class RoutineSignature {
    private static final int MAX_PARAMETERS = 100;

    private final Context context;
    private final Names names;
    private final String language;

    /** What the defaults of its parameters name. */
    private final List<Integer> usedByDefaults = new ArrayList<>();

    RoutineSignature(Context context, String language) {
        this.context = context;
        this.language = language;
        names = new Names(context);
    }

    List<Integer> usedByDefaults() {
        return List.copyOf(usedByDefaults);
    }

    List<UserRoutine.Parameter> parameters(List<Definition.FunctionParameter> declared, boolean procedure) {
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        for (Definition.FunctionParameter written : declared) {
            if (written.type().setOf()) {
                throw Errors.invalidFunction("functions cannot accept set arguments")
                        .at(written.position());
            }
            Type type = declaredType(written.type(), false);
            UserRoutine.Parameter parameter = new UserRoutine.Parameter(
                    written.name() == null ? "" : written.name(),
                    RoutineLookup.modeOf(written),
                    type,
                    defaultSql(written, type));
            String problem = problemWith(parameter, parameters, procedure);
            if (problem != null) {
                throw Errors.invalidFunction(problem).at(written.position());
            }
            parameters.add(parameter);
            if (parameters.size() > MAX_PARAMETERS && inputTypes(parameters).size() > MAX_PARAMETERS) {
                throw new DatabaseException(
                        SqlState.TOO_MANY_ARGUMENTS,
                        "functions cannot have more than " + MAX_PARAMETERS + " arguments");
            }
        }
        return List.copyOf(parameters);
    }

    /** An internal function may take or return a shell. One that returns an unknown type makes it a shell. */
    private Type declaredType(TypeName name, boolean returned) {
        boolean internal = language.equals(InstalledExtension.LANGUAGE);
        Type shell = new RoutineLookup(context).shell(name);
        if (shell != null && !internal) {
            throw Errors.invalidFunction(
                    "only a function in LANGUAGE internal can take or return the shell type " + name);
        }
        if (shell != null) {
            context.notice(
                    Context.Severity.NOTICE,
                    new DatabaseException(
                                    SqlState.WRONG_OBJECT_TYPE,
                                    (returned ? "return" : "argument") + " type " + name + " is only a shell")
                            .at(returned ? 0 : name.position()));
            return shell;
        }
        if (internal
                && returned
                && !name.columnReference()
                && context.catalog()
                                .type(names.schemasFor(name.name()), name.name().name())
                        == null) {
            context.notice(
                    Context.Severity.NOTICE,
                    new DatabaseException(
                                    SqlState.UNDEFINED_OBJECT, "type " + Errors.quote(name) + " is not yet defined")
                            .detail("Creating a shell type definition."));
            return names.createShell(name.name());
        }
        Type type = Analyzer.type(context, name).type().bare();
        if (name.columnReference()) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice("type reference " + name.name() + "%TYPE converted to " + type));
        }
        return type;
    }

    private @Nullable String defaultSql(Definition.FunctionParameter parameter, Type type) {
        SourceExpression value = parameter.defaultValue();
        if (value == null) {
            return null;
        }
        if (type.isPolymorphic()) {
            return value.text();
        }
        String name = parameter.name() == null ? "" : parameter.name();
        StoredExpression stored = new StoredExpressions(context)
                .store(
                        Analyzer.columnDefault(context, value.expression(), name, new SizedType(type, Type.NO_TYPMOD)),
                        null);
        usedByDefaults.addAll(stored.references());
        return stored.sql();
    }

    private static @Nullable String problemWith(
            UserRoutine.Parameter parameter, List<UserRoutine.Parameter> earlier, boolean procedure) {
        UserRoutine.Mode mode = parameter.mode();
        if (mode == UserRoutine.Mode.VARIADIC
                && parameter.type().elementType() == null
                && !parameter.type().name().endsWith("array")) {
            return "VARIADIC parameter must be an array";
        }
        if (!mode.isInput() && parameter.defaultSql() != null) {
            return "only input parameters can have default values";
        }
        for (UserRoutine.Parameter other : earlier) {
            if (procedure && mode == UserRoutine.Mode.OUT && other.mode() == UserRoutine.Mode.VARIADIC) {
                return "VARIADIC parameter must be the last parameter";
            }
            if (procedure && mode == UserRoutine.Mode.OUT && other.defaultSql() != null) {
                return "procedure OUT parameters cannot appear after one with a default value";
            }
            boolean bothInput = mode.isInput() && other.mode().isInput();
            if (bothInput && other.mode() == UserRoutine.Mode.VARIADIC) {
                return "VARIADIC parameter must be the last input parameter";
            }
            if (bothInput && other.defaultSql() != null && parameter.defaultSql() == null) {
                return "input parameters after one with a default value must also have defaults";
            }
            boolean sameSide = bothInput || (mode.isOutput() && other.mode().isOutput());
            if (sameSide && !parameter.name().isEmpty() && parameter.name().equals(other.name())) {
                return "parameter name " + Errors.quote(parameter.name()) + " used more than once";
            }
        }
        return null;
    }

    static List<Type> inputTypes(List<UserRoutine.Parameter> parameters) {
        return parameters.stream()
                .filter(each -> each.mode().isInput())
                .map(UserRoutine.Parameter::type)
                .toList();
    }

    Type resultType(Definition.CreateFunction create, List<UserRoutine.Parameter> parameters) {
        List<Type> outputs = parameters.stream()
                .filter(each -> each.mode().isOutput())
                .map(UserRoutine.Parameter::type)
                .toList();
        if (create.procedure()) {
            return outputs.isEmpty() ? Types.VOID : Types.RECORD;
        }
        Type result = outputs.size() == 1 ? outputs.getFirst() : Types.RECORD;
        if (create.returns() != null) {
            Type declared = declaredType(create.returns(), true);
            if (!outputs.isEmpty() && declared.oid() != result.oid()) {
                throw Errors.invalidFunction("function result type must be " + result + " because of OUT parameters");
            }
            result = declared;
        } else if (outputs.isEmpty()) {
            throw Errors.invalidFunction("function result type must be specified");
        }
        for (Type output : outputs.isEmpty() ? List.of(result) : outputs) {
            if (output.isPolymorphic()
                    && inputTypes(parameters).stream().noneMatch(input -> determines(input, output))) {
                throw Errors.invalidFunction("cannot determine result data type");
            }
        }
        return result;
    }

    /** Only a type of the same family tells the actual type, and only a range tells a range. */
    private static boolean determines(Type input, Type output) {
        return input.isPolymorphic()
                && input.name().startsWith("anycompatible") == output.name().startsWith("anycompatible")
                && (input.name().endsWith("range") || !output.name().endsWith("range"));
    }
}
