package gajah.server.replication;

import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A command's result: one row, or only a tag. */
final class Answer implements Cursor {
    private final String tag;
    private final List<ResultColumn> columns = new ArrayList<>();
    private Values row = new Values(0);
    private boolean sent;

    Answer(String tag) {
        this.tag = tag;
    }

    Answer with(String name, @Nullable Object value) {
        columns.add(new ResultColumn(name, value instanceof Long ? Types.INT8 : Types.TEXT));
        row = row.resized(columns.size());
        row.setJava(columns.size() - 1, value);
        return this;
    }

    @Override
    public @Nullable List<ResultColumn> columns() {
        return columns.isEmpty() ? null : columns;
    }

    @Override
    public boolean next() {
        boolean first = !sent;
        sent = true;
        return first && !columns.isEmpty();
    }

    @Override
    public Values values() {
        return row;
    }

    @Override
    public int[] slots() {
        return IntStream.range(0, columns.size()).toArray();
    }

    @Override
    public String tag() {
        return tag;
    }

    @Override
    public long rowCount() {
        return -1;
    }

    @Override
    public void close() {}
}
