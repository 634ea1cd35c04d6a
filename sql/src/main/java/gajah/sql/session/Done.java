package gajah.sql.session;

import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that has finished, and has no more rows. */
record Done(String tag, long rowCount, @Nullable List<ResultColumn> columns) implements Cursor {
    private static final int[] NO_SLOTS = {};

    Done(String tag) {
        this(tag, -1, null);
    }

    @Override
    public boolean next() {
        return false;
    }

    @Override
    public Values values() {
        return Portal.NO_PARAMETERS;
    }

    @Override
    public int[] slots() {
        return NO_SLOTS;
    }

    @Override
    public void close() {}
}
