package gajah.storage.transaction;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.WalRecord;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;

/**
 * Reads the transaction layer's records in place. Each names its transaction in {@link WalRecord#topXid}. A
 * transaction that logged nothing else has no commit or abort record either.
 */
public final class TransactionRecords {
    /**
     * u32 database id, u64 time, u8 flags. For a prepared transaction: u64 {@link #prepareEndLsn}, u64 the time of that
     * record, u8 length and the gid. Then the attachment, if any.
     */
    public static final int COMMIT = RecordKind.TRANSACTION;

    /**
     * No payload; but for a prepared transaction, that of a commit. Recovery may log a second one, or one for a
     * transaction that has no other record.
     */
    public static final int ABORT = RecordKind.TRANSACTION + 1;

    /** u64 {@link #rollbackCutLsn}, then ascending runs of aborted subtransaction ids: u64 first, u64 end. */
    public static final int LEVEL_ROLLBACK = RecordKind.TRANSACTION + 2;

    /** The payload is that of {@link Transaction#log}. */
    public static final int CLIENT = RecordKind.TRANSACTION + 3;

    /** As the commit of a prepared transaction, with the transaction's state in the place of an attachment. */
    public static final int PREPARE = RecordKind.TRANSACTION + 4;

    /** A prepared transaction's row locks on one page. The header has no id. */
    static final int ROW_LOCKS = RecordKind.TRANSACTION + 5;

    /** This kind and the rest of the owner's are defined by the log's readers. Recovery steps over them. */
    public static final int FIRST_FOREIGN_KIND = RecordKind.TRANSACTION + 8;

    private static final int COMMIT_TIME = 4;
    private static final int FLAGS = 12;
    private static final int HEADER_BYTES = 13;
    private static final int PREPARE_END = HEADER_BYTES;
    private static final int GID_LENGTH = 29;
    private static final int HAS_ATTACHMENT = 1;
    private static final int HAS_GID = 2;
    private static final int RUN_BYTES = 2 * Long.BYTES;

    private TransactionRecords() {}

    public static int databaseId(WalRecord commit) {
        return Bytes.getInt(commit.bytes(), commit.payloadOffset());
    }

    /** Microseconds since 1970, UTC. */
    public static long commitTimeMicros(WalRecord commit) {
        return Bytes.getLong(commit.bytes(), commit.payloadOffset() + COMMIT_TIME);
    }

    public static boolean hasAttachment(WalRecord commit) {
        return has(commit, HAS_ATTACHMENT);
    }

    /** Whether a COMMIT or ABORT record ends a prepared transaction, and so has a gid and the fields of a commit. */
    public static boolean endsPrepared(WalRecord record) {
        return record.payloadLength() > 0 && has(record, HAS_GID);
    }

    public static String gid(WalRecord record) {
        int start = record.payloadOffset() + GID_LENGTH + 1;
        return new String(record.bytes(), start, bodyOffset(record) - start, StandardCharsets.UTF_8);
    }

    /** The end of the transaction's PREPARE record; 0 in that record itself. */
    public static long prepareEndLsn(WalRecord record) {
        return Bytes.getLong(record.bytes(), record.payloadOffset() + PREPARE_END);
    }

    private static boolean has(WalRecord record, int flag) {
        return (record.bytes()[record.payloadOffset() + FLAGS] & flag) != 0;
    }

    static int bodyOffset(WalRecord record) {
        int start = record.payloadOffset();
        return has(record, HAS_GID)
                ? start + GID_LENGTH + 1 + (record.bytes()[start + GID_LENGTH] & 0xFF)
                : start + HEADER_BYTES;
    }

    static long nowMicros() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
    }

    /** Starts a commit record, up to its attachment. */
    static ByteSink beginCommit(RecordBuilder record, long xid, int databaseId, boolean hasAttachment) {
        return record.begin(COMMIT, xid, xid)
                .putInt(databaseId)
                .putLong(nowMicros())
                .put(hasAttachment ? HAS_ATTACHMENT : 0);
    }

    /** Starts a record of either phase, up to its attachment or state. */
    static ByteSink begin(RecordBuilder record, int kind, PreparedTransaction prepared, boolean hasAttachment) {
        PreparedTransaction.Identity identity = prepared.identity;
        byte[] gid = identity.gid().getBytes(StandardCharsets.UTF_8);
        ByteSink out = record.begin(kind, identity.xid(), identity.xid()).putInt(identity.databaseId());
        out.putLong(kind == PREPARE ? identity.timeMicros() : nowMicros());
        out.put(HAS_GID | (hasAttachment ? HAS_ATTACHMENT : 0));
        return out.putLong(prepared.endLsn)
                .putLong(identity.timeMicros())
                .put(gid.length)
                .put(gid);
    }

    public static byte[] copyAttachment(WalRecord commit) {
        return Arrays.copyOfRange(commit.bytes(), bodyOffset(commit), commit.payloadEnd());
    }

    /** The rollback undoes exactly the transaction's records that start at or after this position. */
    public static long rollbackCutLsn(WalRecord rollback) {
        return Bytes.getLong(rollback.bytes(), rollback.payloadOffset());
    }

    public static int runCount(WalRecord rollback) {
        return (rollback.payloadLength() - Long.BYTES) / RUN_BYTES;
    }

    public static long runStart(WalRecord rollback, int run) {
        return Bytes.getLong(rollback.bytes(), rollback.payloadOffset() + Long.BYTES + run * RUN_BYTES);
    }

    /** The id just past the run. */
    public static long runEnd(WalRecord rollback, int run) {
        return Bytes.getLong(rollback.bytes(), rollback.payloadOffset() + (run + 1) * RUN_BYTES);
    }
}
