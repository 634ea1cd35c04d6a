package gajah.sql.system.live;

import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.system.CatalogOids;
import gajah.sql.system.ViewRows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.time.Calendar;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockOwner;
import gajah.storage.lock.LockStatus;
import gajah.storage.lock.LockTag;
import gajah.storage.lock.WaitEvent;
import gajah.storage.serializable.ReadMark;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Who holds and who awaits each lock. */
public final class LockViews {
    private LockViews() {}

    @SystemView("pg_locks(locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text,"
            + " transactionid xid, classid oid, objid oid, objsubid int2, virtualtransaction text, pid int4,"
            + " mode text, granted bool, fastpath bool, waitstart timestamptz) #12073")
    public static RowSource locks(Context context) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, "pg_locks");
        Storage storage = context.instance().storage();
        List<LockStatus> locks = new ArrayList<>(storage.locks().list());
        // Others wait for a transaction through its session, so these two locks are only implied.
        for (Transaction transaction : storage.transactions().all()) {
            LockOwner owner = transaction.locks();
            long xid = transaction.xidIfAssigned();
            if (transaction.isActive()) {
                locks.add(new LockStatus(owner, null, 0, owner, LockMode.EXCLUSIVE, 0, true));
            }
            if (xid != 0) {
                locks.add(new LockStatus(owner, null, xid, owner, LockMode.EXCLUSIVE, 0, false));
            }
        }
        storage.transactions()
                .prepared()
                .ownersByXid()
                .forEach((xid, owner) ->
                        locks.add(new LockStatus(owner, null, xid, owner, LockMode.EXCLUSIVE, 0, false)));
        for (ReadMark mark : storage.transactions().conflicts().readMarks()) {
            boolean isRow = mark.address() != RowAddress.NONE;
            rows.add(
                    isRow ? "tuple" : mark.ofKeys() ? "page" : "relation",
                    mark.owner().databaseId(),
                    mark.relationId());
            if (isRow) {
                rows.set("page", RowAddress.page(mark.address()), RowAddress.slot(mark.address()));
            }
            setHolder(rows, mark.owner(), "SIReadLock", true, false);
        }
        for (LockStatus lock : locks) {
            addTarget(rows, lock, context);
            setHolder(rows, lock.owner(), lock.mode().label(), lock.granted(), lock.fastPath());
            if (!lock.granted()) {
                rows.set("waitstart", Calendar.fromUnixMicros(lock.waitStartMillis() * 1000));
            }
        }
        return rows.scan();
    }

    private static void setHolder(ViewRows rows, LockOwner owner, String mode, boolean granted, boolean fastPath) {
        rows.set(
                "virtualtransaction",
                owner.virtualId(),
                owner.sessionId() == 0 ? null : owner.sessionId(),
                mode,
                granted,
                fastPath);
    }

    private static void addTarget(ViewRows rows, LockStatus lock, Context context) {
        LockTag tag = lock.tag();
        if (tag != null) {
            addTag(rows, tag, context);
        } else if (lock.xid() != 0) {
            rows.add("transactionid").set("transactionid", Integer.toUnsignedLong((int) lock.xid()));
        } else {
            rows.add("virtualxid")
                    .set("virtualxid", Objects.requireNonNull(lock.awaited()).virtualId());
        }
    }

    private static void addTag(ViewRows rows, LockTag tag, Context context) {
        long high = tag.key() >>> Integer.SIZE;
        long low = Integer.toUnsignedLong((int) tag.key());
        switch (tag.space()) {
            case RELATION -> rows.add("relation", tag.databaseId(), low);
            case ROW -> addRow(rows, tag, context);
            case SHARED_OBJECT, OBJECT ->
                rows.add("object", tag.databaseId()).set("classid", CatalogOids.of(context, (int) low), low, 0);
            case NAME -> rows.add("name", tag.databaseId()).set("classid", high, low, 0);
            case ADVISORY -> rows.add("advisory", tag.databaseId()).set("classid", high, low, 1);
            case ADVISORY_PAIR -> rows.add("advisory", tag.databaseId()).set("classid", high, low, 2);
        }
    }

    /** The key is a hash, so its table is the one for which it gives an address in range. */
    private static void addRow(ViewRows rows, LockTag tag, Context context) {
        rows.add("tuple", tag.databaseId());
        for (Table table :
                context.sessionCatalog().cluster().catalog(tag.databaseId()).all(Table.class)) {
            long address = Heap.addressInQueueKey(table.fileId(), tag.key());
            if (address != RowAddress.NONE) {
                rows.set("relation", table.oid(), RowAddress.page(address), RowAddress.slot(address));
            }
        }
    }

    @SystemView("pg_wait_events(type text, name text, description text) #12351")
    public static RowSource waitEvents() {
        Rows rows = new Rows();
        for (WaitEvent event : WaitEvent.values()) {
            rows.add(event.type(), event.label(), event.description());
        }
        return rows;
    }

    @Builtin("pg_blocking_pids(int4) -> int4[] #2561")
    public static ArrayValue blockers(Context context, int sessionId) {
        return ArrayValue.of(Types.INT4, context.instance().storage().locks().blockingSessions(sessionId));
    }

    @Builtin("pg_safe_snapshot_blocking_pids(int4) -> int4[] #3376")
    public static ArrayValue safeSnapshotBlockers(Context context, int sessionId) {
        return ArrayValue.of(
                Types.INT4,
                context.instance().storage().transactions().conflicts().blockingSessions(sessionId));
    }

    /** Whether the session waits for one of the given ones, or for a safe snapshot. */
    @Builtin("pg_isolation_test_session_is_blocked(int4, int4[]) #3378")
    public static boolean isBlocked(Context context, int sessionId, ArrayValue others) {
        List<Integer> blockers = context.instance().storage().locks().blockingSessions(sessionId);
        for (int i = 0; i < others.size(); i++) {
            if (!(others.boxed(i) instanceof Number other)) {
                throw new DatabaseException(SqlState.INTERNAL_ERROR, "array must not contain nulls");
            }
            if (blockers.contains(other.intValue())) {
                return true;
            }
        }
        return safeSnapshotBlockers(context, sessionId).size() > 0;
    }
}
