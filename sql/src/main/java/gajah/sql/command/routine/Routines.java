package gajah.sql.command.routine;

import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.InternalFunctions;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.Rewrites;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.command.common.StandardBodies;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP of functions and procedures. */
public final class Routines {

    private final Context context;
    private final Names names;
    private final RoutineLookup lookup;

    public Routines(Context context) {
        this.context = context;
        names = new Names(context);
        lookup = new RoutineLookup(context);
    }

    public void create(Definition.CreateFunction create) {

        int schemaOid = names.creationSchema(create.name());
        requireLanguage(create.language());
        RoutineSignature signature = new RoutineSignature(context, create.language());
        List<UserRoutine.Parameter> parameters = signature.parameters(create.parameters(), create.procedure());
        Type resultType = signature.resultType(create, parameters);
        String name = create.name().name();
        UserRoutine routine =
                define(schemaOid, name, RoutineSignature.inputTypes(parameters), create.orReplace(), oid -> {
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
                            UserRoutine.Traits.DEFAULT.withDependencies(signature.usedByDefaults()));
                    return RoutineOptions.apply(context, plain, create.options(), create.settings());
                });
        // A body in SQL is analyzed by its check, and may mean something else under its own settings.
        boolean checkable =
                routine.traits().settings().isEmpty() || !routine.language().equals("sql");
        if (create.language().equals(InstalledExtension.LANGUAGE)) {
            InternalFunctions.check(context, routine);
        } else if (create.standardBody()) {
            bindBody(routine);
        } else if (checkable && context.settings().isOn(Setting.CHECK_FUNCTION_BODIES)) {
            context.instance().service(RoutineChecker.class).check(context, routine);
        }
    }

    private void bindBody(UserRoutine routine) {
        if (routine.parameterTypes().stream().anyMatch(Type::isPolymorphic)) {
            throw Errors.invalidFunction("SQL function with unquoted function body cannot have polymorphic arguments");
        }
        context.instance().service(RoutineChecker.class).check(context, routine);
        context.sessionCatalog().put(StandardBodies.bind(context, routine));
    }

    public static DatabaseException duplicate(String name) {
        return new DatabaseException(
                SqlState.DUPLICATE_FUNCTION,
                "function " + Errors.quote(name) + " already exists with same argument types");
    }

    /** Adds a routine, or replaces the one with these input types, which keeps its OID. */
    public UserRoutine define(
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

    public void alter(Definition.AlterFunction alter) {
        UserRoutine routine = lookup.lock(alter.kind(), alter.function());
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

    private void rename(UserRoutine routine, int schemaOid, String name) {
        names.reserve(schemaOid, name + "()");
        if (lockExisting(schemaOid, name, routine.parameterTypes()) != null) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_FUNCTION,
                    "function " + name + RoutineLookup.list(routine.parameterTypes(), ", ")
                            + " already exists in schema "
                            + Errors.quote(context.catalog().schemaName(schemaOid)));
        }
        Rewrites.around(
                context, List.of(routine.oid()), () -> context.sessionCatalog().put(routine.withName(schemaOid, name)));
    }

    public void drop(Definition.DropFunction drop) {
        String kind = drop.kind().name().toLowerCase(Locale.ROOT);
        List<Integer> oids = new ArrayList<>();
        for (Definition.Signature signature : drop.functions()) {
            List<Type> types;
            try {
                types = lookup.inputTypes(signature);
            } catch (DatabaseException e) {
                Errors.failOrSkip(
                        context,
                        drop.ifExists() && (e.is(SqlState.UNDEFINED_OBJECT) || e.is(SqlState.INVALID_SCHEMA_NAME)),
                        e);
                continue;
            }
            UserRoutine routine = lookup.find(signature, types, kind);
            if (routine == null || !names.lock(routine.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                Errors.failOrSkip(
                        context, drop.ifExists(), lookup.missing(signature.name(), types, kind, drop.ifExists()));
                continue;
            }
            RoutineLookup.requireKind(routine, drop.kind(), signature);
            oids.add(routine.oid());
        }
        Removal.drop(context, oids, drop.cascade());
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
            throw Errors.invalidFunction("cannot change return type of existing function")
                    .hint(hint);
        }
        List<String> oldNames = old.parameterNames();
        List<String> newNames = routine.parameterNames();
        for (int n = 0; n < oldNames.size(); n++) {
            if (!oldNames.get(n).isEmpty() && !oldNames.get(n).equals(newNames.get(n))) {
                throw Errors.invalidFunction("cannot change name of input parameter " + Errors.quote(oldNames.get(n)))
                        .hint(hint);
            }
        }
        if (routine.parameterDefaults().size() < old.parameterDefaults().size()) {
            throw Errors.invalidFunction("cannot remove parameter defaults from existing function")
                    .hint(hint);
        }
    }
}
