package gajah.sql.routine;

import gajah.sql.type.Values;

/** The rows of a set-returning function, made on demand. The caller closes it, also after an error. */
public interface RowSource extends AutoCloseable {
    /** Writes the next row's columns to consecutive slots. */
    boolean next(Values out, int firstSlot);

    /** Before the first row: the columns that are not among these, ascending, may be left unwritten. */
    default void needOnly(int[] columns) {}

    @Override
    default void close() {}
}
