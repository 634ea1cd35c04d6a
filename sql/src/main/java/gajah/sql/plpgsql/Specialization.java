package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a polymorphic routine the actual types of one call. */
final class Specialization {
    private Specialization() {}

    static boolean isPolymorphic(UserRoutine routine) {
        for (UserRoutine.Parameter parameter : routine.parameters()) {
            if (parameter.type().isPolymorphic()) {
                return true;
            }
        }
        return false;
    }

    static UserRoutine of(UserRoutine routine, CallTypes call) {
        Map<Type, Type> actual = new HashMap<>();
        List<Type> declared = routine.parameterTypes();
        learn(actual, routine.resultType(), call.result());
        for (int i = 0; i < declared.size(); i++) {
            learn(actual, declared.get(i), call.argument(i));
        }
        return routine.withTypes(type -> resolve(actual, type));
    }

    /** The routine with some types that fit, which is enough to check its syntax. */
    static UserRoutine sample(UserRoutine routine) {
        Map<Type, Type> actual = Map.of(Types.ANYELEMENT, Types.INT4, Types.ANYCOMPATIBLE, Types.INT4);
        return routine.withTypes(type -> resolve(actual, type));
    }

    private static void learn(Map<Type, Type> actual, Type declared, Type given) {
        if (declared.isPolymorphic() && !given.isPolymorphic()) {
            actual.put(declared, given);
            Type element = isArray(declared)
                    ? given.baseType().elementType()
                    : declared.name().endsWith("range") ? null : given;
            if (element != null) {
                actual.put(family(declared), element);
            }
        }
    }

    private static Type resolve(Map<Type, Type> actual, Type declared) {
        Type known = declared.isPolymorphic() ? actual.get(declared) : declared;
        if (known != null) {
            return known;
        }
        Type element = actual.get(family(declared));
        if (element == null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "could not determine the actual type of " + declared);
        }
        return isArray(declared) ? Types.arrayOf(element) : element;
    }

    private static boolean isArray(Type declared) {
        return declared == Types.ANYARRAY || declared == Types.ANYCOMPATIBLEARRAY;
    }

    private static Type family(Type declared) {
        return declared.name().startsWith("anycompatible") ? Types.ANYCOMPATIBLE : Types.ANYELEMENT;
    }
}
