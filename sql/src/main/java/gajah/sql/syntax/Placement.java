package gajah.sql.syntax;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** Everything is a heap in the default tablespace, which dumps and schema tools often name. No other can be made. */
public final class Placement {
    private Placement() {}

    public static void requireTablespace(String name) {
        if (name.equals("pg_global")) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE, "only shared relations can be placed in pg_global tablespace");
        }
        if (!name.equals("pg_default")) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "tablespace \"" + name + "\" does not exist");
        }
    }

    static void requireTableMethod(String name) {
        if (List.of("btree", "hash", "gin", "gist", "spgist", "brin").contains(name)) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "access method \"" + name + "\" is not of type TABLE");
        }
        if (!name.equals("heap")) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "access method \"" + name + "\" does not exist");
        }
    }
}
