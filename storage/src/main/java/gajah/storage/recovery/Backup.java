package gajah.storage.recovery;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.FileId;
import gajah.storage.buffer.Page;
import gajah.storage.buffer.PagedFile;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.file.ReservingFileSystem;
import gajah.storage.file.VerifiedFiles;
import gajah.storage.wal.Wal;
import gajah.storage.wal.WalReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a running database, in pieces: the pages as they are at some time after a checkpoint, then the log from
 * that checkpoint on. Opening the copy replays the log, so it holds the commits made before its last page was read. The
 * control file comes last, and a directory without one is refused, so a copy that broke off cannot pass for a whole
 * one.
 */
public final class Backup implements AutoCloseable {
    private static final int PIECE_PAGES = 32;
    private static final int PIECE_BYTES = PIECE_PAGES * Page.SIZE;

    /** Bytes of a file of the copy. A file's pieces come in order, and one file after another. */
    public record Piece(String path, long position, byte[] bytes) {}

    private final FileSystem files;
    private final Wal wal;
    private final Checkpointer checkpointer;
    private final Runnable checkInterrupt;
    private final String hold;
    private final ControlFile control;
    private final Deque<String> plainFiles = new ArrayDeque<>();
    private final Deque<PagedFile> pagedFiles = new ArrayDeque<>();
    private final WalReader log;
    private long pageBytes;
    private int nextPage;
    private long nextLsn;
    private long endLsn;
    private boolean finished;
    private boolean closed;

    /** Takes a checkpoint. {@code checkInterrupt} may throw to give the backup up. */
    public Backup(FileSystem files, BufferPool pool, Checkpointer checkpointer, Runnable checkInterrupt) {
        if (!files.isDurable()) {
            throw DatabaseException.unsupported("a backup of an in-memory database");
        }
        this.files = files;
        this.wal = pool.wal();
        this.checkpointer = checkpointer;
        this.checkInterrupt = checkInterrupt;
        this.log = wal.newReader();
        this.hold = wal.holdUniquely(Long.MAX_VALUE);
        checkpointer.keepStatuses(true);
        try {
            control = checkpointer.checkpointForBackup(checkInterrupt);
            nextLsn = control.redoLsn() - control.redoLsn() % wal.segmentBytes();
            listFiles(pool);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private void listFiles(BufferPool pool) {
        for (String name : files.list("")) {
            if (files.isFile(name)
                    && !name.startsWith(FileSystem.LOCK_FILE)
                    && !name.endsWith(FileSystem.DRAFT_SUFFIX)
                    && !name.equals(ControlFile.PATH)
                    && !name.equals(ReservingFileSystem.RESERVE)) {
                plainFiles.add(name);
            }
        }
        pagedFiles.add(pool.statusFile());
        pagedFiles.add(pool.subtransactionFile());
        for (long fileId : new TreeSet<>(pool.fileIds())) {
            if (FileId.isLogged(fileId)) {
                pagedFiles.add(pool.file(fileId));
            }
        }
        for (PagedFile file : pagedFiles) {
            pageBytes += (long) Math.max(0, file.pageCount() - file.firstStoredPage()) * Page.SIZE;
        }
    }

    /** About how large the copy will be, as far as is known by now. */
    public long estimatedBytes() {
        long logEnd = endLsn != 0 ? endLsn : wal.insertLsn();
        return pageBytes + logEnd - control.redoLsn() + control.redoLsn() % wal.segmentBytes();
    }

    /** Null after the last piece. Fails with XX001 on a damaged page or record. */
    public @Nullable Piece next() {
        checkInterrupt.run();
        if (!plainFiles.isEmpty()) {
            return plainFile(plainFiles.remove());
        }
        while (!pagedFiles.isEmpty()) {
            Piece pages = pages(pagedFiles.element());
            if (pages != null) {
                return pages;
            }
            pagedFiles.remove();
            nextPage = 0;
        }
        if (endLsn == 0) {
            endLsn = wal.insertLsn();
            wal.flush(endLsn);
            log.verify(control.redoLsn(), endLsn, checkInterrupt);
        }
        if (nextLsn < endLsn) {
            return logPiece();
        }
        if (finished) {
            return null;
        }
        finished = true;
        return new Piece(
                ControlFile.PATH,
                0,
                VerifiedFiles.seal(control.with(false, endLsn).encode()));
    }

    private Piece plainFile(String path) {
        try (RandomFile file = files.open(path)) {
            byte[] bytes = new byte[Math.toIntExact(file.size())];
            return new Piece(path, 0, Arrays.copyOf(bytes, file.read(0, bytes, 0, bytes.length)));
        }
    }

    /** Null at the file's end, which comes early if it is dropped or shrinks; the log then says why. */
    private @Nullable Piece pages(PagedFile file) {
        int first = nextPage == 0 ? file.firstStoredPage() : nextPage;
        byte[] bytes = new byte[PIECE_BYTES];
        int count = 0;
        while (count < PIECE_PAGES - first % PIECE_PAGES
                && file.copyAsStored(first + count, bytes, count * Page.SIZE)) {
            count++;
        }
        nextPage = first + count;
        return count == 0
                ? null
                : new Piece(file.pathOf(first), file.positionOf(first), Arrays.copyOf(bytes, count * Page.SIZE));
    }

    private Piece logPiece() {
        long position = nextLsn % wal.segmentBytes();
        byte[] bytes = new byte[(int) Math.min(Math.min(PIECE_BYTES, endLsn - nextLsn), wal.segmentBytes() - position)];
        log.readBytes(nextLsn, bytes);
        Piece piece = new Piece(wal.pathOf(nextLsn), position, bytes);
        nextLsn += bytes.length;
        return piece;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            checkpointer.keepStatuses(false);
            wal.release(hold);
            log.close();
        }
    }
}
