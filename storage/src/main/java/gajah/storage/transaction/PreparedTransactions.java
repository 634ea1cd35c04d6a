package gajah.storage.transaction;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockManager;
import gajah.storage.lock.LockOwner;
import gajah.storage.lock.Waiter;
import gajah.storage.wal.RecordBuilder;
import gajah.storage.wal.Wal;
import gajah.storage.wal.WalRecord;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Two-phase commit. Both phases go through the log's commit queue, so a checkpoint saves exactly the transactions that
 * were prepared at one position, and none needs a file of its own or holds the log back.
 */
public final class PreparedTransactions {
    private static final int MAX_GID_BYTES = 199;

    /** {@code limit} is how many transactions may be prepared at once. */
    public record Request(String gid, int ownerId, int limit) {}

    private final Transactions manager;
    private final LockManager locks;
    private final Wal wal;
    private final PreparedRowLocks rowLocks;

    /** Guarded by this object's monitor. */
    private final Map<String, PreparedTransaction> byGid = new LinkedHashMap<>();

    PreparedTransactions(Transactions manager, LockManager locks) {
        this.manager = manager;
        this.locks = locks;
        this.wal = manager.pool().wal();
        this.rowLocks = new PreparedRowLocks(wal);
    }

    public PreparedRowLocks rowLocks() {
        return rowLocks;
    }

    /** Oldest first. */
    public synchronized List<PreparedTransaction> all() {
        List<PreparedTransaction> all = new ArrayList<>(byGid.values());
        all.removeIf(prepared -> prepared.endLsn == 0);
        return all;
    }

    /** The owners of their locks. */
    public Map<Long, LockOwner> ownersByXid() {
        Map<Long, LockOwner> owners = new LinkedHashMap<>();
        for (PreparedTransaction prepared : all()) {
            owners.put(prepared.identity.xid(), Objects.requireNonNull(prepared.owner));
        }
        return owners;
    }

    /** The first phase. {@code recordRowLocks} gives the transaction's to {@link #rowLocks}. */
    void prepare(PreparedTransaction prepared, int limit, LongConsumer recordRowLocks) {
        reserve(prepared, limit);
        long xid = prepared.identity.xid();
        LockOwner owner = prepared.lock(locks);
        try {
            rowLocks.cover(xid);
            recordRowLocks.accept(xid);
            RecordBuilder record = new RecordBuilder();
            prepared.writeTo(TransactionRecords.begin(record, TransactionRecords.PREPARE, prepared, false));
            wal.commit(record, true, new Commit(prepared, Commit.Kind.PREPARE));
        } catch (RuntimeException | Error e) {
            remove(prepared);
            owner.close();
            throw e;
        }
        manager.open.handOver(xid, owner);
        if (prepared.participant != null) {
            prepared.participant.handOver(owner);
        }
        release(prepared);
    }

    private synchronized void reserve(PreparedTransaction prepared, int limit) {
        String gid = prepared.identity.gid();
        if (gid.getBytes(StandardCharsets.UTF_8).length > MAX_GID_BYTES) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE, "transaction identifier \"" + gid + "\" is too long");
        }
        if (limit == 0) {
            throw new DatabaseException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "prepared transactions are disabled")
                    .hint("Set \"max_prepared_transactions\" to a nonzero value.");
        }
        if (byGid.containsKey(gid)) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT, "transaction identifier \"" + gid + "\" is already in use");
        }
        if (byGid.size() >= limit) {
            throw new DatabaseException(SqlState.OUT_OF_MEMORY, "maximum number of prepared transactions reached")
                    .hint("Increase \"max_prepared_transactions\" (currently " + limit + ").");
        }
        prepared.busy = true;
        byGid.put(gid, prepared);
    }

    /** The second phase. {@code permission} throws if the caller may not finish the transaction. */
    public void finish(String gid, boolean commit, Waiter waiter, Consumer<PreparedTransaction.Identity> permission) {
        PreparedTransaction prepared = claim(gid, permission);
        try {
            RecordBuilder record = new RecordBuilder();
            byte[] attachment = commit ? prepared.attachment : null;
            int kind = commit ? TransactionRecords.COMMIT : TransactionRecords.ABORT;
            TransactionRecords.begin(record, kind, prepared, attachment != null)
                    .put(attachment == null ? Bytes.EMPTY : attachment);
            waiter.announceWait();
            wal.commit(record, true, new Commit(prepared, commit ? Commit.Kind.COMMIT : Commit.Kind.ABORT));
        } finally {
            release(prepared);
        }
        try {
            if (prepared.participant != null) {
                prepared.participant.end(commit);
            }
            if (commit) {
                prepared.actions.runAtCommit();
            } else {
                prepared.actions.undoSince(0);
            }
        } finally {
            Objects.requireNonNull(prepared.owner).close();
        }
    }

    private synchronized PreparedTransaction claim(String gid, Consumer<PreparedTransaction.Identity> permission) {
        PreparedTransaction prepared = byGid.get(gid);
        String subject = "prepared transaction with identifier \"" + gid + "\"";
        if (prepared == null || prepared.endLsn == 0) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, subject + " does not exist");
        }
        if (prepared.busy) {
            throw new DatabaseException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, subject + " is busy");
        }
        permission.accept(prepared.identity);
        prepared.busy = true;
        return prepared;
    }

    private synchronized void release(PreparedTransaction prepared) {
        prepared.busy = false;
    }

    synchronized void remove(PreparedTransaction prepared) {
        byGid.remove(prepared.identity.gid(), prepared);
        rowLocks.forget(prepared.identity.xid());
    }

    /** u32 count; for each transaction u64 the end of its record, and its state; then the row locks. */
    void save(ByteSink out) {
        List<PreparedTransaction> all = all();
        out.putInt(all.size());
        for (PreparedTransaction prepared : all) {
            prepared.writeTo(out.putLong(prepared.endLsn));
        }
        rowLocks.writeAll(out);
    }

    void restore(ByteBuffer in) {
        for (int left = in.getInt(); left > 0; left--) {
            restoreOne(in.getLong(), in);
        }
        rowLocks.readAll(in);
    }

    /** A name may have been used twice, and the restored state may be ahead of the record. */
    private synchronized void restoreOne(long endLsn, ByteBuffer in) {
        PreparedTransaction prepared = PreparedTransaction.read(in);
        prepared.endLsn = endLsn;
        byGid.merge(prepared.identity.gid(), prepared, (known, read) -> known.endLsn > endLsn ? known : read);
    }

    synchronized void redo(WalRecord record) {
        if (record.kind() == TransactionRecords.ROW_LOCKS) {
            rowLocks.readAll(PreparedTransaction.reader(record.bytes(), record.payloadOffset(), record.payloadEnd()));
        } else if (record.kind() == TransactionRecords.PREPARE) {
            int start = TransactionRecords.bodyOffset(record);
            restoreOne(record.endLsn(), PreparedTransaction.reader(record.bytes(), start, record.payloadEnd()));
        } else if (TransactionRecords.endsPrepared(record)) {
            PreparedTransaction prepared = byGid.get(TransactionRecords.gid(record));
            if (prepared != null && prepared.identity.xid() == record.topXid()) {
                remove(prepared);
            }
        }
    }

    /** At the end of recovery: opens the transactions again, with their locks, and returns their ids. */
    Set<Long> reopen() {
        Map<Long, PreparedTransaction> byXid = new TreeMap<>();
        for (PreparedTransaction prepared : all()) {
            byXid.put(prepared.identity.xid(), prepared);
        }
        for (PreparedTransaction prepared : byXid.values()) {
            manager.open.reopen(prepared.identity.xid(), prepared.firstLsn, prepared.lock(locks));
        }
        rowLocks.retainOnly(byXid.keySet());
        return byXid.keySet();
    }

    /** After recovery: gives the transactions back what they do when they end. */
    public void revive(LongConsumer dropFile) {
        for (PreparedTransaction prepared : all()) {
            prepared.revive(Objects.requireNonNull(prepared.owner), manager.conflicts(), dropFile);
        }
    }
}
