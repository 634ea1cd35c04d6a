package gajah.storage.heap;

import gajah.storage.buffer.Redo;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.file.DiskFull;
import gajah.storage.file.FileSystem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Carries over a restart which pages have room and how overdue each heap's vacuum is. Nothing relies on either: an
 * insert looks at the page itself.
 *
 * <pre>
 * for each heap: u64 file id, u64 inserts and u64 other changes since its vacuum,
 *                u32 count, and so many of: u32 page, u16 free bytes
 * </pre>
 */
public final class SpaceHints {
    private static final String PATH = "free-space";

    /** A guess, by which a record of many rows counts for more. */
    private static final int ROW_BYTES = 100;

    private final FileSystem files;
    private final Map<Long, Heap> heaps;
    private byte[] saved = Bytes.EMPTY;

    /** For each heap, about how many rows the log that recovery replayed had changed. */
    private final Map<Long, long[]> replayed = new HashMap<>();

    /** The map is the caller's, and keeps up with the heaps that exist. */
    public SpaceHints(FileSystem files, Map<Long, Heap> heaps) {
        this.files = files;
        this.heaps = heaps;
    }

    /** A crash loses the counts since the last checkpoint, so the replay of the heaps' records stands in for them. */
    public Redo counting(Redo redo) {
        return (record, pages) -> {
            replayed.computeIfAbsent(record.fileId(0), fileId -> new long[1])[0] +=
                    1 + record.payloadLength() / ROW_BYTES;
            redo.redo(record, pages);
        };
    }

    /** Before anyone uses the heaps. */
    public void restore() {
        try {
            saved = files.exists(PATH) ? files.readVerified(PATH) : saved;
        } catch (DatabaseException e) {
            ServerLog.STORAGE.warn(e.getMessage() + "; VACUUM will rebuild it");
            files.delete(PATH);
        }
        ByteBuffer in = ByteBuffer.wrap(saved).order(ByteOrder.LITTLE_ENDIAN);
        while (in.hasRemaining()) {
            Heap heap = heaps.get(in.getLong());
            long inserted = in.getLong();
            long replaced = in.getLong();
            if (heap != null) {
                heap.activity.addEarlierChanges(inserted, replaced);
            }
            for (int count = in.getInt(); count > 0; count--) {
                int page = in.getInt();
                int freeBytes = in.getChar();
                if (heap != null && page < heap.pageCount()) {
                    heap.pages.offer(page, freeBytes);
                }
            }
        }
        if (!replayed.isEmpty()) {
            replayed.keySet().retainAll(heaps.keySet());
            // They count as inserts, which bring a vacuum nearer but are not reported as dead rows.
            replayed.forEach((fileId, rows) ->
                    Objects.requireNonNull(heaps.get(fileId)).activity.addEarlierChanges(rows[0], 0));
            replayed.clear();
            DiskFull.attempt(this::save);
        }
    }

    /** One caller at a time. */
    public void save() {
        ByteSink out = new ByteSink();
        for (Heap heap : heaps.values()) {
            int start = out.length();
            long inserted = heap.activity.insertedSinceVacuum();
            long replaced = heap.activity.replacedSinceVacuum();
            int countAt = out.putLong(heap.fileId())
                    .putLong(inserted)
                    .putLong(replaced)
                    .reserve(Integer.BYTES);
            int count = heap.pages.listFree(out);
            Bytes.putInt(out.array(), countAt, count);
            if (count == 0 && inserted == 0 && replaced == 0) {
                out.truncate(start);
            }
        }
        byte[] hints = out.toByteArray();
        if (!Arrays.equals(hints, saved)) {
            files.writeAtomically(PATH, hints);
            saved = hints;
        }
    }
}
