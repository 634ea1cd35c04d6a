package gajah.storage.transaction;

import gajah.storage.bytes.Bytes;
import gajah.storage.wal.RecordKind;
import gajah.storage.wal.WalRecord;
import java.util.Arrays;

/**
 * Reads the transaction layer's records in place. Each names its transaction in {@link WalRecord#topXid}. A
 * transaction that logged nothing else has no commit or abort record either.
 */
public final class TransactionRecords {
    /** u32 database id, u64 commit time, u8 whether an attachment follows, the attachment. */
    public static final int COMMIT = RecordKind.TRANSACTION;

    /** No payload. Recovery may log a second one, or one for a transaction that has no other record. */
    public static final int ABORT = RecordKind.TRANSACTION + 1;

    /** u64 {@link #rollbackCutLsn}, then ascending runs of aborted subtransaction ids: u64 first, u64 end. */
    public static final int LEVEL_ROLLBACK = RecordKind.TRANSACTION + 2;

    /** The payload is that of {@link Transaction#log}. */
    public static final int CLIENT = RecordKind.TRANSACTION + 3;

    private static final int COMMIT_TIME = 4;
    private static final int HAS_ATTACHMENT = 12;
    private static final int ATTACHMENT = 13;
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
        return commit.bytes()[commit.payloadOffset() + HAS_ATTACHMENT] != 0;
    }

    public static byte[] copyAttachment(WalRecord commit) {
        return Arrays.copyOfRange(commit.bytes(), commit.payloadOffset() + ATTACHMENT, commit.payloadEnd());
    }

    /** The rollback undoes exactly the transaction's records that start at or after this position. */
    public static long rollbackCutLsn(WalRecord rollback) {
        return Bytes.getLong(rollback.bytes(), rollback.payloadOffset());
    }

    /** The rollback undoes exactly the transaction's earlier records whose own id is this one or greater. */
    public static long firstAbortedId(WalRecord rollback) {
        return runStart(rollback, 0);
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
