package gajah.sql.execute;

import gajah.sql.type.Values;

/** One session's state for a window function. A built-in's method makes it, as an aggregate's makes its state. */
public interface WindowFunction {
    /** What a function can see of its partition. Rows count from 0. */
    interface Partition {
        /** It reads the whole partition. */
        long size();

        boolean has(long row);

        long currentRow();

        /** The first row that sorts as the current one does. */
        long peersStart();

        /** One past the last such row. */
        long peersEnd();

        /** How many different sort keys come before the current row's. */
        long peerGroup();

        /** The row's arguments, in slots from 0, until the next call. */
        Values arguments(long row);

        /** The same for the current row, which calls of {@link #arguments} do not disturb. */
        Values currentArguments();

        /** The row at this place in the current frame, counted from 0; or else -1. */
        long frameRow(long place);

        /** The last row of the current frame; or else -1. */
        long lastFrameRow();
    }

    /** It is called for each row of a partition, in order. */
    void compute(Partition partition, Values out, int slot);
}
