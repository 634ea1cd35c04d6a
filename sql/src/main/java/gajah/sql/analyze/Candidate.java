package gajah.sql.analyze;

import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A routine as one call would use it.
 *
 * @param types the declared type that each of the call's arguments goes to
 * @param parameters the parameter that each argument goes to, from 0
 * @param gathers whether the variadic parameter takes separate arguments
 * @param ambiguous whether another routine of its schema would take the same types
 */
record Candidate(Routine routine, List<Type> types, List<Integer> parameters, boolean gathers, boolean ambiguous) {
    static Candidate operator(Routine routine) {
        return new Candidate(routine, routine.parameterTypes(), List.of(), false, false);
    }

    /**
     * The routines that can take so many arguments, without those that another one hides.
     *
     * @param names those of the last arguments
     * @param spread whether a variadic parameter takes separate arguments, as it does unless the call says VARIADIC
     */
    static List<Candidate> of(List<Routine> routines, int count, List<String> names, boolean spread) {
        List<Candidate> candidates = new ArrayList<>();
        for (Routine routine : routines) {
            Candidate candidate = fit(routine, count, names, spread);
            if (candidate != null) {
                candidate.addTo(candidates);
            }
        }
        return candidates;
    }

    private static @Nullable Candidate fit(Routine routine, int count, List<String> names, boolean spread) {
        List<Type> declared = routine.parameterTypes();
        boolean gathers = spread && routine.isVariadic() && count >= declared.size();
        if ((gathers && !names.isEmpty()) || (!gathers && count > declared.size())) {
            return null;
        }
        int last = declared.size() - 1;
        int positional = count - names.size();
        List<Type> types = new ArrayList<>();
        List<Integer> parameters = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int parameter = i < positional
                    ? Math.min(i, last)
                    : routine.parameterNames().indexOf(names.get(i - positional));
            // The variadic parameter can be named only after VARIADIC, and nothing else can.
            boolean misnamed = routine.isVariadic() && (parameter == last) != (!spread && i == count - 1);
            if (i >= positional && (parameter < positional || misnamed)) {
                return null;
            }
            Type type = declared.get(parameter);
            types.add(gathers && parameter == last ? Polymorphism.variadicElement(type) : type);
            parameters.add(parameter);
        }
        int required = declared.size() - routine.parameterDefaults().size();
        for (int parameter = positional; parameter < required; parameter++) {
            if (!parameters.contains(parameter)) {
                return null;
            }
        }
        return new Candidate(routine, types, parameters, gathers, false);
    }

    /** Of two that take the same types, the earlier schema wins, and then the one that is not variadic. */
    private void addTo(List<Candidate> candidates) {
        for (int i = 0; i < candidates.size(); i++) {
            Candidate earlier = candidates.get(i);
            if (earlier.types.equals(types)) {
                if (earlier.schemaOid() == schemaOid() && (earlier.gathers || !gathers)) {
                    candidates.set(i, new Candidate(routine, types, parameters, gathers, earlier.gathers == gathers));
                }
                return;
            }
        }
        candidates.add(this);
    }

    private int schemaOid() {
        return routine.schemaOid();
    }
}
