package gajah.storage.recovery;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.FileId;
import gajah.storage.buffer.PageReplayer;
import gajah.storage.buffer.Redo;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.DataFormat;
import gajah.storage.file.DiskFull;
import gajah.storage.file.FileSystem;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import gajah.storage.wal.WalRecord;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Brings a data directory, new, shut down or crashed, to a state in which it takes work. Used once. */
public final class Recovery {
    private final FileSystem files;
    private final ClientState client;
    private final @Nullable ControlFile control;
    private final Wal wal;

    /** Opens the log. A new directory gets segments that suit {@code maxWalBytes}, and keeps that size. */
    public Recovery(FileSystem files, ClientState client, long maxWalBytes) {
        this.files = files;
        this.client = client;
        DataFormat.claim(files);
        files.removeTemporaries();
        syncNames();
        control = files.exists(ControlFile.PATH) ? ControlFile.read(files) : null;
        int segmentBytes = files.isDurable()
                ? Math.clamp(Long.highestOneBit(maxWalBytes / 4), Wal.MIN_SEGMENT_BYTES, Wal.MAX_SEGMENT_BYTES)
                : Wal.MEMORY_SEGMENT_BYTES;
        wal = new Wal(files, control != null ? control.segmentBytes() : segmentBytes);
    }

    public Wal wal() {
        return wal;
    }

    /** The pool for this directory. It knows which pages the last checkpoint left on the disk. */
    public BufferPool newPool(long sizeBytes) {
        BufferPool pool = new BufferPool(files, wal, sizeBytes);
        pool.restoreSealedPages(control == null ? Map.of() : control.sealedPages());
        return pool;
    }

    /** Passes a commit's attachment on to the client, unless its restored state has it already. */
    public ObjLongConsumer<byte[]> attachments() {
        ClientState receiver = client;
        long includedLsn = control == null ? 0 : control.clientLsn();
        return (attachment, commitEndLsn) -> {
            if (commitEndLsn > includedLsn) {
                receiver.committed(attachment, commitEndLsn);
            }
        };
    }

    /** Returns the files that are in use. */
    public Set<Long> run(
            BufferPool pool, TransactionRecovery transactions, Redo heaps, Redo indexes, Checkpointer checkpointer) {
        if (control == null) {
            create(pool, transactions, checkpointer);
            return Set.of();
        }
        checkpointer.completedFrom(control.redoLsn());
        pool.setRecovering(!control.clean());
        client.restoreState(control.clientState());
        transactions.restoreState(control.transactionState());
        pool.skipFileSerials(control.lastFileSerial());
        if (control.clean()) {
            control.with(false, control.flushedLsn()).write(files);
            wal.resume(control.redoLsn());
        } else {
            PageReplayer pages = new PageReplayer(pool);
            wal.recover(control.redoLsn(), control.flushedLsn(), record -> {
                if (record.topXid() != 0) {
                    transactions.observe(record.topXid(), record.ownXid());
                }
                switch (RecordKind.owner(record.kind())) {
                    case RecordKind.TRANSACTION -> transactions.redo(record);
                    case RecordKind.HEAP -> pages.replay(record, heaps);
                    case RecordKind.BTREE -> pages.replay(record, indexes);
                    default -> redoOwn(record, pool);
                }
            });
        }
        transactions.finishRecovery();
        Set<Long> live = new HashSet<>(transactions.undecidedFiles(client::undecided));
        live.addAll(client.liveFiles());
        removeFiles(pool, live, control.clean());
        if (!control.clean()) {
            pool.setRecovering(false);
            // On a full disk the database opens all the same, so that its owner can drop something.
            DiskFull.attempt(checkpointer::checkpointAtOpen);
        }
        return live;
    }

    /** A killed process may have renamed or removed a file without a sync, and what follows builds on that. */
    private void syncNames() {
        files.syncDirectory("");
        for (String name : files.list("")) {
            if (!files.isFile(name) && !name.equals(DataFormat.LOST_AND_FOUND)) {
                files.syncDirectory(name);
            }
        }
    }

    private void create(BufferPool pool, TransactionRecovery transactions, Checkpointer checkpointer) {
        if (wal.hasSegments() || !pool.fileIds().isEmpty()) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED,
                    "data directory \"" + files + "\" has data but no \"" + ControlFile.PATH + "\" file");
        }
        wal.resume(Wal.FIRST_LSN);
        transactions.finishRecovery();
        if (files.isDurable()) {
            checkpointer.checkpointAtOpen();
        }
    }

    private void redoOwn(WalRecord record, BufferPool pool) {
        switch (record.kind()) {
            case RecordKind.FILE_CREATED ->
                pool.skipFileSerials(FileId.serial(Bytes.getLong(record.bytes(), record.payloadOffset())));
            case RecordKind.FILE_SHRUNK ->
                pool.file(Bytes.getLong(record.bytes(), record.payloadOffset()))
                        .cut(Bytes.getInt(record.bytes(), record.payloadOffset() + Long.BYTES));
            case RecordKind.PAGE_COPIED -> new PageReplayer(pool).replay(record, (copied, pages) -> {});
            case RecordKind.CLIENT_STATE -> client.redoState(record.copyPayload());
            default ->
                throw new DatabaseException(
                        SqlState.DATA_CORRUPTED,
                        "WAL record at " + Wal.format(record.lsn()) + " has unknown kind " + record.kind());
        }
    }

    /** Removes the orphans and, after a crash, the unlogged files; those then read as empty. */
    private static void removeFiles(BufferPool pool, Set<Long> live, boolean clean) {
        for (long fileId : pool.fileIds()) {
            pool.skipFileSerials(FileId.serial(fileId));
            if (!live.contains(fileId) || (!clean && !FileId.isLogged(fileId))) {
                pool.dropFile(fileId);
            }
        }
    }
}
