package gajah.sql.analyze;

import gajah.sql.context.Context;

/** The answers that the catalog gave to one analysis. */
public final class Lookups {
    /** Whether every name still denotes the same object for this session. */
    public boolean isCurrent(Context context) {
        throw new UnsupportedOperationException();
    }
}
