package gajah.sql.query;

import gajah.sql.routine.Routine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters and named variables that a routine's statement may use. */
public interface Variables {
    Variables NONE = number -> null;

    /** The variable that a dotted name denotes, as an {@link Expr.Parameter}; null if there is none. */
    default @Nullable Expr named(List<String> name) {
        return null;
    }

    /** $1 and so on; null if there is none. */
    @Nullable
    Expr numbered(int number);

    /** Whether a name that is also a column is an error, as in PL/pgSQL; otherwise the column wins. */
    default boolean conflictsAreErrors() {
        return false;
    }

    /** Whether the variable wins such a conflict, which is then no error after all. */
    default boolean prefersVariables() {
        return false;
    }

    /**
     * The fields that a record variable has now, each of which {@link #named} knows; null if it is no such variable.
     */
    default @Nullable List<String> fieldNames(List<String> name) {
        return null;
    }

    /** A transition table, as a routine that runs like a system view; null if there is none of that name. */
    default @Nullable Routine table(String name) {
        return null;
    }

    /** A foreign key's action must find every row. */
    default boolean bypassesRowSecurity() {
        return false;
    }
}
