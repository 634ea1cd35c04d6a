package gajah.sql.command.common;

import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome of a command that has already run: its tag, and any rows of text. */
public final class Result implements Cursor {
    private final String tag;
    private final long rowCount;
    private final @Nullable List<ResultColumn> columns;
    private final Iterator<List<String>> rows;
    private final Values values;
    private final int[] slots;

    private Result(String tag, long rowCount, @Nullable List<ResultColumn> columns, List<List<String>> rows) {
        this.tag = tag;
        this.rowCount = rowCount;
        this.columns = columns;
        this.rows = rows.iterator();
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

    public static Result rows(String tag, List<ResultColumn> columns, List<List<String>> rows) {
        return new Result(tag, -1, columns, rows);
    }

    @Override
    public @Nullable List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        if (!rows.hasNext()) {
            return false;
        }
        List<String> row = rows.next();
        for (int slot : slots) {
            values.setJava(slot, row.get(slot));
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
