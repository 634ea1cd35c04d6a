package gajah.sql.analyze;

import gajah.sql.type.EnumType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the polymorphic types of one call stand for. The parameters of one family agree on an element type: exactly for
 * anyelement and its kin, and after conversion for anycompatible and its kin.
 */
record Polymorphism(Binding exact, Binding compatible) {
    /** Either part is null if no argument tells. */
    record Binding(@Nullable Type element, @Nullable RangeType range) {}

    /** Null if the arguments do not fit the polymorphic parameters, or disagree with each other. */
    static @Nullable Polymorphism bind(Coercion coercion, List<Type> actual, List<Type> declared) {
        Binding exact = bind(coercion, actual, declared, false);
        Binding compatible = bind(coercion, actual, declared, true);
        return exact == null || compatible == null ? null : new Polymorphism(exact, compatible);
    }

    private static @Nullable Binding bind(
            Coercion coercion, List<Type> actual, List<Type> declared, boolean converting) {
        List<Type> elements = new ArrayList<>();
        RangeType range = null;
        for (int i = 0; i < actual.size(); i++) {
            Type parameter = declared.get(i);
            Type argument = actual.get(i);
            if (!parameter.isPolymorphic() || isCompatibleFamily(parameter) != converting) {
                continue;
            }
            if (argument == Types.UNKNOWN) {
                if (converting) {
                    elements.add(argument);
                }
            } else if (!accepts(parameter, argument)) {
                return null;
            } else if (isRange(parameter) || isMultirange(parameter)) {
                Type base = argument.baseType();
                RangeType given = base instanceof MultirangeType multirange ? multirange.range() : (RangeType) base;
                if (range != null && range != given) {
                    return null;
                }
                range = given;
                elements.add(given.subtype().bare());
            } else {
                elements.add(
                        Types.isAnyArray(parameter)
                                ? Objects.requireNonNull(argument.baseType().elementType())
                                : argument);
            }
        }
        if (elements.isEmpty()) {
            return !converting && declared.contains(Types.ANYENUM) ? null : new Binding(null, null);
        }
        Type element = converting ? coercion.commonType(elements) : only(elements);
        if (element == null || (range != null && range.subtype().bare() != element)) {
            return null;
        }
        for (Type restriction :
                converting ? List.of(Types.ANYCOMPATIBLENONARRAY) : List.of(Types.ANYNONARRAY, Types.ANYENUM)) {
            if (declared.contains(restriction) && !accepts(restriction, element)) {
                return null;
            }
        }
        return new Binding(element, range);
    }

    private static @Nullable Type only(List<Type> types) {
        return Collections.frequency(types, types.getFirst()) == types.size() ? types.getFirst() : null;
    }

    /** A domain counts as its base type, except that one over an enum is no enum. */
    static boolean accepts(Type polymorphic, Type actual) {
        Type base = actual.baseType();
        if (Types.isAnyArray(polymorphic)) {
            return base.elementType() != null;
        }
        if (polymorphic == Types.ANYNONARRAY || polymorphic == Types.ANYCOMPATIBLENONARRAY) {
            return base.elementType() == null;
        }
        if (isRange(polymorphic) || isMultirange(polymorphic)) {
            return isRange(polymorphic) ? base instanceof RangeType : base instanceof MultirangeType;
        }
        return polymorphic != Types.ANYENUM || actual instanceof EnumType;
    }

    /** The type of one of a variadic parameter's arguments. */
    static Type variadicElement(Type parameter) {
        if (Types.isAnyArray(parameter)) {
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
        Binding binding = isCompatibleFamily(declared) ? compatible : exact;
        Type bound = isRange(declared) || isMultirange(declared) ? binding.range() : binding.element();
        if (bound == null) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, "could not determine polymorphic type because input has type unknown");
        }
        if (isMultirange(declared)) {
            return ((RangeType) bound).multirange();
        }
        return Types.isAnyArray(declared) ? Types.arrayOf(bound) : bound;
    }

    private static boolean isRange(Type type) {
        return type == Types.ANYRANGE || type == Types.ANYCOMPATIBLERANGE;
    }

    private static boolean isMultirange(Type type) {
        return type == Types.ANYMULTIRANGE || type == Types.ANYCOMPATIBLEMULTIRANGE;
    }

    private static boolean isCompatibleFamily(Type type) {
        return type.name().startsWith("anycompatible");
    }
}
