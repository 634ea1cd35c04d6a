package gajah.sql.command.common;

import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.function.RangeConstructors;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.type.BaseType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the built-in behind a routine in LANGUAGE internal, whose body names it. */
public final class InternalFunctions {
    private InternalFunctions() {}

    /** The one that takes and gives values that are held as the routine's are. A shell stands for any type. */
    public static @Nullable BuiltinRoutine find(Context context, UserRoutine routine) {
        for (BuiltinRoutine function : named(context, routine.body())) {
            List<Type> declared = routine.parameterTypes();
            if (routine.body().contains(".")
                    && function.parameterTypes().equals(declared)
                    && function.resultType() == routine.resultType()
                    && function.returnsSet() == routine.returnsSet()
                    && function.outputs().equals(routine.outputs())) {
                return function;
            }
            boolean fits = function.kind() == Routine.Kind.FUNCTION
                    && function.parameterTypes().size() == declared.size()
                    && function.returnsSet() == routine.returnsSet()
                    && function.outputs().isEmpty()
                    && isHeldAs(routine.resultType(), function.resultType());
            for (int i = 0; fits && i < declared.size(); i++) {
                fits = isHeldAs(declared.get(i), function.parameterTypes().get(i));
            }
            if (fits && (!isPolymorphic(function) || isRangeConstructor(routine))) {
                return function;
            }
        }
        return null;
    }

    private static boolean isPolymorphic(Routine function) {
        return function.resultType().isPolymorphic()
                || function.parameterTypes().stream().anyMatch(Type::isPolymorphic);
    }

    private static boolean isRangeConstructor(UserRoutine routine) {
        Type result = routine.resultType();
        return routine.body().contains("range_constructor")
                && (result instanceof RangeType || result instanceof MultirangeType);
    }

    private static List<BuiltinRoutine> named(Context context, String body) {
        Builtins builtins = context.instance().service(Builtins.class);
        String[] parts = body.contains("range_constructor")
                ? new String[] {RangeConstructors.GROUP, body}
                : body.split("\\.", 2);
        return parts.length == 1
                ? builtins.functions(body)
                : builtins.extensionFunctions(parts[0]).stream()
                        .filter(function -> function.name().equals(parts[1]))
                        .toList();
    }

    private static boolean isHeldAs(Type declared, Type builtin) {
        Type held = BaseType.representationOf(declared);
        return held == builtin
                || held instanceof ShellType
                || builtin.isPolymorphic()
                || (isString(held) && isString(builtin));
    }

    public static boolean isString(Type type) {
        return type.isCollatable() && type.elementType() == null;
    }

    /**
     * Fails if the body names nothing, or nothing that could be called. Only types use a receive or typmod function.
     */
    public static void check(Context context, UserRoutine routine) {
        boolean forTypes = routine.body().endsWith("recv") || routine.body().matches(".*typmod(in|out)");
        if (!forTypes && named(context, routine.body()).isEmpty()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_FUNCTION, "there is no built-in function named " + Errors.quote(routine.body()));
        }
        Errors.refuseIf(routine.body().contains("range_constructor"), "declaring a range's constructor");
    }

    /** The built-in type whose input function the routine is. */
    public static Type typeReadBy(Context context, @Nullable UserRoutine input) {
        BuiltinRoutine function =
                input == null || !input.language().equals(InstalledExtension.LANGUAGE) ? null : find(context, input);
        if (function == null || function.resultType().category() == TypeCategory.PSEUDO) {
            throw DatabaseException.unsupported("a base type whose input function is not that of a built-in type");
        }
        return function.resultType();
    }

    public static boolean writes(Context context, @Nullable Routine output, Type type) {
        BuiltinRoutine function =
                output instanceof UserRoutine own && own.language().equals(InstalledExtension.LANGUAGE)
                        ? find(context, own)
                        : null;
        return function != null && isHeldAs(type, function.parameterTypes().getFirst());
    }
}
