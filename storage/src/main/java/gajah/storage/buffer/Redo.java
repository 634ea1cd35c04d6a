package gajah.storage.buffer;

import gajah.storage.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/** Replays one owner's records in recovery, on one thread. */
public interface Redo {
    /**
     * Called for each record, also when no page needs it. {@code pages[i]} is the record's page i, latched and to be
     * changed (zeros, for a new page); or null if it was restored from an image. The caller dirties the pages.
     */
    void redo(WalRecord record, byte[] @Nullable [] pages);
}
