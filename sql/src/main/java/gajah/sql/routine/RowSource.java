package gajah.sql.routine;

import gajah.sql.type.Values;

/** The rows of a set-returning function, made on demand. The caller closes it, also after an error. */
public interface RowSource extends AutoCloseable {
    /** Writes the next row's columns to consecutive slots. */
    boolean next(Values out, int firstSlot);

    @Override
    default void close() {}
}
