package gajah.sql.plan;

import gajah.sql.context.Context;
import gajah.sql.query.QueryTree;
import gajah.sql.type.Values;
import org.jspecify.annotations.Nullable;

/** Chooses how to run an analyzed statement. */
public final class Planner {
    private Planner() {}

    /** The hints are likely values of the parameters. They guide estimates only: the plan is right for any values. */
    public static Plan plan(Context context, QueryTree query, @Nullable Values hints) {
        throw new UnsupportedOperationException();
    }
}
