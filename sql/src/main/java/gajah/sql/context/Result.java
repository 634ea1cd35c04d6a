package gajah.sql.context;

import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome of a command that has already run: its tag, and any rows. One that has no rows can be shared. */
public final class Result implements Cursor {
    private final String tag;
    private final long rowCount;
    private final @Nullable List<ResultColumn> columns;
    private final List<Values> rows;
    private final Values values;
    private final int[] slots;
    private int rowsRead;

    private Result(String tag, long rowCount, @Nullable List<ResultColumn> columns, List<Values> rows) {
        this.tag = tag;
        this.rowCount = rowCount;
        this.columns = columns;
        this.rows = rows;
        slots = new int[columns == null ? 0 : columns.size()];
        Arrays.setAll(slots, slot -> slot);
        values = new Values(slots.length);
    }

    public static Result of(String tag) {
        return counted(tag, -1);
    }

    public static Result counted(String tag, long rowCount) {
        return new Result(tag, rowCount, null, List.of());
    }

    /** What a query gives when it is run again after its last row. */
    public static Result exhausted(String tag, List<ResultColumn> columns) {
        return new Result(tag, 0, columns, List.of());
    }

    public static Result row(String tag, List<ResultColumn> columns, Values row) {
        return new Result(tag, -1, columns, List.of(row));
    }

    /** The values are as {@link Values#setJava} takes them. */
    public static Result rows(String tag, List<ResultColumn> columns, List<? extends List<?>> javaRows) {
        List<Values> rows = new ArrayList<>();
        for (List<?> javaRow : javaRows) {
            Values row = new Values(javaRow.size());
            for (int slot = 0; slot < javaRow.size(); slot++) {
                row.setJava(slot, javaRow.get(slot));
            }
            rows.add(row);
        }
        return new Result(tag, -1, columns, rows);
    }

    @Override
    public @Nullable List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        if (rowsRead == rows.size()) {
            return false;
        }
        Values row = rows.get(rowsRead++);
        for (int slot : slots) {
            values.copy(slot, row, slot);
        }
        return true;
    }

    @Override
    public Values values() {
        return values;
    }

    @Override
    public int[] slots() {
        return slots;
    }

    @Override
    public String tag() {
        return tag;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public void close() {}
}
