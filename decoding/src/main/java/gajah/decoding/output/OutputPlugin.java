package gajah.decoding.output;

import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns changes into messages. It gets either a whole committed transaction, between {@link #begin} and {@link
 * #commit}, or, if it {@link #streams}, blocks of an open one, and later that one's outcome. By default it says nothing.
 */
public interface OutputPlugin {
    enum Operation {
        INSERT,
        UPDATE,
        DELETE
    }

    /** An option's value is null if the client gave none. */
    record Option(String name, @Nullable String value) {}

    /** Fails with 58P01 unless there is a plugin of this name. */
    static void requireKnown(String name) {
        if (!name.equals(TestDecoding.NAME) && !name.equals(PgOutput.NAME)) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_FILE, "could not access file \"" + name + "\": no such output plugin")
                    .hint("The output plugins are test_decoding and pgoutput.");
        }
    }

    static OutputPlugin create(String name, List<Option> options, Context context, Messages out) {
        requireKnown(name);
        return name.equals(PgOutput.NAME)
                ? new PgOutput(options, context, out)
                : new TestDecoding(options, context, out);
    }

    default boolean isBinary() {
        return false;
    }

    default boolean streams() {
        return false;
    }

    default void begin(SourceTransaction transaction) {}

    /**
     * One row's change.
     *
     * @param levelXid the id of the subtransaction that made the change, or the transaction's own
     * @param oldRow the replica identity's old values, if they were logged
     */
    default void change(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            Operation operation,
            SourceTable table,
            @Nullable Row oldRow,
            @Nullable Row newRow) {}

    default void truncate(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            List<SourceTable> tables,
            Difference.Truncate how) {}

    default void commit(SourceTransaction transaction) {}

    default void streamStart(SourceTransaction transaction, long lsn, boolean first) {}

    default void streamStop(SourceTransaction transaction, long lsn) {}

    /** Undoes what was streamed of one subtransaction, or of the whole transaction. */
    default void streamAbort(SourceTransaction transaction, long levelXid, long lsn) {}

    default void streamCommit(SourceTransaction transaction) {}
}
