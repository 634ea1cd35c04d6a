package gajah.decoding.output;

import org.jspecify.annotations.Nullable;

/** Writes the whole message of a change to one table, with nothing to look up or announce first. */
public interface RowWriter {
    void write(OutputPlugin.Operation operation, @Nullable Row oldRow, @Nullable Row newRow, long lsn, long xid);
}
