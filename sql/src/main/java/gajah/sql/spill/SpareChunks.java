package gajah.sql.spill;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The memory of finished sorts, until the garbage collector takes it. A large sort outlives young collections, so in
 * new arrays it would be copied twice, and then fill the old generation.
 */
final class SpareChunks {
    private final Deque<WeakReference<byte[]>> spares = new ArrayDeque<>();

    /** A full chunk of a {@link RecordArena}, with any content. */
    synchronized byte[] take() {
        while (!spares.isEmpty()) {
            byte[] chunk = spares.pop().get();
            if (chunk != null) {
                return chunk;
            }
        }
        return new byte[RecordArena.CHUNK_BYTES];
    }

    /** Nobody may read it any more. */
    synchronized void give(byte[] chunk) {
        spares.push(new WeakReference<>(chunk));
    }
}
