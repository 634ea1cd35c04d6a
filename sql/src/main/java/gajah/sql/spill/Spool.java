package gajah.sql.spill;

import gajah.sql.usage.Counter;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.RandomFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Records in the order of adding: in memory while they fit, then in a file. It may be read while it grows. */
public final class Spool implements AutoCloseable {
    static final int BLOCK_BYTES = 32 << 10;
    private static final int KEPT_BYTES = 1 << 10;
    /** One array holds the records, and past this size copying it to grow costs more than a file does. */
    private static final int MAX_MEMORY_BYTES = 64 << 20;

    private final Workspace workspace;
    private final MemoryGrant grant;
    private final boolean prefersMemory;
    /** The records that follow those in the file. */
    private final ByteSink tail = new ByteSink();

    private @Nullable RandomFile file;
    private long fileBytes;

    private Spool(Workspace workspace, boolean prefersMemory) {
        this.workspace = workspace;
        this.grant = new MemoryGrant(workspace);
        this.prefersMemory = prefersMemory;
    }

    /** Uses memory up to the workspace's limit. */
    public static Spool buffered(Workspace workspace) {
        return new Spool(workspace, true);
    }

    /** Holds one block, for records that were turned out of memory. */
    public static Spool overflow(Workspace workspace) {
        return new Spool(workspace, false);
    }

    public void add(ByteSink key, ByteSink payload) {
        int offset = reserve(RecordView.size(key, payload));
        RecordView.write(key, payload, tail.array(), offset);
    }

    public void add(RecordView record) {
        int offset = reserve(record.size());
        record.copyTo(tail.array(), offset);
    }

    private int reserve(int size) {
        long needed = (long) tail.length() + size;
        if (needed > BLOCK_BYTES
                && !(prefersMemory && file == null && needed < MAX_MEMORY_BYTES && grant.allows(needed))) {
            flush();
        }
        return tail.reserve(size);
    }

    private void flush() {
        workspace.waiter().checkInterrupt();
        if (file == null) {
            file = workspace.files().createTemporary();
            workspace.counts().addFromAnyThread(Counter.TEMPORARY_FILES, 1);
        }
        workspace.counts().addFromAnyThread(Counter.TEMPORARY_BYTES, tail.length());
        file.write(fileBytes, tail.array(), 0, tail.length());
        fileBytes += tail.length();
        tail.clearAndTrim(2 * BLOCK_BYTES);
        grant.release();
    }

    /** Frees the write buffer of a spool that will wait a while to be read. */
    public void park() {
        if (file != null) {
            flush();
            tail.clearAndTrim(0);
        }
    }

    /** Also the position of the next record to be added. */
    public long sizeBytes() {
        return fileBytes + tail.length();
    }

    public Reader reader() {
        return new Reader();
    }

    /** Readers must {@link Reader#seek} before they are used again. */
    @Override
    public void close() {
        tail.clearAndTrim(KEPT_BYTES);
        grant.release();
        fileBytes = 0;
        RandomFile open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    /** A position in the spool. */
    public final class Reader {
        private final RecordView record = new RecordView();
        private long position;
        private byte[] block = Bytes.EMPTY;
        private long blockStart;
        private int blockLength;

        /** Also lets go of what was read. */
        public void seek(long newPosition) {
            position = newPosition;
            block = Bytes.EMPTY;
            blockStart = 0;
            blockLength = 0;
            record.forget();
        }

        /** Keeps what was read, as the position may be near. */
        public void moveTo(long newPosition) {
            position = newPosition;
        }

        public long position() {
            return position;
        }

        /** After false it can go on, once more has been added. */
        public boolean next() {
            if (position >= fileBytes) {
                if (position == sizeBytes()) {
                    return false;
                }
                record.point(tail.array(), (int) (position - fileBytes));
            } else {
                load(RecordView.HEADER_BYTES);
                record.point(block, (int) (position - blockStart));
                load(record.size());
                record.point(block, (int) (position - blockStart));
            }
            position += record.size();
            return true;
        }

        private void load(int size) {
            if (position >= blockStart && position + size <= blockStart + blockLength) {
                return;
            }
            workspace.waiter().checkInterrupt();
            if (block.length < size) {
                block = new byte[Math.max(size, BLOCK_BYTES)];
            }
            blockStart = position;
            blockLength = Objects.requireNonNull(file).read(position, block, 0, block.length);
            if (blockLength < size) {
                throw new DatabaseException(SqlState.IO_ERROR, "unexpected end of temporary file");
            }
        }

        /** The same view each time. */
        public RecordView record() {
            return record;
        }
    }
}
