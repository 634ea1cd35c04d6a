package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/**
 * How a user's aggregate works. Its routines are users' or built-in ones.
 *
 * @param stateTypeOid may be that of a polymorphic type
 * @param initialState as text; null for NULL
 * @param finalOid 0 if the state is the result
 * @param inverseOid takes a row back out of the state; 0 if nothing does
 * @param moving how it works over a frame whose start moves, if in another way
 */
public record Aggregation(
        int transitionOid,
        int stateTypeOid,
        @Nullable String initialState,
        int finalOid,
        int inverseOid,
        Hints hints,
        @Nullable Aggregation moving) {
    /**
     * What changes no answer, and is kept for the catalogs and dumps.
     *
     * @param finalModify as {@code aggfinalmodify}
     */
    public record Hints(int combineOid, int sortOperatorOid, int spaceBytes, boolean finalExtra, char finalModify) {}
}
