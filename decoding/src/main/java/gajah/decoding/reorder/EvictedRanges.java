package gajah.decoding.reorder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where in the WAL a transaction's evicted records are: ascending ranges, which may also hold records of others.
 * Each is two varints, its distance from the last and its length. A full block goes to a file; a zero length ends one.
 * It is filled, then read once.
 */
final class EvictedRanges {
    /** Stepping over this much of other records is cheaper than a seek. */
    private static final int MAX_GAP_BYTES = 512;

    private static final int MAX_RANGE_BYTES = 20;

    /** Records that a rollback undid after they were evicted. */
    private record Cut(long fromLsn, long toLsn) {}

    private final RangeFile file;
    private final byte[] block = new byte[RangeFile.BLOCK_BYTES];
    private final List<Integer> fullBlocks = new ArrayList<>();
    private final List<Cut> cuts = new ArrayList<>();
    private int at;
    private long codedEnd;

    // The range being extended, or when reading the current one.
    private long start;
    private long end;

    private boolean reading;
    private int nextBlock;
    private int nextCut;

    EvictedRanges(RangeFile file) {
        this.file = file;
    }

    /** A record that is {@code apart} never joins the last range, because undone records lie between. */
    void add(long fromLsn, long toLsn, boolean apart) {
        if (apart || end == 0 || fromLsn - end > MAX_GAP_BYTES) {
            code();
            start = fromLsn;
        }
        end = toLsn;
    }

    private void code() {
        if (end == start) {
            return;
        }
        if (at > block.length - MAX_RANGE_BYTES - 2) {
            flushBlock();
        }
        putVarint(start - codedEnd);
        putVarint(end - start);
        codedEnd = end;
    }

    private void flushBlock() {
        Arrays.fill(block, at, block.length, (byte) 0);
        fullBlocks.add(file.write(block));
        at = 0;
    }

    void cut(long fromLsn, long rollbackLsn) {
        if (fromLsn >= end) {
            return;
        }
        long from = fromLsn;
        while (!cuts.isEmpty() && cuts.getLast().toLsn() >= from) {
            from = Math.min(from, cuts.removeLast().fromLsn());
        }
        cuts.add(new Cut(from, rollbackLsn));
    }

    /** Moves to the next range. */
    boolean next() {
        if (!reading) {
            reading = true;
            code();
            end = 0;
            if (!fullBlocks.isEmpty()) {
                flushBlock();
                file.read(fullBlocks.get(nextBlock++), block);
            }
            at = 0;
        }
        long distance = getVarint();
        long length = getVarint();
        if (length == 0) {
            if (nextBlock == fullBlocks.size()) {
                return false;
            }
            file.read(fullBlocks.get(nextBlock++), block);
            at = 0;
            return next();
        }
        start = end + distance;
        end = start + length;
        return true;
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    boolean hasCuts() {
        return !cuts.isEmpty();
    }

    /** For ascending positions. */
    boolean isCut(long lsn) {
        while (nextCut < cuts.size() && cuts.get(nextCut).toLsn() <= lsn) {
            nextCut++;
        }
        return nextCut < cuts.size() && cuts.get(nextCut).fromLsn() <= lsn;
    }

    void free() {
        for (int number : fullBlocks) {
            file.free(number);
        }
    }

    private void putVarint(long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            block[at++] = (byte) (rest | 0x80);
        }
        block[at++] = (byte) rest;
    }

    private long getVarint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = block[at++];
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return value;
            }
        }
    }
}
