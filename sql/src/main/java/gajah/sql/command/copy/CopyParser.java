package gajah.sql.command.copy;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads rows from a buffer that may end in the middle of one. It may overwrite what it has consumed. */
abstract class CopyParser implements RowSource {
    final Type[] types;
    final int[] typmods;
    final List<String> names = new ArrayList<>();
    final Context context;
    private final String tableName;
    private final boolean[] hasDomain;
    private long[] lineOfRow = new long[16];
    private int rowsRead;

    byte[] data = Bytes.EMPTY;

    /** Where the next row starts. */
    int at;

    int end;

    /** Whether no more data will follow. */
    boolean last;

    /** Whether the end-of-data marker has been read. */
    boolean finished;

    long line;

    @Nullable
    CopyFilter filter;

    /** What to add to the line's number if the current row fails; null between batches. */
    @Nullable
    String errorPlace;

    CopyParser(Context context, Table table, List<Integer> columns) {
        this.context = context;
        hasDomain = new boolean[columns.size()];
        tableName = table.name();
        types = new Type[columns.size()];
        typmods = new int[columns.size()];
        for (int n = 0; n < types.length; n++) {
            Column column = table.columns().get(columns.get(n));
            types[n] = column.type();
            hasDomain[n] = column.type().containsDomain();
            typmods[n] = column.typmod();
            names.add(column.name());
        }
    }

    final void supply(byte[] bytes, int length, boolean isLast) {
        data = bytes;
        at = 0;
        rowsRead = 0;
        end = length;
        last = isLast;
    }

    final int consumed() {
        return at;
    }

    /** Reads the next row into slots from the given one on; false if there is no complete row. */
    abstract boolean nextRow(Values out, int firstSlot);

    @Override
    public final boolean next(Values out, int firstSlot) {
        do {
            if (!nextRow(out, firstSlot)) {
                return false;
            }
        } while (filter != null && !filter.accepts(out, firstSlot));
        if (rowsRead == lineOfRow.length) {
            lineOfRow = Arrays.copyOf(lineOfRow, 2 * rowsRead);
        }
        lineOfRow[rowsRead++] = line;
        return true;
    }

    /** The context of an error in the given row since {@link #supply}; for -1, in the current line. */
    final String describePlace(long row) {
        if (row >= 0 && row < rowsRead) {
            return "COPY " + tableName + ", line " + lineOfRow[(int) row];
        }
        return "COPY " + tableName + ", line " + line + (errorPlace == null ? "" : errorPlace);
    }

    /** Input does not test a domain's constraints. */
    final void checkDomains(int field, Values out, int slot) {
        if (hasDomain[field]) {
            types[field].checkDomains(out, slot, context);
        }
    }

    final DatabaseException malformed(String message) {
        if (errorPlace == null) {
            errorPlace = "";
        }
        return new DatabaseException(SqlState.BAD_COPY_FILE_FORMAT, message);
    }
}
