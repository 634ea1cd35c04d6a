package gajah.sql.context;

import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One session's statement, planned on first use and again after DDL. It may be open several times at once. */
public interface Prepared {
    /**
     * Takes the statement's table locks and its view. The parameters are copied.
     *
     * @param readOnly for the body of a stable or immutable routine: uses the caller's view, and refuses writes
     */
    Cursor open(Values parameters, boolean readOnly);

    /** The columns that a run would now give; null if it returns no rows. */
    @Nullable
    List<ResultColumn> describe();
}
