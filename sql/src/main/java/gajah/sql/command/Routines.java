package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP of functions and procedures. */
final class Routines {
    private static final int MAX_PARAMETERS = 100;

    private final Context context;
    private final Names names;

    /** That of the routine being created. */
    private String language = "";

    /** What the defaults of its parameters name. */
    private final List<Integer> usedByDefaults = new ArrayList<>();

    Routines(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateFunction create) {

        int schemaOid = names.creationSchema(create.name());
        requireLanguage(create.language());
        language = create.language();
        List<UserRoutine.Parameter> parameters = parameters(create.parameters(), create.procedure());
        Type resultType = resultType(create, parameters);
        String name = create.name().name();
        UserRoutine routine = define(schemaOid, name, inputTypes(parameters), create.orReplace(), oid -> {
            UserRoutine plain = new UserRoutine(
                    oid,
                    schemaOid,
                    name,
                    create.procedure() ? Routine.Kind.PROCEDURE : Routine.Kind.FUNCTION,
                    parameters,
                    resultType,
                    create.returns() != null && create.returns().setOf(),
                    false,
                    Volatility.VOLATILE,
                    create.language(),
                    create.body(),
                    UserRoutine.Traits.DEFAULT.withDependencies(List.copyOf(usedByDefaults)));
            return RoutineOptions.apply(context, plain, create.options(), create.settings());
        });
        // A body in SQL is analyzed by its check, and may mean something else under its own settings.
        boolean checkable =
                routine.traits().settings().isEmpty() || !routine.language().equals("sql");
        if (language.equals(InstalledExtension.LANGUAGE)) {
            InternalFunctions.check(context, routine);
        } else if (create.standardBody()) {
            bindBody(routine);
        } else if (checkable && context.settings().isOn(Setting.CHECK_FUNCTION_BODIES)) {
            context.instance().service(RoutineChecker.class).check(context, routine);
        }
    }

    private void bindBody(UserRoutine routine) {
        if (routine.parameterTypes().stream().anyMatch(Type::isPolymorphic)) {
            throw invalid("SQL function with unquoted function body cannot have polymorphic arguments");
        }
        context.instance().service(RoutineChecker.class).check(context, routine);
        context.sessionCatalog().put(StandardBodies.bind(context, routine));
    }

    static DatabaseException duplicate(String name) {
        return new DatabaseException(
                SqlState.DUPLICATE_FUNCTION,
                "function " + Errors.quote(name) + " already exists with same argument types");
    }

    /** Adds a routine, or replaces the one with these input types, which keeps its OID. */
    UserRoutine define(
            int schemaOid, String name, List<Type> inputs, boolean orReplace, IntFunction<UserRoutine> withOid) {
        names.reserve(schemaOid, name + "()");
        UserRoutine old = lockExisting(schemaOid, name, inputs);
        if (old != null && !orReplace) {
            throw duplicate(name);
        }
        UserRoutine routine = withOid.apply(old == null ? names.newOid() : old.oid());
        if (old != null) {
            context.access().requireOwner(old);
            requireCompatible(old, routine);
        }
        context.sessionCatalog().put(routine);
        return routine;
    }

    void alter(Definition.AlterFunction alter) {
        UserRoutine routine = lock(alter.kind(), alter.function());
        switch (alter.action()) {
            case null ->
                context.sessionCatalog().put(RoutineOptions.apply(context, routine, alter.options(), alter.settings()));
            case AlterAction.Rename rename -> rename(routine, routine.schemaOid(), rename.newName());
            case AlterAction.SetSchema move ->
                rename(routine, names.creationSchema(move.schema(), routine.name()), routine.name());
            case AlterAction.SetOwner owner -> new Owners(context).change(routine, owner.role());
            default -> throw new AssertionError(alter.action());
        }
    }

    /** Finds the routine, which must exist and be of that kind. */
    UserRoutine lock(Definition.ObjectKind kind, Definition.Signature signature) {
        String word = kind.name().toLowerCase(Locale.ROOT);
        List<Type> types = signature.parameters() == null ? null : declaredInputTypes(signature.parameters());
        UserRoutine found = find(signature, types, word);
        UserRoutine routine = found != null && names.lock(found.oid(), LockMode.EXCLUSIVE)
                ? context.catalog().routine(found.oid())
                : null;
        if (routine == null) {
            throw missing(signature.name(), types, word, false);
        }
        requireKind(routine, kind, signature);
        context.access().requireOwner(routine);
        return routine;
    }

    /** Takes no lock, and needs no right. */
    UserRoutine lookUp(Definition.Signature signature) {
        List<Type> types = signature.parameters() == null ? null : declaredInputTypes(signature.parameters());
        UserRoutine found = find(signature, types, "function");
        if (found == null) {
            throw missing(signature.name(), types, "function", false);
        }
        return found;
    }

    private static void requireKind(UserRoutine routine, Definition.ObjectKind kind, Definition.Signature signature) {
        if (kind != Definition.ObjectKind.ROUTINE && !routine.kind().name().equals(kind.name())) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    signature.name()
                            + list(routine.parameterTypes(), ", ")
                            + (kind == Definition.ObjectKind.AGGREGATE ? " is not an " : " is not a ")
                            + kind.name().toLowerCase(Locale.ROOT));
        }
    }

    private void rename(UserRoutine routine, int schemaOid, String name) {
        names.reserve(schemaOid, name + "()");
        if (lockExisting(schemaOid, name, routine.parameterTypes()) != null) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_FUNCTION,
                    "function " + name + list(routine.parameterTypes(), ", ") + " already exists in schema "
                            + Errors.quote(context.catalog().schemaName(schemaOid)));
        }
        Rewrites.around(
                context, List.of(routine.oid()), () -> context.sessionCatalog().put(routine.withName(schemaOid, name)));
    }

    void drop(Definition.DropFunction drop) {
        String kind = drop.kind().name().toLowerCase(Locale.ROOT);
        List<Integer> oids = new ArrayList<>();
        for (Definition.Signature signature : drop.functions()) {
            List<Type> types;
            try {
                types = signature.parameters() == null ? null : declaredInputTypes(signature.parameters());
            } catch (DatabaseException e) {
                Errors.failOrSkip(
                        context,
                        drop.ifExists() && (e.is(SqlState.UNDEFINED_OBJECT) || e.is(SqlState.INVALID_SCHEMA_NAME)),
                        e);
                continue;
            }
            UserRoutine routine = find(signature, types, kind);
            if (routine == null || !names.lock(routine.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                Errors.failOrSkip(context, drop.ifExists(), missing(signature.name(), types, kind, drop.ifExists()));
                continue;
            }
            requireKind(routine, drop.kind(), signature);
            oids.add(routine.oid());
        }
        Removal.drop(context, oids, drop.cascade());
    }

    /** A list without modes may also name all of a procedure's parameters, as the standard has it. */
    private @Nullable UserRoutine find(Definition.Signature signature, @Nullable List<Type> types, String kind) {
        QualifiedName name = signature.name();
        boolean listsAll = (kind.equals("procedure") || kind.equals("routine"))
                && signature.parameters() != null
                && signature.parameters().stream().noneMatch(Definition.FunctionParameter::modeWritten);
        int[] schemas = names.schemasFor(name);
        List<UserRoutine> found = new ArrayList<>(
                name.schema() != null && schemas.length == 1
                        ? context.catalog().routines(schemas[0], name.name())
                        : context.catalog().routines(schemas, name.name()));
        if (types != null) {
            found.removeIf(routine -> !routine.parameterTypes().equals(types)
                    && !(listsAll && routine.asCalled().parameterTypes().equals(types)));
        }
        if (found.size() > 1) {
            throw new DatabaseException(
                            SqlState.AMBIGUOUS_FUNCTION, kind + " name " + Errors.quote(name) + " is not unique")
                    .hint("Specify the argument list to select the " + kind + " unambiguously.");
        }
        if (found.isEmpty()
                && types != null
                && Arrays.stream(schemas).anyMatch(oid -> oid == Schema.PG_CATALOG_OID)
                && context.instance().service(Builtins.class).function(name.name(), types.toArray(Type[]::new))
                        != null) {
            context.access().requireSuperuser("change a built-in function");
            throw new DatabaseException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop function " + name.name() + list(types, ",")
                            + " because it is required by the database system");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    private DatabaseException missing(QualifiedName name, @Nullable List<Type> types, String kind, boolean forNotice) {
        if (name.schema() != null && context.schema(name.schema()) == null) {
            return Errors.missingSchema(name.schema());
        }
        String message = types == null && !forNotice
                ? "could not find a " + kind + " named " + Errors.quote(name)
                : kind + " " + name + list(types == null ? List.of() : types, forNotice ? "," : ", ")
                        + " does not exist";
        return new DatabaseException(SqlState.UNDEFINED_FUNCTION, message);
    }

    private static String list(List<Type> types, String separator) {
        StringJoiner text = new StringJoiner(separator, "(", ")");
        types.forEach(type -> text.add(type.displayName()));
        return text.toString();
    }

    List<Type> declaredInputTypes(List<Definition.FunctionParameter> parameters) {
        List<Type> types = new ArrayList<>();
        for (Definition.FunctionParameter parameter : parameters) {
            if (modeOf(parameter).isInput()) {
                types.add(
                        shell(parameter.type()) instanceof Type shell
                                ? shell
                                : Analyzer.type(context, parameter.type()).type());
            }
        }
        return types;
    }

    private @Nullable UserRoutine lockExisting(int schemaOid, String name, List<Type> types) {
        for (UserRoutine routine : context.catalog().routines(schemaOid, name)) {
            // Keeps out a DROP, but not those who only depend on it.
            if (routine.parameterTypes().equals(types) && names.lock(routine.oid(), LockMode.EXCLUSIVE)) {
                return routine;
            }
        }
        return null;
    }

    private static void requireLanguage(String language) {
        Errors.refuseIf(language.equals("c"), "the language " + language);
        if (!List.of("plpgsql", "sql", InstalledExtension.LANGUAGE).contains(language)) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "language", language);
        }
    }

    private @Nullable Type shell(TypeName name) {
        return name.arrayDimensions() == 0
                        && !name.columnReference()
                        && context.catalog()
                                        .type(
                                                names.schemasFor(name.name()),
                                                name.name().name())
                                instanceof ShellType shell
                ? shell
                : null;
    }

    /** An internal function may take or return a shell. One that returns an unknown type makes it a shell. */
    private Type declaredType(TypeName name, boolean returned) {
        boolean internal = language.equals(InstalledExtension.LANGUAGE);
        Type shell = shell(name);
        if (shell != null && !internal) {
            throw invalid("only a function in LANGUAGE internal can take or return the shell type " + name);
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
            return new DefinedTypes(context).createShell(name.name());
        }
        Type type = Analyzer.type(context, name).type().bare();
        if (name.columnReference()) {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice("type reference " + name.name() + "%TYPE converted to " + type));
        }
        return type;
    }

    List<UserRoutine.Parameter> parameters(List<Definition.FunctionParameter> declared, boolean procedure) {
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        for (Definition.FunctionParameter written : declared) {
            if (written.type().setOf()) {
                throw invalid("functions cannot accept set arguments").at(written.position());
            }
            Type type = declaredType(written.type(), false);
            UserRoutine.Parameter parameter = new UserRoutine.Parameter(
                    written.name() == null ? "" : written.name(), modeOf(written), type, defaultSql(written, type));
            String problem = problemWith(parameter, parameters, procedure);
            if (problem != null) {
                throw invalid(problem).at(written.position());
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

    private static UserRoutine.Mode modeOf(Definition.FunctionParameter parameter) {
        return UserRoutine.Mode.valueOf(parameter.mode().name());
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

    private static List<Type> inputTypes(List<UserRoutine.Parameter> parameters) {
        return parameters.stream()
                .filter(each -> each.mode().isInput())
                .map(UserRoutine.Parameter::type)
                .toList();
    }

    private Type resultType(Definition.CreateFunction create, List<UserRoutine.Parameter> parameters) {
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
                throw invalid("function result type must be " + result + " because of OUT parameters");
            }
            result = declared;
        } else if (outputs.isEmpty()) {
            throw invalid("function result type must be specified");
        }
        for (Type output : outputs.isEmpty() ? List.of(result) : outputs) {
            if (output.isPolymorphic()
                    && inputTypes(parameters).stream().noneMatch(input -> determines(input, output))) {
                throw invalid("cannot determine result data type");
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

    /** Stored expressions and plans that call the old routine must still make sense with the new one. */
    private static void requireCompatible(UserRoutine old, UserRoutine routine) {
        if (old.kind() != routine.kind()) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot change routine kind");
        }
        String hint = "Use DROP " + old.kind() + " " + old.name() + old.describeParameters() + " first.";
        boolean isRecord = old.resultType().oid() == Types.RECORD.oid();
        if (old.resultType().oid() != routine.resultType().oid()
                || old.returnsSet() != routine.returnsSet()
                || (isRecord && !old.outputs().equals(routine.outputs()))) {
            throw invalid("cannot change return type of existing function").hint(hint);
        }
        List<String> oldNames = old.parameterNames();
        List<String> newNames = routine.parameterNames();
        for (int n = 0; n < oldNames.size(); n++) {
            if (!oldNames.get(n).isEmpty() && !oldNames.get(n).equals(newNames.get(n))) {
                throw invalid("cannot change name of input parameter " + Errors.quote(oldNames.get(n)))
                        .hint(hint);
            }
        }
        if (routine.parameterDefaults().size() < old.parameterDefaults().size()) {
            throw invalid("cannot remove parameter defaults from existing function")
                    .hint(hint);
        }
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_FUNCTION_DEFINITION, message);
    }
}
