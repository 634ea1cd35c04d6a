package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.bytes.HeapRoom;
import gajah.storage.lock.Waiter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records end to end in a few large arrays. A pointer is a chunk number and an offset, and grows with each record. */
public final class RecordArena {
    /** Chunks stay below the size that a small heap's collector treats as huge. */
    private static final int OFFSET_BITS = 17;

    static final int CHUNK_BYTES = 1 << OFFSET_BITS;
    private static final int FIRST_CHUNK_BYTES = 1 << 10;

    private byte[][] chunks = {new byte[FIRST_CHUNK_BYTES]};
    private int[] ends = new int[1];
    private int last;
    private long sizeBytes;
    private int count;
    private boolean hasOversizedChunk;

    private final @Nullable SpareChunks spares;

    public RecordArena() {
        this(null);
    }

    /** For an owner whose views do not outlast {@link #clear}. */
    RecordArena(@Nullable SpareChunks spares) {
        this.spares = spares;
    }

    public int add(ByteSink key, ByteSink payload) {
        int pointer = allocate(RecordView.size(key, payload));
        RecordView.write(key, payload, chunks[last], offset(pointer));
        return pointer;
    }

    public int add(RecordView record) {
        int pointer = allocate(record.size());
        record.copyTo(chunks[last], offset(pointer));
        return pointer;
    }

    private int allocate(int size) {
        if (size > chunks[last].length - ends[last]) {
            addChunk(size);
        }
        int offset = ends[last];
        ends[last] = offset + size;
        sizeBytes += size;
        count++;
        return last << OFFSET_BITS | offset;
    }

    private void addChunk(int size) {
        int length = Math.max(size, (int) Math.min(CHUNK_BYTES, 2L * chunks[last].length));
        HeapRoom.require(length);
        sizeBytes += chunks[last].length - ends[last];
        if (++last == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * last);
            ends = Arrays.copyOf(ends, 2 * last);
        }
        chunks[last] = spares != null && length == CHUNK_BYTES ? spares.take() : new byte[length];
        hasOversizedChunk |= length > CHUNK_BYTES;
    }

    static int chunk(int pointer) {
        return pointer >>> OFFSET_BITS;
    }

    byte[][] chunks() {
        return chunks;
    }

    /** Whether every byte of every record has a pointer, which those of a record larger than a chunk do not. */
    public boolean fitsVectors() {
        return !hasOversizedChunk;
    }

    boolean hasKey(int pointer, byte[] key, int from, int length) {
        return RecordView.hasKey(chunks[chunk(pointer)], offset(pointer), key, from, length);
    }

    static int offset(int pointer) {
        return pointer & (CHUNK_BYTES - 1);
    }

    public void read(int pointer, RecordView into) {
        into.point(chunks[pointer >>> OFFSET_BITS], offset(pointer));
    }

    /** Brings the first bytes, up to 64, of each record into the processor's cache. The result means nothing. */
    public int touch(int[] pointers, int from, int to, int bytes) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            byte[] chunk = chunks[pointers[i] >>> OFFSET_BITS];
            int offset = offset(pointers[i]);
            sum += chunk[offset] + chunk[Math.min(chunk.length - 1, offset + bytes)];
        }
        return sum;
    }

    /** Every record's pointer, in the order of their keys. */
    public int[] sorted(Waiter waiter) {
        return PrefixSort.sort(this, count, waiter);
    }

    /** Every record's pointer, in the order of adding. */
    int[] pointers() {
        int[] pointers = new int[count];
        RecordView record = new RecordView();
        int next = 0;
        for (int chunk = 0; chunk <= last; chunk++) {
            for (int offset = 0; offset < ends[chunk]; offset += record.size()) {
                record.point(chunks[chunk], offset);
                pointers[next++] = chunk << OFFSET_BITS | offset;
            }
        }
        return pointers;
    }

    public int count() {
        return count;
    }

    public long sizeBytes() {
        return sizeBytes;
    }

    public void clear() {
        if (last > 0) {
            for (int chunk = 1; spares != null && chunk <= last; chunk++) {
                if (chunks[chunk].length == CHUNK_BYTES) {
                    spares.give(chunks[chunk]);
                }
            }
            // Vectors may still refer to the array.
            Arrays.fill(chunks, 1, chunks.length, Bytes.EMPTY);
            chunks = new byte[][] {chunks[0]};
            ends = new int[1];
            last = 0;
            hasOversizedChunk = false;
        }
        ends[0] = 0;
        sizeBytes = 0;
        count = 0;
    }
}
