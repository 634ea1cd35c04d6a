package gajah.sql.evaluate;

import org.jspecify.annotations.Nullable;

/** Rows that come a batch at a time. For one thread. */
public interface Batches {
    /** At least one row, valid until the next call; or null, after which it is not called again. */
    @Nullable
    Batch next();
}
