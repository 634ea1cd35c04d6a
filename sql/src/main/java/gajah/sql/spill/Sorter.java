package gajah.sql.spill;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable external sort of records by the unsigned order of their keys. No key may be a proper prefix of another.
 *
 * <pre>
 * sorter.add(key, payload); ...
 * sorter.sort();
 * while (sorter.next()) { use(sorter.record()); }
 * sorter.close();
 * </pre>
 */
public final class Sorter implements Records, AutoCloseable {
    private static final int READ_AHEAD_RECORDS = 32;
    private static final int READ_AHEAD_BYTES = 56;
    private static final int[] NO_POINTERS = {};
    private static final int MIN_MERGE_WIDTH = 8;
    private static final int MIN_SURPLUS = 256;

    private final Workspace workspace;
    private final MemoryGrant grant;
    private final List<RunMerge.Run> runs = new ArrayList<>();
    private final RecordView inMemory = new RecordView();
    private RecordArena arena;
    private Spool spool;
    private int largestRecordBytes;
    private long limit = Long.MAX_VALUE;
    /** Once enough records are known, the key of the last that can still be wanted. */
    private byte @Nullable [] cutoff;

    private int[] order = NO_POINTERS;
    private @Nullable RunMerge merge;
    private long returned;
    private int surplusShift;
    private final List<Sorter> parts = new ArrayList<>();

    @SuppressWarnings("UnusedVariable") // keeps the JIT from dropping the reads
    private int readAhead;

    public Sorter(Workspace workspace) {
        this.workspace = workspace;
        this.grant = new MemoryGrant(workspace);
        this.arena = new RecordArena(workspace.budget().spareChunks);
        this.spool = Spool.overflow(workspace);
    }

    /** Keeps only the first so many records. Call it before adding any; it lasts until {@link #close}. */
    public void limit(long count) {
        limit = Math.max(1, count);
    }

    /**
     * A sorter for another thread to fill and sort, in the place of this one, whose {@link #sort} then merges them. It
     * is closed with this one.
     */
    public Sorter newPart() {
        Sorter part = new Sorter(workspace);
        part.limit = limit;
        parts.add(part);
        return part;
    }

    /** For a caller that turns most records past the limit away itself: sorting out the rest can wait longer. */
    public void expectFewSurplus() {
        surplusShift = 3;
    }

    /** True if a record whose key starts like this is certain to fall past the limit, so need not be made. */
    public boolean rejects(ByteSink keyStart) {
        byte[] last = cutoff;
        if (last == null) {
            return false;
        }
        int length = Math.min(last.length, keyStart.length());
        if (length >= Long.BYTES) {
            long given = Bytes.getLongBigEndian(keyStart.array(), 0);
            long lastWanted = Bytes.getLongBigEndian(last, 0);
            if (given != lastWanted) {
                return Long.compareUnsigned(given, lastWanted) > 0;
            }
        }
        int comparison = Arrays.compareUnsigned(keyStart.array(), 0, length, last, 0, length);
        return comparison > 0 || (comparison == 0 && length == last.length);
    }

    public void add(ByteSink key, ByteSink payload) {
        if (rejects(key)) {
            return;
        }
        arena.add(key, payload);
        largestRecordBytes = Math.max(largestRecordBytes, RecordView.size(key, payload));
        long surplus = arena.count() - limit;
        if (!grant.allows(arena.sizeBytes() + (long) arena.count() * PrefixSort.BYTES_PER_RECORD)) {
            if (surplus > limit / 4) {
                dropSurplus();
            } else {
                writeRun();
            }
        } else if ((surplus >> surplusShift) >= Math.max(limit, MIN_SURPLUS)) {
            dropSurplus();
        }
    }

    private int[] sortArena() {
        int[] sorted = PrefixSort.sort(arena, limit, workspace.waiter());
        if (sorted.length < limit) {
            return sorted;
        }
        arena.read(sorted[(int) limit - 1], inMemory);
        cutoff = Arrays.copyOfRange(inMemory.bytes(), inMemory.keyOffset(), inMemory.payloadOffset());
        return Arrays.copyOf(sorted, (int) limit);
    }

    private void dropSurplus() {
        RecordArena kept = new RecordArena(workspace.budget().spareChunks);
        for (int pointer : sortArena()) {
            arena.read(pointer, inMemory);
            kept.add(inMemory);
        }
        arena.clear();
        arena = kept;
    }

    private void writeRun() {
        long start = spool.sizeBytes();
        int[] sorted = sortArena();
        for (int i = 0; i < sorted.length; i++) {
            read(sorted, i);
            spool.add(inMemory);
        }
        runs.add(new RunMerge.Run(start, spool.sizeBytes()));
        arena.clear();
    }

    /** As {@link #sort}, but not stable: a few records that tie come in PostgreSQL's order. */
    public void sortForResult() {
        if (!parts.isEmpty() || !runs.isEmpty() || cutoff != null || arena.count() > TieOrder.MAX_RECORDS) {
            sort();
            return;
        }
        int[] sorted = arena.sorted(workspace.waiter());
        TieOrder.apply(arena, sorted, limit);
        order = sorted.length > limit ? Arrays.copyOf(sorted, (int) limit) : sorted;
    }

    /** Ends the input. */
    public void sort() {
        if (!parts.isEmpty()) {
            merge = new RunMerge(parts);
            return;
        }
        if (runs.isEmpty()) {
            order = sortArena();
            return;
        }
        writeRun();
        int blockBytes = Math.max(Spool.BLOCK_BYTES, largestRecordBytes);
        int width = (int) Math.max(MIN_MERGE_WIDTH, grant.allowedBytes() / blockBytes);
        while (runs.size() > width) {
            mergePass(width);
        }
        merge = RunMerge.of(spool, runs);
    }

    private void mergePass(int width) {
        List<RunMerge.Run> inputs = List.copyOf(runs);
        runs.clear();
        try (Spool source = spool) {
            spool = Spool.overflow(workspace);
            for (int first = 0; first < inputs.size(); first += width) {
                RunMerge group = RunMerge.of(source, inputs.subList(first, Math.min(inputs.size(), first + width)));
                long start = spool.sizeBytes();
                for (long count = 0; count < limit && group.next(); count++) {
                    spool.add(group.record());
                }
                runs.add(new RunMerge.Run(start, spool.sizeBytes()));
            }
        }
    }

    /** Sorted records lie all over memory. Touching the next few together overlaps their cache misses. */
    private void read(int[] sorted, int position) {
        if (position % READ_AHEAD_RECORDS == 0) {
            readAhead = arena.touch(
                    sorted, position, Math.min(sorted.length, position + READ_AHEAD_RECORDS), READ_AHEAD_BYTES);
        }
        arena.read(sorted[position], inMemory);
    }

    @Override
    public boolean next() {
        workspace.waiter().checkInterrupt();
        if (merge != null) {
            return returned++ < limit && merge.next();
        }
        if (returned == order.length) {
            return false;
        }
        read(order, (int) returned++);
        return true;
    }

    @Override
    public RecordView record() {
        return merge != null ? merge.record() : inMemory;
    }

    @Override
    public void close() {
        while (!parts.isEmpty()) {
            parts.removeLast().close();
        }
        arena.clear();
        inMemory.forget();
        runs.clear();
        order = NO_POINTERS;
        merge = null;
        cutoff = null;
        limit = Long.MAX_VALUE;
        returned = 0;
        surplusShift = 0;
        largestRecordBytes = 0;
        grant.release();
        spool.close();
    }
}
