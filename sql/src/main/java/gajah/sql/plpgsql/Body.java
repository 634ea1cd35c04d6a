package gajah.sql.plpgsql;

import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed routine or DO block.
 *
 * @param inputs the slots that the arguments go to
 * @param outputs the variables that make up a row of the result; none for void
 * @param slots how many the variables take, from 0
 * @param userTypes those of its variables that ALTER can change
 * @param mustReturn whether reaching the end is an error
 * @param printsParameters whether the errors of INTO STRICT show the values that the statement was given
 *
 */
record Body(
        Instruction root,
        List<Variable> inputs,
        List<Variable> outputs,
        Variable found,
        int slots,
        List<Place> places,
        List<Type> userTypes,
        boolean mustReturn,
        boolean printsParameters,
        Conflicts conflicts) {
    /** What a name means that is both a variable and a column. */
    enum Conflicts {
        ERROR,
        USE_VARIABLE,
        USE_COLUMN
    }

    /**
     * A point that errors name in their context. Place 0 is the routine as a whole.
     *
     * @param sql the statement that runs here, if the context shows it
     */
    record Place(String description, @Nullable String sql) {}
}
