package gajah.sql.plpgsql;

import gajah.storage.error.DatabaseException;
import gajah.sql.context.Context;
import gajah.sql.routine.Invoker;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.routine.Routine;
/** One session's routines and DO blocks. */
public final class Languages {
    public Languages(Context context) {}

    public Invoker invoker(Routine routine) {
        throw DatabaseException.unsupported("calling a routine");
    }

    public void runDo(Utility.Do statement) {
        throw DatabaseException.unsupported("DO");
    }
}
