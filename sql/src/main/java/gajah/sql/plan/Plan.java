package gajah.sql.plan;

import gajah.sql.context.Context;
import java.util.List;

/** How to run a statement. Immutable, and shared by all sessions. */
public final class Plan {
    Plan() {}

    /** Whether a table has grown or shrunk so much that planning again is worthwhile. A few loads for each table. */
    public boolean isStale() {
        return false;
    }

    /** The lines of EXPLAIN's text format. */
    public List<String> explain(Context context, boolean costs) {
        throw new UnsupportedOperationException();
    }
}
