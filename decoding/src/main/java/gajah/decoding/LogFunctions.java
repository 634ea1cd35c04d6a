package gajah.decoding;

import gajah.decoding.wal.LogicalMessage;
import gajah.decoding.wal.Origin;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.storage.transaction.Transaction;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.Wal;
import org.jspecify.annotations.Nullable;

/** Functions that write to the log for its readers, or tell of it. */
public final class LogFunctions {
    private static final int PADDING = Origin.KIND + 1;
    private static final int PADDING_BYTES = 64 * 1024;

    private LogFunctions() {}

    /** Returns the end of the message's record. */
    @Builtin({
        "pg_logical_emit_message(transactional bool, prefix text, message text, flush bool = false) -> pg_lsn #3577",
        "pg_logical_emit_message(transactional bool, prefix text, message bytea, flush bool = false) -> pg_lsn #3578"
    })
    public static long emit(Context context, boolean transactional, byte[] prefix, byte[] content, boolean flush) {
        context.instance().storage().requireRoom();
        SessionOrigin origin = Replication.of(context).origins.get(context.sessionId());
        byte[] payload =
                LogicalMessage.encode(context.databaseOid(), origin == null ? 0 : origin.id(), prefix, content);
        Transaction transaction = context.transaction();
        if (transactional) {
            return transaction.log(LogicalMessage.KIND, transaction.levelXid(), payload);
        }
        Wal wal = context.instance().storage().wal();
        RecordBuilder record = new RecordBuilder();
        record.begin(LogicalMessage.KIND).put(payload);
        long endLsn = wal.append(record);
        if (flush || !wal.isDurable()) {
            transaction.waiter().announceWait();
            wal.flush(endLsn);
        } else {
            wal.flushSoon();
        }
        return endLsn;
    }

    /** Fills the current file of the log with padding, and returns where that began. */
    @Builtin("pg_switch_wal() -> pg_lsn #2848")
    public static long switchFile(Context context) {
        Wal wal = context.instance().storage().wal();
        long start = wal.insertLsn();
        long boundary = Math.ceilDiv(start, wal.segmentBytes()) * wal.segmentBytes();
        RecordBuilder record = new RecordBuilder();
        for (long left = boundary - start; left > 0; left = boundary - wal.insertLsn()) {
            context.checkInterrupt();
            context.instance().storage().requireRoom();
            record.begin(PADDING).put(new byte[(int) Math.min(left, PADDING_BYTES)]);
            wal.append(record);
        }
        wal.flush(wal.insertLsn());
        return start;
    }

    @Builtin("pg_current_wal_flush_lsn() -> pg_lsn #3330")
    public static long flushed(Context context) {
        return context.instance().storage().wal().flushedLsn();
    }

    /** These are NULL on a server that has never been a standby. */
    @Builtin({
        "pg_last_wal_receive_lsn() -> pg_lsn #3820",
        "pg_last_wal_replay_lsn() -> pg_lsn #3821",
        "pg_last_xact_replay_timestamp() -> timestamptz #3830"
    })
    public static @Nullable Long ofStandby(Context context) {
        return null;
    }
}
