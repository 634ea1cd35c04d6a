package gajah.storage.recovery;

import gajah.storage.bytes.ByteSink;
import gajah.storage.file.FileSystem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The last checkpoint. Stored in the order of its fields, little-endian, each state after its u32 length.
 *
 * @param clean whether the database was shut down and has not been opened since
 * @param flushedLsn the log reaches at least this far
 * @param clientLsn the client's state includes the commits that end at or before this position
 */
@SuppressWarnings("ArrayRecordComponent") // The states are opaque, and never compared.
record ControlFile(
        boolean clean,
        int segmentBytes,
        long redoLsn,
        long flushedLsn,
        long clientLsn,
        long lastFileSerial,
        byte[] transactionState,
        byte[] clientState) {
    static final String PATH = "control";

    static ControlFile read(FileSystem files) {
        ByteBuffer in = ByteBuffer.wrap(files.readVerified(PATH)).order(ByteOrder.LITTLE_ENDIAN);
        return new ControlFile(
                in.get() != 0,
                in.getInt(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                state(in),
                state(in));
    }

    private static byte[] state(ByteBuffer in) {
        byte[] state = new byte[in.getInt()];
        in.get(state);
        return state;
    }

    void write(FileSystem files) {
        files.writeAtomically(PATH, encode());
    }

    byte[] encode() {
        ByteSink out = new ByteSink().put(clean ? 1 : 0).putInt(segmentBytes);
        out.putLong(redoLsn).putLong(flushedLsn).putLong(clientLsn).putLong(lastFileSerial);
        out.putInt(transactionState.length).put(transactionState);
        out.putInt(clientState.length).put(clientState);
        return out.toByteArray();
    }

    ControlFile with(boolean isClean, long newFlushedLsn) {
        return new ControlFile(
                isClean,
                segmentBytes,
                redoLsn,
                newFlushedLsn,
                clientLsn,
                lastFileSerial,
                transactionState,
                clientState);
    }
}
