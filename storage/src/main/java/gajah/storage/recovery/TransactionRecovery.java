package gajah.storage.recovery;

import gajah.storage.wal.WalRecord;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What checkpoints and recovery need from the transaction layer. A change of a status or subtransaction page must be
 * made by the commit publisher; or before its record is appended; or under a latch held, with the page dirty, across
 * the append. Then a checkpoint that starts after the record also writes the change.
 */
public interface TransactionRecovery {
    /**
     * The state for a checkpoint: the next id, the open transactions. Called after the redo point is set and every
     * commit before it is published, while none is being published.
     */
    byte[] saveState();

    /**
     * The first call on opening an existing directory. Between them, this and redo must read every status and
     * subtransaction page that may have changed since the checkpoint began: only now does the pool accept a torn one.
     */
    void restoreState(byte[] state);

    /** Called in recovery for every record that has a transaction id, whoever owns it, before its redo. */
    void observe(long topXid, long ownXid);

    /** Replays a record of the transaction layer. The restored state and the pages may already include it. */
    void redo(WalRecord record);

    /** Called on every open, once the log takes appends: aborts the open transactions that are not prepared. */
    void finishRecovery();

    /** After that: the files that prepared transactions have made. Also passes on their attachments. */
    default Set<Long> undecidedFiles(Consumer<byte[]> undecidedAttachments) {
        return Set.of();
    }

    /** The state last saved is durable now, so the pages that it does not need may go. */
    void checkpointCompleted();
}
