package gajah.sql.command.common;

import gajah.sql.catalog.Column;
import gajah.sql.context.Context;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a column of a table, view or composite type may be. */
public final class ColumnRules {
    private static final int MAX_COLUMNS = 1600;

    private ColumnRules() {}

    public static boolean isSystemColumn(String name) {
        return List.of("ctid", "xmin", "cmin", "xmax", "cmax", "tableoid").contains(name);
    }

    public static void requireUserColumnName(String name) {
        if (isSystemColumn(name)) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_COLUMN,
                    "column name " + Errors.quote(name) + " conflicts with a system column name");
        }
    }

    public static void requireStorable(String column, Type type) {
        if (type.category() == TypeCategory.PSEUDO || type.category() == TypeCategory.UNKNOWN) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "column " + Errors.quote(column) + " has pseudo-type " + type);
        }
    }

    /** Checks and locks the type of a column or attribute of the row type, and returns it as it is then. */
    public static Type memberType(Context context, Type row, String column, Type type) {
        requireStorable(column, type);
        if (type.collation() instanceof Collation collation && collation.isIndeterminate()) {
            throw Collation.indeterminate("column " + Errors.quote(column));
        }
        Type locked = new Names(context).lockType(type);
        TypeUses.requireNotInside(row, locked);
        return locked;
    }

    public static void requireRoomForColumn(int position) {
        if (position == MAX_COLUMNS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
    }

    public static Column.Generation identity(boolean always) {
        return always ? Column.Generation.IDENTITY_ALWAYS : Column.Generation.IDENTITY_BY_DEFAULT;
    }

    public static void requireIdentityType(Type type) {
        if (!List.of(Types.INT2, Types.INT4, Types.INT8).contains(type)) {
            throw DataErrors.invalidParameter("identity column type must be smallint, integer, or bigint");
        }
    }

    public static void checkCompression(@Nullable String method, Type type) {
        if (method == null || method.equals("default")) {
            return;
        }
        Errors.refuseIf(type.storedLength() > 0, "compression of the data type " + type);
        if (!List.of("lz4", "pglz").contains(method)) {
            throw DataErrors.invalidParameter("invalid compression method " + Errors.quote(method));
        }
    }
}
