package gajah.sql.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters and named variables that a routine's statement may use. */
public interface Variables {
    /** The variable that a dotted name denotes, as an {@link Expr.Parameter}; null if there is none. */
    @Nullable
    Expr named(List<String> name);

    /** $1 and so on; null if there is none. */
    @Nullable
    Expr numbered(int number);

    /** Whether a name that is also a column is an error, as in PL/pgSQL; otherwise the column wins. */
    boolean conflictsAreErrors();
}
