package gajah.decoding.reorder;

import gajah.decoding.output.OutputPlugin;
import gajah.decoding.output.SourceTransaction;
import gajah.decoding.wal.LogicalMessage;
import gajah.decoding.wal.Origin;
import gajah.sql.type.time.Calendar;
import gajah.storage.Storage;
import gajah.storage.bytes.Bytes;
import gajah.storage.heap.RowRecord;
import gajah.storage.transaction.TransactionRecords;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;
import gajah.storage.wal.WalReader;
import gajah.storage.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/** Decodes the WAL from a resume point, a little at a time, so that its caller can take the output as it comes. */
public final class Decoder implements AutoCloseable {

    /** What follows the changes that are being replayed. */
    private enum Ending {
        /** They are a block of a transaction that is still open. */
        NONE,
        COMMIT,
        PREPARE,
        PREPARE_AND_COMMIT
    }

    private final Transactions transactions;
    private final ResumePoint from;
    private final long twoPhaseLsn;
    private final OutputPlugin plugin;
    private final WalReader reader;
    private final ReorderBuffer buffer;
    private final Replay replay;
    private final DecodingCounters counters = new DecodingCounters();
    private CatalogVersion version;

    /** The transaction being replayed, and as what. */
    private @Nullable OpenTransaction replayed;

    private Ending ending = Ending.COMMIT;
    private boolean asBlock;

    /** The commits up to here are known to be visible. */
    private long visibleLsn;

    /** The last file that was found to belong to this database. */
    private long knownFile;

    /**
     * The caller holds the WAL from the restart position.
     *
     * @param twoPhaseLsn transactions that are prepared after this are sent when they are; 0 if none are
     */
    public Decoder(Storage storage, ResumePoint from, long twoPhaseLsn, OutputPlugin plugin, long memoryBytes) {
        this.twoPhaseLsn = twoPhaseLsn;
        this.transactions = storage.transactions();
        this.from = from;
        this.plugin = plugin;
        this.reader = storage.wal().newReader();
        this.buffer = new ReorderBuffer(storage.files(), memoryBytes);
        this.replay = new Replay(plugin, storage.wal().newReader(), transactions);
        this.version = new CatalogVersion(from.catalog(), from.catalogLsn(), Bytes.EMPTY);
        reader.seek(from.restartLsn());
    }

    /** Whether the plugin is between transactions and blocks, where decoding may stop. */
    public boolean isAtBoundary() {
        return replayed == null;
    }

    /**
     * Handles one record, or a short run of one large transaction's. False when there is none left that starts before
     * the limit, which must be flushed.
     */
    public boolean step(long limitLsn) {
        OpenTransaction transaction = replayed;
        if (transaction != null) {
            if (!replay.step(transaction)) {
                finishReplay(transaction);
            }
        } else if (buffer.isOverLimit()) {
            relieve(buffer.largest());
        } else if (reader.next(limitLsn)) {
            read(reader.record(), limitLsn);
        } else {
            return false;
        }
        return true;
    }

    /** The plugin has had all of each commit that ends at or before this. */
    public long settledLsn() {
        return Math.max(
                from.confirmedLsn(),
                replayed == null ? reader.position() : reader.record().lsn());
    }

    /** Where to go on, once the client has all that was sent up to {@link #settledLsn}. */
    public ResumePoint resumePoint() {
        long position = settledLsn();
        if (position <= from.confirmedLsn()) {
            return from;
        }
        // One that is known to abort may be prepared first, and then the client is owed its rollback.
        OpenTransaction oldest = buffer.oldest(twoPhaseLsn != 0);
        CatalogVersion start = oldest == null ? version : oldest.firstVersion;
        return new ResumePoint(oldest == null ? position : oldest.source.firstLsn, position, start.catalog, start.lsn);
    }

    public DecodingCounters counters() {
        return counters;
    }

    /** Whether it only changes an index or tidies a page. */
    static boolean isUpkeep(WalRecord record) {
        return record.kind() > RowRecord.DELETE && record.topXid() == 0;
    }

    private void read(WalRecord record, long limitLsn) {
        int kind = record.kind();
        if (RowRecord.isRowChange(kind) || kind == TransactionRecords.CLIENT) {
            collect(record, limitLsn);
            return;
        }
        // A record of no interest is checked too, unless both its kind and its lack of an id say that it is none.
        if (isUpkeep(record)) {
            return;
        }
        reader.verify();
        switch (kind) {
            case TransactionRecords.COMMIT -> commit(record);
            case TransactionRecords.ABORT -> abort(record);
            case TransactionRecords.LEVEL_ROLLBACK -> rollBack(record);
            case TransactionRecords.PREPARE -> prepare(record);
            case LogicalMessage.KIND -> message(record);
            case Origin.KIND -> origin(record);
            default -> {}
        }
    }

    /**
     * Notes where the current row record is, and the same transaction's that follow it. The replay reads them again,
     * and checks them then. This loop knows no rare case, so it is compiled soon and stays compiled.
     */
    private void skim(OpenTransaction transaction, long limitLsn) {
        WalRecord record = reader.record();
        long xid = record.topXid();
        long startLsn = record.lsn();
        long endLsn = record.endLsn();
        long boundLsn = Math.min(limitLsn, startLsn + Replay.STRIDE_BYTES);
        long room = buffer.roomBytes();
        long bytes = ReorderBuffer.accountedBytes(record, Math.max(1, RowRecord.rowCount(record)));
        while (Math.min(boundLsn - reader.position(), room - bytes) > 0 && reader.next(limitLsn)) {
            if (RowRecord.isRowChange(record.kind()) && record.topXid() == xid && RowRecord.isDecodable(record)) {
                bytes += ReorderBuffer.accountedBytes(record, Math.max(1, RowRecord.rowCount(record)));
                endLsn = record.endLsn();
            } else if (!isUpkeep(record)) {
                reader.seek(record.lsn());
                break;
            }
        }
        buffer.addRange(transaction, startLsn, endLsn, bytes);
    }

    private void collect(WalRecord record, long limitLsn) {
        long xid = record.topXid();
        OpenTransaction transaction = buffer.find(xid);
        if (transaction != null && transaction.aborted) {
            counters.skippedBytes += record.endLsn() - record.lsn();
            return;
        }
        boolean isDifference = record.kind() == TransactionRecords.CLIENT;
        if (transaction != null && transaction.needsNoCopies() && !isDifference && RowRecord.isDecodable(record)) {
            skim(transaction, limitLsn);
            return;
        }
        reader.verify();
        if (!replay.isQueued(record)
                || !(isDifference || (transaction != null && transaction.hasDifferences) || isOurs(record))) {
            return;
        }
        if (transaction == null) {
            transaction = buffer.open(xid, record.lsn(), version);
            if (discardIfAborted(transaction)) {
                counters.skippedBytes += record.endLsn() - record.lsn();
                return;
            }
        }
        transaction.hasDifferences |= isDifference;
        buffer.add(transaction, record, isDifference ? 1 : Math.max(1, RowRecord.rowCount(record)));
    }

    private OpenTransaction findOrOpen(WalRecord record) {
        OpenTransaction transaction = buffer.find(record.topXid());
        if (transaction == null) {
            transaction = buffer.open(record.topXid(), record.lsn(), version);
            discardIfAborted(transaction);
        }
        return transaction;
    }

    private void message(WalRecord record) {
        if (LogicalMessage.databaseOid(record) != version.catalog.databaseOid()) {
            return;
        }
        if (record.topXid() != 0) {
            OpenTransaction transaction = findOrOpen(record);
            if (!transaction.aborted) {
                buffer.add(transaction, record, 1);
            }
        } else if (record.endLsn() > from.confirmedLsn()) {
            LogicalMessage message = LogicalMessage.decode(record);
            if (plugin.wantsOrigin(message.originId())) {
                plugin.message(null, 0, message);
            }
        }
    }

    private void origin(WalRecord record) {
        Origin origin = Origin.decode(record);
        findOrOpen(record).setOrigin(origin, record.lsn(), plugin.wantsOrigin(origin.id()));
    }

    private boolean isOurs(WalRecord record) {
        long file = RowRecord.fileId(record);
        if (file != knownFile) {
            if (version.catalog.tableByFile(file) == null) {
                return false;
            }
            knownFile = file;
        }
        return true;
    }

    private boolean discardIfAborted(OpenTransaction transaction) {
        if (transactions.status(transaction.source.xid) != TransactionStatus.ABORTED) {
            return false;
        }
        transaction.aborted = true;
        buffer.empty(transaction);
        counters.skippedTransactions++;
        return true;
    }

    private void relieve(OpenTransaction largest) {
        if (discardIfAborted(largest)) {
            return;
        }
        // Before the confirmed position a transaction may be one that the client already has.
        if (plugin.streams() && reader.position() > from.confirmedLsn() && !largest.isUnwanted()) {
            startReplay(largest, Ending.NONE);
            return;
        }
        counters.spillTransactions += largest.hasSpilled ? 0 : 1;
        counters.spillCount++;
        counters.spillBytes += largest.size();
        largest.hasSpilled = true;
        buffer.evict(largest);
    }

    private void commit(WalRecord record) {
        OpenTransaction transaction = buffer.find(record.topXid());
        boolean wanted = record.endLsn() > from.confirmedLsn()
                && TransactionRecords.databaseId(record) == version.catalog.databaseOid();
        if (wanted && transaction == null) {
            transaction = buffer.open(record.topXid(), record.lsn(), version);
        }
        if (TransactionRecords.hasAttachment(record) && record.endLsn() > version.lsn) {
            buffer.dropSpares();
            version = version.append(TransactionRecords.copyAttachment(record), record.endLsn());
        }
        if (transaction == null) {
            return;
        }
        if (!wanted || transaction.isUnwanted()) {
            end(transaction, record);
            return;
        }
        if (record.endLsn() > visibleLsn) {
            makeVisible(record.endLsn());
        }
        SourceTransaction source = transaction.source;
        switch (transaction.phase) {
            case UNPREPARED -> {
                describe(source, record);
                send(transaction, Ending.COMMIT);
            }
            case PREPARE_OWED -> {
                source.commitLsn = transaction.prepareLsn;
                source.endLsn = source.prepareEndLsn;
                source.commitTime = source.prepareTime;
                send(transaction, Ending.PREPARE_AND_COMMIT);
            }
            case PREPARE_SENT -> commitPrepared(transaction);
        }
    }

    /**
     * A commit is flushed a moment before it is published, and a consumer that hears of it must find it in the
     * database.
     */
    private void makeVisible(long commitEndLsn) {
        visibleLsn = transactions.liveSnapshots().newest().lsn();
        if (visibleLsn < commitEndLsn) {
            visibleLsn = transactions.pool().wal().betweenCommits(publishedLsn -> publishedLsn);
        }
    }

    private static void describe(SourceTransaction source, WalRecord record) {
        source.commitLsn = record.lsn();
        source.endLsn = record.endLsn();
        source.commitTime = source.origin.time() != 0
                ? source.origin.time()
                : Calendar.fromUnixMicros(TransactionRecords.commitTimeMicros(record));
    }

    /** The transaction stays open until its outcome, so that a slot never forgets one that its client has prepared. */
    private void prepare(WalRecord record) {
        if (twoPhaseLsn == 0 || TransactionRecords.databaseId(record) != version.catalog.databaseOid()) {
            return;
        }
        OpenTransaction transaction = findOrOpen(record);
        SourceTransaction source = transaction.source;
        String gid = TransactionRecords.gid(record);
        if (transaction.isUnwanted() || !plugin.wantsPrepared(gid)) {
            return;
        }
        describe(source, record);
        source.gid = gid;
        source.prepareEndLsn = source.endLsn;
        source.prepareTime = source.commitTime;
        transaction.prepareLsn = record.lsn();
        if (record.endLsn() <= twoPhaseLsn) {
            transaction.phase = OpenTransaction.Phase.PREPARE_OWED;
            return;
        }
        transaction.phase = OpenTransaction.Phase.PREPARE_SENT;
        if (record.endLsn() > from.confirmedLsn()) {
            send(transaction, Ending.PREPARE);
        } else {
            buffer.empty(transaction);
        }
    }

    private void commitPrepared(OpenTransaction transaction) {
        describe(transaction.source, reader.record());
        plugin.commitPrepared(transaction.source);
        buffer.remove(transaction);
    }

    private void abort(WalRecord record) {
        OpenTransaction transaction = buffer.find(record.topXid());
        if (transaction == null) {
            return;
        }
        if (transaction.phase == OpenTransaction.Phase.PREPARE_SENT && record.endLsn() > from.confirmedLsn()) {
            describe(transaction.source, record);
            plugin.rollbackPrepared(transaction.source);
            buffer.remove(transaction);
        } else {
            end(transaction, record);
        }
    }

    private void send(OpenTransaction transaction, Ending then) {
        if (transaction.isStreamed() && !transaction.hasRecords()) {
            conclude(transaction, then);
        } else {
            startReplay(transaction, then);
        }
    }

    /** Ends a transaction that the client must not apply. */
    private void end(OpenTransaction transaction, WalRecord record) {
        if (transaction.isStreamed()) {
            plugin.streamAbort(transaction.source, transaction.source.xid, record.endLsn());
        }
        buffer.remove(transaction);
    }

    private void rollBack(WalRecord record) {
        OpenTransaction transaction = buffer.find(record.topXid());
        if (transaction == null || transaction.aborted) {
            return;
        }
        long cutLsn = TransactionRecords.rollbackCutLsn(record);
        buffer.cut(transaction, cutLsn, record.lsn());
        if (cutLsn >= transaction.streamedLsn) {
            return;
        }
        transaction.catalog.cut(cutLsn);
        for (int run = 0; run < TransactionRecords.runCount(record); run++) {
            long end = Math.min(TransactionRecords.runEnd(record, run), transaction.streamedLevelXid + 1);
            for (long levelXid = TransactionRecords.runStart(record, run); levelXid < end; levelXid++) {
                plugin.streamAbort(transaction.source, levelXid, record.endLsn());
            }
        }
    }

    private void startReplay(OpenTransaction transaction, Ending then) {
        replayed = transaction;
        ending = then;
        asBlock = then == Ending.NONE || transaction.isStreamed();
        replay.start(transaction, then == Ending.NONE);
        long bytes = transaction.size() + transaction.evictedBytes;
        counters.totalTransactions += transaction.isStreamed() ? 0 : 1;
        counters.totalBytes += bytes;
        if (!asBlock) {
            if (then == Ending.COMMIT) {
                plugin.begin(transaction.source);
            } else {
                plugin.beginPrepare(transaction.source);
            }
            return;
        }
        counters.streamTransactions += transaction.isStreamed() ? 0 : 1;
        counters.streamCount++;
        counters.streamBytes += bytes;
        plugin.streamStart(
                transaction.source,
                Math.max(transaction.source.firstLsn, transaction.streamedLsn),
                !transaction.isStreamed());
    }

    private void finishReplay(OpenTransaction transaction) {
        replayed = null;
        if (asBlock) {
            transaction.streamedLsn = Math.max(replay.lastLsn(), transaction.source.firstLsn);
            plugin.streamStop(transaction.source, transaction.streamedLsn);
        }
        conclude(transaction, ending);
    }

    private void conclude(OpenTransaction transaction, Ending how) {
        SourceTransaction source = transaction.source;
        if (how == Ending.COMMIT) {
            if (transaction.isStreamed()) {
                plugin.streamCommit(source);
            } else {
                plugin.commit(source);
            }
            buffer.remove(transaction);
            return;
        }
        buffer.empty(transaction);
        if (how != Ending.NONE && transaction.isStreamed()) {
            plugin.streamPrepare(source);
        } else if (how != Ending.NONE) {
            plugin.prepare(source);
        }
        if (how == Ending.PREPARE_AND_COMMIT) {
            commitPrepared(transaction);
        }
    }

    @Override
    public void close() {
        try (reader;
                replay) {
            buffer.close();
        }
    }
}
