package gajah.sql.command;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Type;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads rows from a buffer that may end in the middle of one. It may overwrite what it has consumed. */
abstract class CopyParser implements RowSource {
    final Type[] types;
    final int[] typmods;
    final List<String> names = new ArrayList<>();
    private final String tableName;

    byte[] data = Bytes.EMPTY;

    /** Where the next row starts. */
    int at;

    int end;

    /** Whether no more data will follow. */
    boolean last;

    /** Whether the end-of-data marker has been read. */
    boolean finished;

    long line;

    /** What to add to the line's number if the current row fails; null between batches. */
    @Nullable
    String errorPlace;

    CopyParser(Table table, List<Integer> columns) {
        tableName = table.name();
        types = new Type[columns.size()];
        typmods = new int[columns.size()];
        for (int n = 0; n < types.length; n++) {
            Column column = table.columns().get(columns.get(n));
            types[n] = column.type();
            typmods[n] = column.typmod();
            names.add(column.name());
        }
    }

    final void supply(byte[] bytes, int length, boolean isLast) {
        data = bytes;
        at = 0;
        end = length;
        last = isLast;
    }

    final int consumed() {
        return at;
    }

    /** The context of an error. Rows are written in batches, so only an error in the input has an exact line. */
    final String describePlace() {
        return "COPY " + tableName
                + (errorPlace == null ? ", at or before line " + line : ", line " + line + errorPlace);
    }

    final DatabaseException malformed(String message) {
        if (errorPlace == null) {
            errorPlace = "";
        }
        return new DatabaseException(SqlState.BAD_COPY_FILE_FORMAT, message);
    }
}
