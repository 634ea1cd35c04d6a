package gajah.storage.wal;

import gajah.storage.file.RandomFile;
import org.jspecify.annotations.Nullable;

/** Reads the log as one stream of bytes, for one thread, keeping the files that it has used open. */
final class SegmentReader implements AutoCloseable {
    private static final int OPEN_FILES = 64;

    private final Segments segments;
    private final @Nullable RandomFile[] files = new RandomFile[OPEN_FILES];
    private final long[] numbers = new long[OPEN_FILES];

    SegmentReader(Segments segments) {
        this.segments = segments;
    }

    /** Returns how many bytes were read, which is less than asked where a segment is short or missing. */
    int read(long lsn, byte[] target, int offset, int length) {
        int segmentBytes = segments.segmentBytes();
        int done = 0;
        while (done < length) {
            RandomFile file = file((lsn + done) / segmentBytes);
            if (file == null) {
                break;
            }
            int within = (int) ((lsn + done) % segmentBytes);
            int wanted = Math.min(length - done, segmentBytes - within);
            int count = file.read(within, target, offset + done, wanted);
            done += count;
            if (count < wanted) {
                break;
            }
        }
        return done;
    }

    private @Nullable RandomFile file(long number) {
        int slot = (int) (number % OPEN_FILES);
        if (files[slot] == null || numbers[slot] != number) {
            close(slot);
            closeBefore(segments.oldestLsn() / segments.segmentBytes());
            files[slot] = segments.openIfExists(number);
            numbers[slot] = number;
        }
        return files[slot];
    }

    /** An open file would keep a removed segment's space in use. */
    private void closeBefore(long number) {
        for (int slot = 0; slot < OPEN_FILES; slot++) {
            if (numbers[slot] < number) {
                close(slot);
            }
        }
    }

    private void close(int slot) {
        RandomFile file = files[slot];
        files[slot] = null;
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void close() {
        closeBefore(Long.MAX_VALUE);
    }
}
