package gajah.storage.file;

import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the descriptors of one data directory, however many tables it has. A file that has not been used since the
 * last round gives its descriptors up, and opens them again when it is next used.
 */
final class OpenFiles {
    /** Each has one descriptor, and a second once it has been synced. */
    static final int MAX_FILES = 500;

    private final LinkedHashSet<DiskFile> files = new LinkedHashSet<>();

    /** The caller holds no file's monitor. */
    void opened(DiskFile file) {
        DiskFile idle = addAndPickIdle(file);
        if (idle != null) {
            idle.suspend();
        }
    }

    private synchronized @Nullable DiskFile addAndPickIdle(DiskFile file) {
        files.addLast(file);
        if (files.size() <= MAX_FILES) {
            return null;
        }
        for (int passed = 0; passed < MAX_FILES && files.getFirst().clearUsed(); passed++) {
            files.addLast(files.getFirst());
        }
        return files.removeFirst();
    }

    synchronized void closed(DiskFile file) {
        files.remove(file);
    }
}
