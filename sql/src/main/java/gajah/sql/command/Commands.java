package gajah.sql.command;

import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point for every {@link Definition} and {@link Utility} but DO and CALL, and for SET, RESET and SHOW. */
public final class Commands {
    private Commands() {}

    /** The columns of the statement's result; null if it returns no rows. Needs no open transaction. */
    public static @Nullable List<ResultColumn> describe(Statement statement, Context context) {
        throw new UnsupportedOperationException();
    }

    /**
     * Runs the statement. A COPY with the client gives a {@link gajah.sql.context.Copy}; all else is done on return.
     *
     * @param source the text that the tree's positions refer to
     * @param variables what a query inside EXPLAIN or CREATE TABLE AS may use, with its values in {@code parameters}
     */
    public static Cursor execute(
            Statement statement, String source, Variables variables, Values parameters, Context context) {
        throw new UnsupportedOperationException();
    }
}
