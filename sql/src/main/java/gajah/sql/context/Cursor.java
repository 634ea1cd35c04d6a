package gajah.sql.context;

import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A running statement. Its work is done once {@link #next} has returned false; one that changes rows has changed
 * them all when it first returns. Whoever opens it closes it, also after an error.
 */
public interface Cursor extends AutoCloseable {
    /** Null for a statement that returns no rows. */
    @Nullable
    List<ResultColumn> columns();

    boolean next();

    /** Runs to the end, dropping any rows, and returns the row count, or 0 if there is none. */
    default long drain() {
        boolean more;
        do {
            more = next();
        } while (more);
        return Math.max(0, rowCount());
    }

    /** Holds the current row, in {@link #slots}, until the next call. */
    Values values();

    int[] slots();

    /** Whether its rows go in binary form to a client that has no other way to ask. */
    default boolean isBinary() {
        return false;
    }

    /** The command tag without its count: "SELECT", "INSERT 0", "CREATE TABLE". */
    String tag();

    /** Rows returned or changed so far; -1 if the tag takes no count. */
    long rowCount();

    @Override
    void close();
}
