package gajah.storage.recovery;

import gajah.storage.bytes.ByteSink;
import gajah.storage.file.FileSystem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.TreeMap;

/**
 * The last checkpoint. Stored in the order of its fields, little-endian, each state after its u32 length, and the
 * sealed pages as pairs of u64 file id and u32 count, up to the end.
 *
 * @param clean whether the database was shut down and has not been opened since
 * @param flushedLsn the log reaches at least this far
 * @param clientLsn the client's state includes the commits that end at or before this position
 * @param sealedPages for each file, how many of its first pages are known to be stored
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
        byte[] clientState,
        Map<Long, Integer> sealedPages) {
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
                state(in),
                counts(in));
    }

    private static Map<Long, Integer> counts(ByteBuffer in) {
        Map<Long, Integer> counts = new TreeMap<>();
        while (in.hasRemaining()) {
            counts.put(in.getLong(), in.getInt());
        }
        return counts;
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
        for (Map.Entry<Long, Integer> file : sealedPages.entrySet()) {
            out.putLong(file.getKey()).putInt(file.getValue());
        }
        return out.toByteArray();
    }

    ControlFile with(boolean isClean, long newFlushedLsn) {
        return with(isClean, newFlushedLsn, sealedPages);
    }

    ControlFile with(boolean isClean, long newFlushedLsn, Map<Long, Integer> newSealedPages) {
        return new ControlFile(
                isClean,
                segmentBytes,
                redoLsn,
                newFlushedLsn,
                clientLsn,
                lastFileSerial,
                transactionState,
                clientState,
                newSealedPages);
    }
}
