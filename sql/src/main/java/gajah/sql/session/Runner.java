package gajah.sql.session;

import org.jspecify.annotations.Nullable;
import gajah.sql.context.Prepared;
import java.util.List;
import gajah.sql.query.ResultColumn;
/** One session's way to run one statement. */
interface Runner extends Prepared {
    /** The columns that a run would now give; null if it returns no rows. */
    @Nullable
    List<ResultColumn> describe();
}
