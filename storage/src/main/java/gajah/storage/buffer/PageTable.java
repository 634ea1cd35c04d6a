package gajah.storage.buffer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file's frames by page number: two array reads. An answer may be stale, so callers check the frame. */
final class PageTable {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Frame[].class);
    private static final int CHUNK_SHIFT = 6;
    private static final int CHUNK_PAGES = 1 << CHUNK_SHIFT;

    /** Replaced or filled under this object's monitor. */
    private volatile Frame[][] chunks = new Frame[1][];

    @Nullable
    Frame get(int pageNumber) {
        Frame[][] directory = chunks;
        int index = pageNumber >>> CHUNK_SHIFT;
        if (index >= directory.length) {
            return null;
        }
        Frame[] chunk = directory[index];
        return chunk == null ? null : chunk[pageNumber & CHUNK_PAGES - 1];
    }

    /** False if the page has a frame already. */
    boolean install(int pageNumber, Frame frame) {
        return SLOT.compareAndSet(chunk(pageNumber), pageNumber & CHUNK_PAGES - 1, (Frame) null, frame);
    }

    void remove(int pageNumber, Frame frame) {
        boolean unused = SLOT.compareAndSet(chunk(pageNumber), pageNumber & CHUNK_PAGES - 1, frame, (Frame) null);
    }

    /** The frames of the pages before this one, in their order. */
    synchronized List<Frame> framesBefore(int endPage) {
        List<Frame> frames = new ArrayList<>();
        Frame[][] directory = chunks;
        for (int index = 0; index < directory.length; index++) {
            Frame[] chunk = directory[index];
            for (int slot = 0; chunk != null && slot < CHUNK_PAGES && (index << CHUNK_SHIFT) + slot < endPage; slot++) {
                Frame frame = (Frame) SLOT.getVolatile(chunk, slot);
                if (frame != null) {
                    frames.add(frame);
                }
            }
        }
        return frames;
    }

    private synchronized Frame[] chunk(int pageNumber) {
        int index = pageNumber >>> CHUNK_SHIFT;
        Frame[][] directory = chunks;
        if (index >= directory.length || directory[index] == null) {
            if (index >= directory.length) {
                directory = Arrays.copyOf(directory, Math.max(index + 1, 2 * directory.length));
            }
            directory[index] = new Frame[CHUNK_PAGES];
            chunks = directory;
        }
        return directory[index];
    }
}
