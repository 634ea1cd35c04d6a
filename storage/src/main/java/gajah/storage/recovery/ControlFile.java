package gajah.storage.recovery;

import gajah.storage.bytes.ByteSink;
import gajah.storage.file.FileSystem;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The newest checkpoint. Stored in this order, with a u32 length before the transaction state.
 *
 * @param flushedLsn the log was flushed this far, so an end before it is damage
 * @param stateLsn the client's state includes the commits that end at or before this
 * @param clean whether the database was closed right after it
 */
public record ControlFile(
        long redoLsn,
        long flushedLsn,
        long stateLsn,
        long lastFileSerial,
        int segmentBytes,
        boolean clean,
        byte[] transactionState,
        byte[] clientState) {
    private static final String PATH = "control";

    /** Null for a new directory. */
    public static @Nullable ControlFile read(FileSystem files) {
        if (!files.exists(PATH)) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(files.readVerified(PATH)).order(java.nio.ByteOrder.LITTLE_ENDIAN);
        return new ControlFile(
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getInt(),
                in.get() != 0,
                take(in, in.getInt()),
                take(in, in.remaining()));
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    public void write(FileSystem files) {
        ByteSink out = new ByteSink()
                .putLong(redoLsn)
                .putLong(flushedLsn)
                .putLong(stateLsn)
                .putLong(lastFileSerial);
        out.putInt(segmentBytes)
                .put(clean ? 1 : 0)
                .putInt(transactionState.length)
                .put(transactionState)
                .put(clientState);
        files.writeAtomically(PATH, out.toByteArray());
    }

    ControlFile flushedTo(long lsn) {
        return new ControlFile(
                redoLsn, lsn, stateLsn, lastFileSerial, segmentBytes, clean, transactionState, clientState);
    }

    public ControlFile inUse() {
        return new ControlFile(
                redoLsn, flushedLsn, stateLsn, lastFileSerial, segmentBytes, false, transactionState, clientState);
    }
}
