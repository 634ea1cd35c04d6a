package gajah.sql.command.copy;

import gajah.sql.context.Copy;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both directions of COPY share as cursors: they give no rows, only a count. */
abstract class CopyCursor implements Copy {
    /** The start of the binary format. Flags and the length of an extension follow, an int each. */
    static final String BINARY_SIGNATURE = "PGCOPY\n\377\r\n\0";

    final CopyOptions options;
    private final int columnCount;
    long rows;

    CopyCursor(CopyOptions options, int columnCount) {
        this.options = options;
        this.columnCount = columnCount;
    }

    @Override
    public final boolean isBinary() {
        return options.format == CopyOptions.Format.BINARY;
    }

    @Override
    public final int columnCount() {
        return columnCount;
    }

    @Override
    public final @Nullable List<ResultColumn> columns() {
        return null;
    }

    @Override
    public final boolean next() {
        return false;
    }

    @Override
    public final Values values() {
        return new Values(0);
    }

    @Override
    public final int[] slots() {
        return new int[0];
    }

    @Override
    public final String tag() {
        return "COPY";
    }

    @Override
    public final long rowCount() {
        return rows;
    }
}
