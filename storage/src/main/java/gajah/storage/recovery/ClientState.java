package gajah.storage.recovery;

import java.util.Set;

/** State that the layer above keeps in memory, and has checkpoints and the log make durable. */
public interface ClientState {
    /** The state for a checkpoint. Called while no commit is being published, so it matches one WAL position. */
    byte[] saveState();

    /** The first call on opening an existing directory. A new directory gets no call. */
    void restoreState(byte[] state);

    /** A commit's attachment, exactly once and in WAL order, live or in recovery. Must not fail. */
    void committed(byte[] attachment, long commitEndLsn);

    /** A logged change of the state, in recovery. The restored state may already include it. */
    void redoState(byte[] payload);

    /** After recovery, before {@link #liveFiles}: the attachment of a prepared transaction, which may yet commit. */
    default void undecided(byte[] attachment) {}

    /** After recovery: the files in use. The others are removed. */
    Set<Long> liveFiles();
}
