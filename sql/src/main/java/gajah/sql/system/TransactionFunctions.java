package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import org.jspecify.annotations.Nullable;

/** Transaction ids and WAL positions. */
public final class TransactionFunctions {
    private TransactionFunctions() {}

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

    @Builtin({"pg_current_wal_lsn() -> pg_lsn #2849", "pg_current_wal_insert_lsn() -> pg_lsn #2852"})
    public static long walPosition(Context context) {
        return context.instance().storage().insertLsn();
    }
}
