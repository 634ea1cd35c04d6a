package gajah.sql.plpgsql;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.routine.CallTypes;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a polymorphic routine the actual types of one call. */
final class Specialization {
    private Specialization() {}

    static boolean isPolymorphic(UserRoutine routine) {
        for (UserRoutine.Parameter parameter : routine.parameters()) {
            if (parameter.type().isPolymorphic()
                    || (parameter.type() == Types.RECORD && parameter.mode().isInput())) {
                return true;
            }
        }
        return false;
    }

    static boolean isNeeded(UserRoutine routine, CallTypes call) {
        return isPolymorphic(routine) || describesResult(routine, call) || collationOf(call) != null;
    }

    /** The analyzer gives all of a call's arguments the same one. */
    private static @Nullable Collation collationOf(CallTypes call) {
        for (Type argument : call.arguments()) {
            if (argument.collation() != null) {
                return argument.collation();
            }
        }
        return null;
    }

    /** Whether a column definition list says what the routine's records hold. */
    private static boolean describesResult(UserRoutine routine, CallTypes call) {
        return routine.resultType() == Types.RECORD
                && call.result() instanceof CompositeType
                && routine.outputs().isEmpty();
    }

    static UserRoutine of(UserRoutine routine, CallTypes call) {
        Map<Type, Type> actual = new HashMap<>();
        List<Type> declared = routine.parameterTypes();
        learn(actual, routine.resultType(), call.result());
        for (int i = 0; i < declared.size(); i++) {
            learn(actual, declared.get(i), call.argument(i));
        }
        UserRoutine resolved = routine.withTypes(type -> collationOf(call) == null
                ? resolve(actual, type)
                : resolve(actual, type).withCollation(collationOf(call)));
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        int input = 0;
        for (UserRoutine.Parameter parameter : resolved.parameters()) {
            Type given = parameter.mode().isInput() ? call.argument(input++) : Types.RECORD;
            boolean named =
                    parameter.type() == Types.RECORD && parameter.mode() == UserRoutine.Mode.IN && Types.isRow(given);
            parameters.add(
                    named ? new UserRoutine.Parameter(parameter.name(), parameter.mode(), given, null) : parameter);
        }
        return resolved.withSignature(
                parameters, describesResult(routine, call) ? call.result() : resolved.resultType());
    }

    /** The routine with some types that fit, which is enough to check its syntax. */
    static UserRoutine sample(UserRoutine routine) {
        Map<Type, Type> actual = new HashMap<>();
        learn(actual, Types.ANYRANGE, Types.INT4RANGE);
        learn(actual, Types.ANYCOMPATIBLERANGE, Types.INT4RANGE);
        return routine.withTypes(type -> resolve(actual, type));
    }

    private static void learn(Map<Type, Type> actual, Type declared, Type given) {
        if (declared.isPolymorphic() && !given.isPolymorphic()) {
            actual.put(declared, given);
            Type element = Types.isAnyArray(declared) ? given.baseType().elementType() : given;
            if (declared.name().endsWith("range")) {
                RangeType range = given.baseType() instanceof MultirangeType several
                        ? several.range()
                        : (RangeType) given.baseType();
                boolean compatible = family(declared) == Types.ANYCOMPATIBLE;
                actual.put(compatible ? Types.ANYCOMPATIBLERANGE : Types.ANYRANGE, range);
                actual.put(compatible ? Types.ANYCOMPATIBLEMULTIRANGE : Types.ANYMULTIRANGE, range.multirange());
                element = range.subtype();
            }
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
        return Types.isAnyArray(declared) ? Types.arrayOf(element) : element;
    }

    private static Type family(Type declared) {
        return declared.name().startsWith("anycompatible") ? Types.ANYCOMPATIBLE : Types.ANYELEMENT;
    }
}
