package gajah.sql.routine;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A built-in whose arguments have a collation that changes what it does. It has the signature and the name of the plain
 * one, and calls the namesake in {@link #VARIANTS} if there is one.
 */
public record CollatedRoutine(BuiltinRoutine plain, BuiltinRoutine variant) implements DerivedRoutine {
    /** Holds the variants as an extension does, so that no name leads to them. */
    public static final String VARIANTS = "collated";

    private static final Set<String> ORDERING_AGGREGATES = Set.of("min", "max", "mode", "percentile_disc");
    private static final Set<String> GOING_BY_TYPE = Set.of(
            "bttextcmp",
            "bpcharcmp",
            "text_larger",
            "text_smaller",
            "bpchar_larger",
            "bpchar_smaller",
            "hashbpchar",
            "hashbpcharextended");
    private static final Set<String> CASE_MAPPING = Set.of(
            "lower",
            "upper",
            "initcap",
            "casefold",
            "texticlike",
            "texticnlike",
            "bpchariclike",
            "bpcharicnlike",
            "nameiclike",
            "nameicnlike");

    /** Null if the routine does the same under this collation as under the default. */
    public static @Nullable Routine of(Builtins builtins, BuiltinRoutine plain, List<Type> types, Collation collation) {
        if (plain.kind() == Kind.AGGREGATE) {
            return ORDERING_AGGREGATES.contains(plain.name()) ? plain : null;
        }
        if (plain.name().equals("pg_collation_for")) {
            return plain;
        }
        if (plain.parameterTypes().stream().anyMatch(Type::isPolymorphic)) {
            return types.stream().anyMatch(Type::isPlainArray) ? new CollatedRoutine(plain, plain) : null;
        }
        if (plain.comparison() != null || GOING_BY_TYPE.contains(plain.name())) {
            return collation.ordersByCodePoint() ? null : new CollatedRoutine(plain, plain);
        }
        boolean matters =
                CASE_MAPPING.contains(plain.name()) || !collation.isDeterministic() || collation.isIndeterminate();
        for (BuiltinRoutine variant : matters ? builtins.extensionFunctions(VARIANTS) : List.<BuiltinRoutine>of()) {
            if (variant.name().equals(plain.name()) && variant.parameterTypes().equals(plain.parameterTypes())) {
                return new CollatedRoutine(plain, variant);
            }
        }
        boolean takesPattern = plain.name().contains("regex")
                || (plain.name().equals("substring") && plain.parameterTypes().get(1) == Types.TEXT);
        if (matters && takesPattern) {
            throw collation.isIndeterminate()
                    ? Collation.indeterminate("regular expression")
                    : new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "nondeterministic collations are not supported for regular expressions");
        }
        return null;
    }

    @Override
    public Invoker invoker(List<Type> argumentTypes, Type resultType) {
        Comparison comparison = comparison();
        if (comparison != null) {
            Type type = argumentTypes.getFirst();
            return (environment, values, slots, result) ->
                    values.setLong(result, comparison.holds(type.compare(values, slots[0], values, slots[1])) ? 1 : 0);
        }
        Invoker invoker = variant.invoker(argumentTypes, resultType);
        // Functions compare an array's elements by the type that the value itself has.
        return (environment, values, slots, result) -> {
            for (int i = 0; i < slots.length; i++) {
                if (argumentTypes.get(i).elementType() instanceof Type element
                        && !values.nulls[slots[i]]
                        && values.object(slots[i]) instanceof ArrayValue array
                        && !Collation.orderAlike(element, array.elementType())) {
                    values.setObject(slots[i], array.withElements(element, array.elements()));
                }
            }
            invoker.invoke(environment, values, slots, result);
        };
    }

    @Override
    public List<Type> parameterTypes() {
        return plain.parameterTypes();
    }

    @Override
    public boolean isVariadic() {
        return plain.isVariadic();
    }

    @Override
    public boolean isStrict() {
        return plain.isStrict();
    }

    @Override
    public @Nullable String operator() {
        return plain.operator();
    }

    @Override
    public @Nullable Comparison comparison() {
        return plain.comparison();
    }

    @Override
    public boolean sharesOrdering() {
        return plain.sharesOrdering();
    }
}
