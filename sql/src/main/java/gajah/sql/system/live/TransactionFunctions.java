package gajah.sql.system.live;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.setting.Setting;
import gajah.sql.type.SnapshotValue;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Transactions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Transaction ids and WAL positions. */
public final class TransactionFunctions {
    /** Those before it stand for rows that everyone sees, and 0 for none. */
    private static final int FIRST_ORDINARY_ID = 3;

    private TransactionFunctions() {}

    @Builtin(value = "age(xid) #1181", volatility = STABLE)
    public static int age(Context context, int xid) {
        long own = context.transaction().xidIfAssigned();
        long now = own != 0 ? own : context.instance().storage().transactions().nextId();
        return Integer.compareUnsigned(xid, FIRST_ORDINARY_ID) < 0 ? Integer.MAX_VALUE : (int) now - xid;
    }

    @Builtin(
            value = {"txid_current #2943", "pg_current_xact_id() -> xid8 #5059"},
            volatility = STABLE)
    public static long currentId(Context context) {
        return context.transaction().xid();
    }

    @Builtin(
            value = {"txid_current_if_assigned #3348", "pg_current_xact_id_if_assigned() -> xid8 #5060"},
            volatility = STABLE)
    public static @Nullable Long currentIdIfAssigned(Context context) {
        long xid = context.transaction().xidIfAssigned();
        return xid == 0 ? null : xid;
    }

    @Builtin(
            value = {"pg_current_snapshot() -> pg_snapshot #5061", "txid_current_snapshot() -> txid_snapshot #2944"},
            volatility = STABLE)
    public static SnapshotValue snapshot(Context context) {
        Snapshot snapshot = context.view().snapshot();
        long own = context.transaction().xidIfAssigned();
        return new SnapshotValue(
                snapshot.xmin(),
                snapshot.xmax(),
                Arrays.stream(snapshot.runningIds())
                        .filter(xid -> xid != own)
                        .boxed()
                        .toList());
    }

    @Builtin({"pg_snapshot_xmin(pg_snapshot) -> xid8 #5062", "txid_snapshot_xmin(txid_snapshot) #2945"})
    public static long xmin(SnapshotValue snapshot) {
        return snapshot.xmin();
    }

    @Builtin({"pg_snapshot_xmax(pg_snapshot) -> xid8 #5063", "txid_snapshot_xmax(txid_snapshot) #2946"})
    public static long xmax(SnapshotValue snapshot) {
        return snapshot.xmax();
    }

    @Builtin({"pg_snapshot_xip(pg_snapshot) -> setof xid8 #5064", "txid_snapshot_xip(txid_snapshot) -> setof int8 #2947"
    })
    public static RowSource running(SnapshotValue snapshot) {
        Rows rows = new Rows();
        snapshot.running().forEach(rows::add);
        return rows;
    }

    @Builtin({"pg_visible_in_snapshot(xid8, pg_snapshot) #5065", "txid_visible_in_snapshot(int8, txid_snapshot) #2948"})
    public static boolean isVisible(long xid, SnapshotValue snapshot) {
        return snapshot.sees(xid);
    }

    /** NULL for an id that is so old that its outcome is forgotten. */
    @Builtin({"pg_xact_status(xid8) #5066", "txid_status(int8) #3360"})
    public static @Nullable String status(Context context, long xid) {
        Transactions transactions = context.instance().storage().transactions();
        if (Long.compareUnsigned(xid, transactions.nextId()) >= 0) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "transaction ID " + Long.toUnsignedString(xid) + " is in the future");
        }
        return xid < FIRST_ORDINARY_ID
                ? (xid == 0 ? null : "committed")
                : switch (transactions.status(xid)) {
                    case RUNNING -> "in progress";
                    case COMMITTED -> "committed";
                    case ABORTED -> "aborted";
                    case FORGOTTEN -> null;
                };
    }

    @Builtin("pg_is_in_recovery #3810")
    public static boolean isInRecovery(Context context) {
        return context.settings().text(Setting.IN_HOT_STANDBY).equals("on");
    }

    @Builtin({"pg_current_wal_lsn() -> pg_lsn #2849", "pg_current_wal_insert_lsn() -> pg_lsn #2852"})
    public static long walPosition(Context context) {
        // Callers wait for a stream to get here, and a stream reads only what is flushed.
        context.instance().storage().wal().flushSoon();
        return context.instance().storage().insertLsn();
    }
}
