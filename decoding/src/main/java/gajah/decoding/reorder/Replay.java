package gajah.decoding.reorder;

import gajah.decoding.output.OutputPlugin;
import gajah.decoding.output.OutputPlugin.Operation;
import gajah.decoding.output.Row;
import gajah.decoding.output.RowWriter;
import gajah.decoding.output.SourceTable;
import gajah.decoding.output.SourceTransaction;
import gajah.decoding.wal.LogicalMessage;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.table.LargeValueAssembler;
import gajah.storage.heap.RowRecord;
import gajah.storage.transaction.TransactionRecords;
import gajah.storage.transaction.TransactionStatus;
import gajah.storage.transaction.Transactions;
import gajah.storage.wal.WalReader;
import gajah.storage.wal.WalRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands one transaction's queue to the plugin, a record at a time: first what was evicted, then the copies. */
final class Replay implements AutoCloseable {
    /** How much of the log one step may cover. */
    static final int STRIDE_BYTES = 32 * 1024;

    private final OutputPlugin plugin;
    private final boolean rewrites;
    private final Transactions transactions;
    private final WalReader reader;
    private final WalRecord copy = new WalRecord();
    private final RowRecord rows = new RowRecord();
    private final Map<Integer, SourceTable> tablesByOid = new HashMap<>();

    /** Dropped tables are forgotten whenever the number has doubled. */
    private int tablesAfterSweep;

    // The table of the last file looked up; null if the file is none of this database's.
    private @Nullable Catalog lookedUpIn;
    private long lookedUpFile;
    private @Nullable SourceTable lookedUp;

    private @Nullable EvictedRanges ranges;
    private long rangeEnd;
    private int nextResident;
    private long lastLsn;

    /** Set while a block is sent: its transaction is still open, and may have rolled back what comes next. */
    private boolean inBlock;

    Replay(OutputPlugin plugin, WalReader reader, Transactions transactions) {
        this.transactions = transactions;
        this.rewrites = plugin.wantsRewrites();
        this.plugin = plugin;
        this.reader = reader;
    }

    /** Whether the record is one of those that a queue holds. */
    boolean isQueued(WalRecord record) {
        int kind = record.kind();
        return RowRecord.isRowChange(kind)
                ? RowRecord.isDecodable(record) || rewrites
                : kind == TransactionRecords.CLIENT || kind == LogicalMessage.KIND;
    }

    void start(OpenTransaction transaction, boolean asBlock) {
        inBlock = asBlock;
        ranges = transaction.evicted;
        rangeEnd = 0;
        nextResident = 0;
    }

    /** The end of the last record sent. */
    long lastLsn() {
        return lastLsn;
    }

    /** Sends one copied record, or a stride of evicted ones; false at the end of the queue. */
    boolean step(OpenTransaction transaction) {
        EvictedRanges evicted = ranges;
        if (evicted != null) {
            stepEvicted(transaction, evicted);
            return true;
        }
        if (nextResident == transaction.resident.end()) {
            return false;
        }
        nextResident = transaction.resident.read(nextResident, copy);
        send(transaction, copy);
        return true;
    }

    private void stepEvicted(OpenTransaction transaction, EvictedRanges evicted) {
        if (reader.position() < rangeEnd) {
            sendStride(transaction, evicted, Math.min(rangeEnd, reader.position() + STRIDE_BYTES));
        } else if (evicted.next()) {
            reader.seek(evicted.start());
            rangeEnd = evicted.end();
        } else {
            ranges = null;
        }
    }

    private void sendStride(OpenTransaction transaction, EvictedRanges evicted, long boundLsn) {
        WalRecord record = reader.record();
        while (reader.next(boundLsn)) {
            if (record.topXid() == transaction.source.xid && isQueued(record) && !evicted.isCut(record.lsn())) {
                reader.verify();
                SourceTable table = send(transaction, record);
                if (table != null
                        && !inBlock
                        && !evicted.hasCuts()
                        && !transaction.hasSwitchedOrigin()
                        && hasRow(record)
                        && plugin.rowWriter(operation(record), table) instanceof RowWriter writer) {
                    sendRun(transaction, table, writer, Math.min(boundLsn, transaction.catalog.nextChangeLsn()));
                }
            }
        }
    }

    /** False for a delete from a table with no replica identity. */
    private boolean hasRow(WalRecord record) {
        return record.kind() != RowRecord.DELETE || rows.hasOldIdentity();
    }

    /**
     * Gives the writer the records that are just like the current one. As {@code Decoder.skim}, it knows no rare case.
     */
    private void sendRun(OpenTransaction transaction, SourceTable table, RowWriter writer, long boundLsn) {
        WalRecord record = reader.record();
        int kind = record.kind();
        Operation operation = operation(record);
        long xid = record.topXid();
        long file = RowRecord.fileId(record);
        LargeValueAssembler largeValues = transaction.largeValues;
        while (reader.next(boundLsn)) {
            if (record.kind() == kind
                    && record.topXid() == xid
                    && RowRecord.fileId(record) == file
                    && RowRecord.isDecodable(record)) {
                reader.verify();
                rows.wrap(record);
                byte[] bytes = record.bytes();
                Row oldRow =
                        rows.hasOldIdentity() ? table.oldRow.wrap(bytes, rows.oldIdentityOffset(), largeValues) : null;
                long lsn = record.lsn();
                boolean hasNew = rows.nextRow();
                do {
                    writer.write(
                            operation,
                            oldRow,
                            hasNew ? table.newRow.wrap(bytes, rows.rowOffset(), largeValues) : null,
                            lsn++,
                            xid);
                } while (rows.nextRow());
            } else if (!Decoder.isUpkeep(record)) {
                reader.seek(record.lsn());
                return;
            }
        }
    }

    /** Returns the record's table if it held that table's own rows. */
    private @Nullable SourceTable send(OpenTransaction transaction, WalRecord record) {
        lastLsn = record.endLsn();
        long levelXid = record.ownXid();
        transaction.streamedLevelXid = Math.max(transaction.streamedLevelXid, levelXid);
        if (!RowRecord.isRowChange(record.kind())) {
            sendOther(transaction, record);
            return null;
        }
        if (isLeftOut(transaction, record)) {
            return null;
        }
        long file = RowRecord.fileId(record);
        SourceTable table = tableOf(transaction.catalog.at(record.lsn()), file);
        if (table == null) {
            return null;
        }
        rows.wrap(record);
        if (file == table.table.fileId()) {
            sendRows(transaction, levelXid, record, table);
            return table;
        }
        while (rows.nextRow()) {
            transaction.largeValues.addChunk(record.bytes(), rows.rowOffset(), rows.rowLength());
        }
        return null;
    }

    private static Operation operation(WalRecord record) {
        return record.kind() == RowRecord.INSERT
                ? Operation.INSERT
                : record.kind() == RowRecord.UPDATE ? Operation.UPDATE : Operation.DELETE;
    }

    private void sendRows(OpenTransaction transaction, long levelXid, WalRecord record, SourceTable table) {
        byte[] bytes = record.bytes();
        SourceTransaction source = transaction.source;
        LargeValueAssembler largeValues = transaction.largeValues;
        long lsn = record.lsn();
        if (record.kind() == RowRecord.INSERT) {
            // Each row has a position of its own inside the record, so that clients can tell them apart.
            for (long rowLsn = lsn; rows.nextRow(); rowLsn++) {
                Row row = table.newRow.wrap(bytes, rows.rowOffset(), largeValues);
                plugin.change(source, levelXid, rowLsn, Operation.INSERT, table, null, row);
            }
            return;
        }
        Row oldRow = rows.hasOldIdentity() ? table.oldRow.wrap(bytes, rows.oldIdentityOffset(), largeValues) : null;
        Row newRow = rows.nextRow() ? table.newRow.wrap(bytes, rows.rowOffset(), largeValues) : null;
        plugin.change(source, levelXid, lsn, operation(record), table, oldRow, newRow);
    }

    private boolean isLeftOut(OpenTransaction transaction, WalRecord record) {
        return transaction.wasUnwantedAt(record.lsn())
                || (inBlock
                        && record.ownXid() != transaction.source.xid
                        && transactions.status(record.ownXid()) == TransactionStatus.ABORTED);
    }

    private void sendOther(OpenTransaction transaction, WalRecord record) {
        if (record.kind() == TransactionRecords.CLIENT) {
            sendDifferences(transaction, record);
        } else if (!transaction.wasUnwantedAt(record.lsn())) {
            plugin.message(transaction.source, record.ownXid(), LogicalMessage.decode(record));
        }
    }

    private void sendDifferences(OpenTransaction transaction, WalRecord record) {
        for (Difference difference :
                CatalogFormat.differences(record.bytes(), record.payloadOffset(), record.payloadLength())) {
            Catalog catalog = transaction.catalog.at(record.lsn());
            if (difference.databaseOid() != catalog.databaseOid()) {
                continue;
            }
            if (difference instanceof Difference.Truncate truncate) {
                List<SourceTable> tables = truncate.tableOids().stream()
                        .map(oid -> Objects.requireNonNull(catalog.table(oid)))
                        .filter(Publication::isDecoded)
                        .map(table -> source(catalog, table))
                        .toList();
                if (!tables.isEmpty() && !isLeftOut(transaction, record)) {
                    plugin.truncate(transaction.source, record.ownXid(), record.lsn(), tables, truncate);
                }
            } else {
                transaction.catalog.apply(record.lsn(), difference);
            }
        }
    }

    private @Nullable SourceTable tableOf(Catalog catalog, long file) {
        if (catalog != lookedUpIn || file != lookedUpFile) {
            Table table = catalog.tableByFile(file);
            lookedUp = table == null || !Publication.isDecoded(table) ? null : source(catalog, table);
            lookedUpIn = catalog;
            lookedUpFile = file;
        }
        return lookedUp;
    }

    private SourceTable source(Catalog catalog, Table table) {
        lookedUpIn = null;
        SourceTable known = tablesByOid.get(table.oid());
        if (known == null
                || (known.table != table && !known.table.equals(table))
                || (known.catalog != catalog && !known.schema.equals(catalog.schemaName(table.schemaOid())))) {
            known = new SourceTable(catalog, table);
            tablesByOid.put(table.oid(), known);
            if (tablesByOid.size() > 2 * tablesAfterSweep) {
                tablesByOid.keySet().removeIf(oid -> catalog.table(oid) == null);
                tablesAfterSweep = tablesByOid.size();
            }
        }
        known.catalog = catalog;
        return known;
    }

    @Override
    public void close() {
        reader.close();
    }
}
