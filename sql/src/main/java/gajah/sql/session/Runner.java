package gajah.sql.session;

import gajah.sql.context.Prepared;
import gajah.sql.query.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One session's way to run one statement. */
interface Runner extends Prepared {
    /** The columns that a run would now give; null if it returns no rows. */
    @Nullable
    List<ResultColumn> describe();
}
