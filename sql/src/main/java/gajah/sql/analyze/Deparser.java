package gajah.sql.analyze;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import org.jspecify.annotations.Nullable;

/** Prints expressions as SQL. */
public final class Deparser {
    private Deparser() {}

    /** Text that means the same under any search path and settings. The table is that of a CHECK. */
    public static String stored(Context context, Expr expr, @Nullable Table table) {
        throw new UnsupportedOperationException();
    }

    /** As {@code pg_get_expr} prints it: names are qualified only where the search path needs it. */
    public static String display(Context context, Expr expr, @Nullable Table table) {
        throw new UnsupportedOperationException();
    }
}
