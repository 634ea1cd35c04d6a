package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among operators or functions when none matches exactly, by the steps of the manual's Type Conversion chapter.
 */
final class Overloads {
    private Overloads() {}

    static @Nullable Candidate exact(List<Candidate> candidates, List<Type> arguments) {
        for (Candidate candidate : candidates) {
            if (candidate.types().equals(arguments)) {
                return candidate;
            }
        }
        return null;
    }

    /** Returns none if no candidate fits, and several if the call is ambiguous. */
    static List<Candidate> best(Coercion coercion, List<Candidate> candidates, List<Type> given) {
        List<Candidate> left = fitting(coercion, candidates, given);
        List<Type> arguments = new ArrayList<>(given);
        arguments.replaceAll(type -> type.baseType().bare());
        left = mostMatches(left, arguments, false);
        left = mostMatches(left, arguments, true);
        if (left.size() > 1 && arguments.contains(Types.UNKNOWN)) {
            left = byCategoryOfUnknowns(left, arguments);
        }
        Type known = soleKnownType(arguments);
        if (left.size() > 1 && known != null) {
            List<Candidate> alike = fitting(coercion, left, Collections.nCopies(arguments.size(), known));
            return alike.size() == 1 ? alike : left;
        }
        return left;
    }

    private static List<Candidate> fitting(Coercion coercion, List<Candidate> candidates, List<Type> arguments) {
        List<Candidate> fitting = new ArrayList<>();
        for (Candidate candidate : candidates) {
            if (fits(coercion, candidate.types(), arguments)) {
                fitting.add(candidate);
            }
        }
        return fitting;
    }

    private static boolean fits(Coercion coercion, List<Type> declared, List<Type> arguments) {
        boolean polymorphic = false;
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).isPolymorphic() && declared.get(i) != Types.ANY) {
                polymorphic = true;
            } else if (!coercion.allows(arguments.get(i), declared.get(i), Conversion.IMPLICIT)) {
                return false;
            }
        }
        return !polymorphic || Polymorphism.bind(coercion, arguments, declared) != null;
    }

    private static List<Candidate> mostMatches(
            List<Candidate> candidates, List<Type> arguments, boolean preferredCounts) {
        List<Candidate> best = new ArrayList<>();
        int most = 0;
        for (Candidate candidate : candidates) {
            int matches = 0;
            for (int i = 0; i < arguments.size(); i++) {
                Type argument = arguments.get(i);
                Type declared = candidate.types().get(i);
                boolean preferred =
                        preferredCounts && declared.isPreferred() && declared.category() == argument.category();
                if (argument != Types.UNKNOWN && (declared == argument || preferred)) {
                    matches++;
                }
            }
            if (matches > most) {
                most = matches;
                best.clear();
            }
            if (matches == most) {
                best.add(candidate);
            }
        }
        return best;
    }

    /** An unknown is a string if any candidate takes one there, or else of the one category that they all take. */
    private static List<Candidate> byCategoryOfUnknowns(List<Candidate> candidates, List<Type> arguments) {
        List<Candidate> kept = new ArrayList<>(candidates);
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) != Types.UNKNOWN) {
                continue;
            }
            Set<Character> categories = new HashSet<>();
            Set<Character> withPreferredType = new HashSet<>();
            for (Candidate candidate : candidates) {
                Type type = candidate.types().get(i);
                categories.add(type.category());
                if (type.isPreferred()) {
                    withPreferredType.add(type.category());
                }
            }
            if (categories.size() > 1 && !categories.contains(TypeCategory.STRING)) {
                return candidates;
            }
            char category = categories.contains(TypeCategory.STRING)
                    ? TypeCategory.STRING
                    : categories.iterator().next();
            int argument = i;
            kept.removeIf(candidate -> {
                Type type = candidate.types().get(argument);
                return type.category() != category || (withPreferredType.contains(category) && !type.isPreferred());
            });
        }
        return kept.isEmpty() ? candidates : kept;
    }

    private static @Nullable Type soleKnownType(List<Type> arguments) {
        Type known = null;
        for (Type argument : arguments) {
            if (argument != Types.UNKNOWN) {
                if (known != null && known != argument) {
                    return null;
                }
                known = argument;
            }
        }
        return known;
    }

    static List<Type> typesOf(List<Expr> values) {
        Type[] types = new Type[values.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = values.get(i).type();
        }
        return List.of(types);
    }
}
