package gajah.storage.recovery;

import gajah.storage.buffer.BufferPool;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.DiskFull;
import gajah.storage.file.FileSystem;
import gajah.storage.file.ReservingFileSystem;
import gajah.storage.wal.Wal;
import java.util.List;

/**
 * Lives through a full disk. The log and the small files go on, from a reserve, while writes of rows are refused. Each
 * of those first looks whether there is room again, so no thread watches the disk. Writers also wait here
 * for a checkpoint that has fallen behind them.
 */
public final class DiskRoom {
    /** Enough for the log that is in memory when the disk fills, and for the commits that make room. */
    private static final int MAX_RESERVE_BYTES = 8 << 20;

    private static final int MIN_RESERVE_BYTES = 256 << 10;

    private final ReservingFileSystem files;
    private final BufferPool pool;
    private final Checkpointer checkpointer;

    public DiskRoom(ReservingFileSystem files, BufferPool pool, Checkpointer checkpointer) {
        this.files = files;
        this.pool = pool;
        this.checkpointer = checkpointer;
    }

    public static ReservingFileSystem reserving(FileSystem files, long maxWalBytes) {
        return new ReservingFileSystem(
                files,
                Math.clamp(Long.highestOneBit(maxWalBytes / 2), MIN_RESERVE_BYTES, MAX_RESERVE_BYTES),
                List.of(BufferPool.DATA_DIRECTORY + "/", Wal.SPARE_DRAFT));
    }

    /** Fails with 53100 unless the reserve is whole and every changed page can be written. Under no latch. */
    public synchronized void regain() {
        if (files.isFull() && DiskFull.attempt(this::refill) != null) {
            DiskFull.attempt(checkpointer::shrinkLog);
            DatabaseException refusal = DiskFull.attempt(this::refill);
            if (refusal != null) {
                throw new DatabaseException(SqlState.DISK_FULL, "could not write: no space left on device", refusal)
                        .detail("The disk of data directory \"" + files + "\" is full.")
                        .hint("Free some space, drop a table, or consume or drop replication slots.");
            }
        }
        if (pool.isLogPastLimit()) {
            checkpointer.catchUp();
        }
    }

    private void refill() {
        files.refill(pool::writeDirty);
    }
}
