package gajah.sql.integrity;

import gajah.sql.catalog.Relation;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.storage.error.DatabaseException;

/** What must happen once a statement has written its rows. Belongs to one execution, and is reused with it. */
public final class StatementEvents implements AutoCloseable {
    public StatementEvents(Context context) {}

    /**
     * The hooks for one kind of write to a table or view. Call it while operators are built.
     *
     * @param assigned the columns that an update sets, ascending
     */
    public TableHooks hooks(Relation relation, RowChange.Kind kind, int[] assigned) {
        throw DatabaseException.unsupported("triggers");
    }

    /** After the last write: runs foreign key checks and AFTER triggers. */
    public void finish() {}

    /** At the end of every run, also a failed one. */
    @Override
    public void close() {}
}
