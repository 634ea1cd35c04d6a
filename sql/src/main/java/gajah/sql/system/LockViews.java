package gajah.sql.system;

import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockStatus;
import gajah.storage.lock.LockTag;
import java.util.ArrayList;
import java.util.List;

/** Who holds and who awaits each lock. */
public final class LockViews {
    private LockViews() {}

    /** A transaction holds no lock on its own id here, but the reader's is listed, since queries find their own rows by it. */
    @SystemView("pg_locks(locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text,"
            + " transactionid xid, classid oid, objid oid, objsubid int2, virtualtransaction text, pid int4,"
            + " mode text, granted bool, fastpath bool, waitstart timestamptz) #12073")
    public static RowSource locks(Context context) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, "pg_locks");
        List<LockStatus> locks =
                new ArrayList<>(context.instance().storage().locks().list());
        long xid = context.transaction().xidIfAssigned();
        if (xid != 0) {
            locks.add(new LockStatus(context.sessionId(), null, xid, LockMode.EXCLUSIVE, true, false));
        }
        for (LockStatus lock : locks) {
            LockTag tag = lock.tag();
            if (tag == null) {
                rows.add("transactionid").set("transactionid", Integer.toUnsignedLong((int) lock.xid()));
            } else {
                addTag(rows, tag, context);
            }
            rows.set(
                    "virtualtransaction",
                    lock.sessionId() + "/0",
                    lock.sessionId(),
                    lock.mode().label(),
                    lock.granted(),
                    lock.fastPath());
        }
        return rows.scan();
    }

    private static void addTag(ViewRows rows, LockTag tag, Context context) {
        long high = tag.key() >>> Integer.SIZE;
        long low = Integer.toUnsignedLong((int) tag.key());
        switch (tag.space()) {
            case RELATION -> rows.add("relation", tag.databaseId(), low);
            case ROW -> rows.add("tuple", tag.databaseId());
            case OBJECT ->
                rows.add("object", tag.databaseId()).set("classid", CatalogOids.of(context, (int) low), low, 0);
            case NAME -> rows.add("name", tag.databaseId()).set("classid", high, low, 0);
            case ADVISORY -> rows.add("advisory", tag.databaseId()).set("classid", high, low, 1);
            case ADVISORY_PAIR -> rows.add("advisory", tag.databaseId()).set("classid", high, low, 2);
        }
    }

    @Builtin("pg_blocking_pids(int4) -> int4[] #2561")
    public static ArrayValue blockers(Context context, int sessionId) {
        return ArrayValue.of(Types.INT4, context.instance().storage().locks().blockingSessions(sessionId));
    }
}
