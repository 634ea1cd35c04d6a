package gajah.decoding.output;

import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Difference;
import gajah.sql.context.Context;
import gajah.sql.setting.ValueParser;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns changes into messages, for one reader of a slot. It gets either a whole committed transaction, between {@link
 * #begin} and {@link #commit}, or, if it {@link #streams}, blocks of an open one, and later that one's outcome. By
 * default it says nothing. Calls come one at a time, but not always from the same thread.
 */
public interface OutputPlugin {
    enum Operation {
        INSERT,
        UPDATE,
        DELETE
    }

    /** An option's value is null if the client gave none. */
    record Option(String name, @Nullable String value) {
        /** As a Boolean, which is true if it has no value. */
        public boolean isOn() {
            Boolean on = value == null ? Boolean.TRUE : ValueParser.parseSwitch(value);
            if (on == null) {
                throw unreadable();
            }
            return on;
        }

        public DatabaseException unreadable() {
            return new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "could not parse value \"" + value + "\" for parameter \"" + name + "\"");
        }

        public DatabaseException unknown() {
            return new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "option \"" + name + "\" = \"" + (value == null ? "(null)" : value) + "\" is unknown");
        }
    }

    /** A kind of plugin. Those of users are found by {@link java.util.ServiceLoader}. */
    interface Provider {
        /** What slots know it by. */
        String name();

        /** The context is the reader's session, whose settings say how values are printed. */
        OutputPlugin open(List<Option> options, Context context, Messages out);
    }

    /** Whether its messages may be other than text. */
    default boolean isBinary() {
        return false;
    }

    default boolean streams() {
        return false;
    }

    /** Whether it wants the changes from this origin. Those made here have the origin 0. */
    default boolean wantsOrigin(int originId) {
        return true;
    }

    /** Whether it wants, as inserts, the rows that ALTER TABLE writes when it rewrites a table. */
    default boolean wantsRewrites() {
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

    /**
     * An optional faster way for large transactions. Right after a {@link #change}, the plugin may be asked for a
     * writer that the like changes that follow go to, in its place. Null means that they come as usual.
     */
    default @Nullable RowWriter rowWriter(Operation operation, SourceTable table) {
        return null;
    }

    default void truncate(
            SourceTransaction transaction,
            long levelXid,
            long lsn,
            List<SourceTable> tables,
            Difference.Truncate how) {}

    /** A message that is not transactional has no transaction, and comes between those of others. */
    default void message(@Nullable SourceTransaction transaction, long levelXid, LogicalMessage message) {}

    default void commit(SourceTransaction transaction) {}

    default void streamStart(SourceTransaction transaction, long lsn, boolean first) {}

    default void streamStop(SourceTransaction transaction, long lsn) {}

    /** Undoes what was streamed of one subtransaction, or of the whole transaction. */
    default void streamAbort(SourceTransaction transaction, long levelXid, long lsn) {}

    default void streamCommit(SourceTransaction transaction) {}

    /** Whether its options ask to make the slot a two-phase one. */
    default boolean asksForTwoPhase() {
        return false;
    }

    /**
     * On a two-phase slot: whether it wants this transaction when it is prepared, ended by {@link #prepare} or {@link
     * #streamPrepare}, and its outcome later. Otherwise it comes when it commits, like any other.
     */
    default boolean wantsPrepared(String gid) {
        return false;
    }

    default void beginPrepare(SourceTransaction transaction) {
        begin(transaction);
    }

    default void prepare(SourceTransaction transaction) {}

    default void streamPrepare(SourceTransaction transaction) {}

    default void commitPrepared(SourceTransaction transaction) {}

    default void rollbackPrepared(SourceTransaction transaction) {}
}
