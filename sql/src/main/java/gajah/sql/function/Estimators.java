package gajah.sql.function;

import gajah.sql.routine.Builtin;
import gajah.storage.error.DatabaseException;

/**
 * The functions that an operator may name in RESTRICT and JOIN. They exist to be named: the planner goes by its own
 * estimates.
 */
public final class Estimators {
    private Estimators() {}

    @Builtin({
        "eqsel() #101",
        "neqsel() #102",
        "scalarltsel() #103",
        "scalargtsel() #104",
        "scalarlesel() #336",
        "scalargesel() #337",
        "areasel() #139",
        "positionsel() #1300",
        "contsel() #1302",
        "likesel() #1819",
        "matchingsel() #5040",
        "eqjoinsel() #105",
        "neqjoinsel() #106",
        "scalarltjoinsel() #107",
        "scalargtjoinsel() #108",
        "scalarlejoinsel() #386",
        "scalargejoinsel() #398",
        "areajoinsel() #140",
        "positionjoinsel() #1301",
        "contjoinsel() #1303",
        "likejoinsel() #1816",
        "matchingjoinsel() #5041"
    })
    @SuppressWarnings("DoNotCallSuggester") // generated code calls it
    public static double calledDirectly() {
        throw DatabaseException.unsupported("calling a selectivity estimator");
    }
}
