package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/**
 * How a user's aggregate works. Its routines are users' or built-in ones.
 *
 * @param stateTypeOid may be that of a polymorphic type
 * @param initialState as text; null for NULL
 * @param finalOid 0 if the state is the result
 */
public record Aggregation(
        int transitionOid, int stateTypeOid, @Nullable String initialState, int finalOid) {}
