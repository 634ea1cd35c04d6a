package gajah.storage.wal;

import java.util.List;

/** Makes commits visible. */
public interface CommitPublisher {
    /**
     * Called by one thread at a time, which holds no page latch, with commits in WAL order; the synchronous ones are
     * flushed. It may latch pages. A failure stops the database. The list is valid during the call only.
     */
    void publish(List<PendingCommit> group);
}
