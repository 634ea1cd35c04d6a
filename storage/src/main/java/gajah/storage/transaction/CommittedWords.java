package gajah.storage.transaction;

import org.jspecify.annotations.Nullable;

/**
 * A bit for each word of outcomes that was seen to hold only commits, which is most of them. At a thirty-second of
 * their size it stays in the processor's cache where they do not. It needs no lock: a commit is final, so a race can
 * only lose a bit, and the next lookup sets that again.
 */
final class CommittedWords {
    private static final int CHUNK_SHIFT = 16;
    private static final int CHUNKS = 1 << 10;

    private record Chunk(long number, long[] bits) {}

    /** A ring, which covers a billion ids. */
    private final @Nullable Chunk[] chunks = new Chunk[CHUNKS];

    boolean contains(long word) {
        Chunk chunk = chunks[place(word)];
        return chunk != null && chunk.number == word >>> CHUNK_SHIFT && (chunk.bits[index(word)] >>> word & 1) != 0;
    }

    void add(long word) {
        Chunk chunk = chunks[place(word)];
        if (chunk == null || chunk.number < word >>> CHUNK_SHIFT) {
            chunk = new Chunk(word >>> CHUNK_SHIFT, new long[(1 << CHUNK_SHIFT) / Long.SIZE]);
            chunks[place(word)] = chunk;
        }
        if (chunk.number == word >>> CHUNK_SHIFT) {
            chunk.bits[index(word)] |= 1L << word;
        }
    }

    void dropBefore(long word) {
        for (int place = 0; place < CHUNKS; place++) {
            if (chunks[place] instanceof Chunk chunk && chunk.number < word >>> CHUNK_SHIFT) {
                chunks[place] = null;
            }
        }
    }

    private static int place(long word) {
        return (int) (word >>> CHUNK_SHIFT) & (CHUNKS - 1);
    }

    private static int index(long word) {
        return ((int) word & ((1 << CHUNK_SHIFT) - 1)) / Long.SIZE;
    }
}
