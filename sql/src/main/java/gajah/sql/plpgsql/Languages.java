package gajah.sql.plpgsql;

import gajah.sql.context.Context;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;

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
