package gajah.storage.recovery;

import gajah.storage.buffer.BufferPool;
import gajah.storage.buffer.FileId;
import gajah.storage.buffer.PageReplayer;
import gajah.storage.buffer.Redo;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.Wal;
import gajah.storage.wal.WalRecord;
import java.util.function.Consumer;

/** Hands each record of the log to its owner. */
public final class LogReplay implements Consumer<WalRecord> {
    private final BufferPool pool;
    private final PageReplayer pages;
    private final TransactionRecovery transactions;
    private final Consumer<byte[]> clientState;
    private final Redo heaps;
    private final Redo indexes;

    public LogReplay(
            BufferPool pool, TransactionRecovery transactions, Redo heaps, Redo indexes, Consumer<byte[]> clientState) {
        this.pool = pool;
        this.pages = new PageReplayer(pool);
        this.transactions = transactions;
        this.heaps = heaps;
        this.indexes = indexes;
        this.clientState = clientState;
    }

    @Override
    public void accept(WalRecord record) {
        if (record.topXid() != 0) {
            transactions.observe(record.topXid(), record.ownXid());
        }
        switch (RecordKind.owner(record.kind())) {
            case RecordKind.TRANSACTION -> transactions.redo(record);
            case RecordKind.HEAP -> pages.replay(record, heaps);
            case RecordKind.BTREE -> pages.replay(record, indexes);
            default -> redoOwn(record);
        }
    }

    private void redoOwn(WalRecord record) {
        switch (record.kind()) {
            case RecordKind.FILE_CREATED ->
                pool.skipFileSerials(FileId.serial(Bytes.getLong(record.bytes(), record.payloadOffset())));
            case RecordKind.CLIENT_STATE -> clientState.accept(record.copyPayload());
            default ->
                throw new DatabaseException(
                        SqlState.DATA_CORRUPTED, "unknown kind of WAL record at " + Wal.format(record.lsn()));
        }
    }
}
