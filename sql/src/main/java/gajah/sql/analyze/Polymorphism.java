package gajah.sql.analyze;

import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the polymorphic types of one call stand for.
 *
 * @param element the type of anyelement; null if no argument tells
 * @param compatible the type of anycompatible; null if the call has none
 */
record Polymorphism(@Nullable Type element, @Nullable Type compatible) {
    /** Null if the arguments do not fit the polymorphic parameters, or disagree with each other. */
    static @Nullable Polymorphism bind(Coercion coercion, List<Type> actual, List<Type> declared) {
        Type element = null;
        List<Type> compatibles = new ArrayList<>();
        for (int i = 0; i < actual.size(); i++) {
            Type parameter = declared.get(i);
            Type argument = actual.get(i);
            if (!parameter.isPolymorphic()) {
                continue;
            }
            if (argument != Types.UNKNOWN && !accepts(parameter, argument)) {
                return null;
            }
            Type given = isArray(parameter) ? Objects.requireNonNullElse(argument.elementType(), argument) : argument;
            if (isCompatibleFamily(parameter)) {
                compatibles.add(given);
            } else if (given != Types.UNKNOWN) {
                if (element != null && element != given) {
                    return null;
                }
                element = given;
            }
        }
        Type compatible = compatibles.isEmpty() ? null : coercion.commonType(compatibles);
        boolean fits = (compatibles.isEmpty() || compatible != null)
                && !declared.contains(Types.ANYENUM)
                && !(declared.contains(Types.ANYNONARRAY) && element != null && element.elementType() != null)
                && !(declared.contains(Types.ANYCOMPATIBLENONARRAY)
                        && compatible != null
                        && compatible.elementType() != null);
        return fits ? new Polymorphism(element, compatible) : null;
    }

    static boolean accepts(Type polymorphic, Type actual) {
        if (isArray(polymorphic)) {
            return actual.elementType() != null;
        }
        if (polymorphic == Types.ANYNONARRAY || polymorphic == Types.ANYCOMPATIBLENONARRAY) {
            return actual.elementType() == null;
        }
        return polymorphic != Types.ANYENUM;
    }

    /** The type of one of a variadic parameter's arguments. */
    static Type variadicElement(Type parameter) {
        if (isArray(parameter)) {
            return parameter == Types.ANYARRAY ? Types.ANYELEMENT : Types.ANYCOMPATIBLE;
        }
        return Objects.requireNonNullElse(parameter.elementType(), parameter);
    }

    List<Type> resolve(List<Type> declared) {
        List<Type> resolved = new ArrayList<>();
        for (Type type : declared) {
            resolved.add(resolve(type));
        }
        return resolved;
    }

    Type resolve(Type declared) {
        if (!declared.isPolymorphic()) {
            return declared;
        }
        Type bound = isCompatibleFamily(declared) ? compatible : element;
        if (bound == null) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "could not determine polymorphic type because input has type unknown");
        }
        return isArray(declared) ? Types.arrayOf(bound) : bound;
    }

    private static boolean isArray(Type type) {
        return type == Types.ANYARRAY || type == Types.ANYCOMPATIBLEARRAY;
    }

    private static boolean isCompatibleFamily(Type type) {
        return type == Types.ANYCOMPATIBLE || type == Types.ANYCOMPATIBLEARRAY || type == Types.ANYCOMPATIBLENONARRAY;
    }
}
