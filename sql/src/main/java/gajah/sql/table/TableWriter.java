package gajah.sql.table;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.type.Values;
import gajah.storage.heap.WriteResult;
import gajah.storage.transaction.ReadView;

/** Changes a table's rows, keeping NOT NULL, its indexes and its large values right. Reused by one session. */
public interface TableWriter {
    static TableWriter of(Context context, Table table) {
        throw new UnsupportedOperationException();
    }

    /** Starts a statement, forgetting rows that a failed one left unflushed. */
    void begin(ReadView view);

    /** Queues a row, with one slot for each of the table's columns (-1: NULL). A full batch is flushed. */
    void insert(Values row, int[] slots);

    /** Writes the queued rows: at the statement's end, and before anything that could look for them. */
    void flush();

    /** Sets the given columns, ascending, of the version at the address; the others are copied undecoded. */
    WriteResult update(long address, int[] columns, Values row, int[] slots);

    WriteResult delete(long address);
}
