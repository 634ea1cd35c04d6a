package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.file.FileSystem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;

/**
 * Carries over a restart which pages have room and how overdue each heap's vacuum is. Nothing relies on either: an
 * insert looks at the page itself.
 *
 * <pre>
 * for each heap: u64 file id, u64 changes since its vacuum, u32 count, and so many of: u32 page, u16 free bytes
 * </pre>
 */
public final class SpaceHints {
    private static final String PATH = "free-space";

    private final FileSystem files;
    private final Map<Long, Heap> heaps;
    private byte[] saved = Bytes.EMPTY;

    /** The map is the caller's, and keeps up with the heaps that exist. */
    public SpaceHints(FileSystem files, Map<Long, Heap> heaps) {
        this.files = files;
        this.heaps = heaps;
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
            long changes = in.getLong();
            if (heap != null) {
                heap.activity.addEarlierChanges(changes);
            }
            for (int count = in.getInt(); count > 0; count--) {
                int page = in.getInt();
                int freeBytes = in.getChar();
                if (heap != null && page < heap.pageCount()) {
                    heap.pages.offer(page, freeBytes);
                }
            }
        }
    }

    /** One caller at a time. */
    public void save() {
        ByteSink out = new ByteSink();
        for (Heap heap : heaps.values()) {
            int start = out.length();
            long changes = heap.activity.changesWorthKeeping();
            int countAt = out.putLong(heap.fileId()).putLong(changes).reserve(Integer.BYTES);
            int count = heap.pages.listFree(out);
            Bytes.putInt(out.array(), countAt, count);
            if (count == 0 && changes == 0) {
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
