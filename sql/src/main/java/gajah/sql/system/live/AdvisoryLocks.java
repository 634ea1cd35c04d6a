package gajah.sql.system.live;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;

/** Locks on keys that the application chooses: one bigint, or a pair of integers, which never equals a bigint. */
public final class AdvisoryLocks {
    private AdvisoryLocks() {}

    @Builtin("pg_advisory_lock")
    public static void lock(Context context, long key) {
        forSession(context, LockSpace.ADVISORY, key, LockMode.EXCLUSIVE, true);
    }

    @Builtin("pg_advisory_lock")
    public static void lock(Context context, int high, int low) {
        forSession(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.EXCLUSIVE, true);
    }

    @Builtin("pg_advisory_lock_shared")
    public static void lockShared(Context context, long key) {
        forSession(context, LockSpace.ADVISORY, key, LockMode.SHARE, true);
    }

    @Builtin("pg_advisory_lock_shared")
    public static void lockShared(Context context, int high, int low) {
        forSession(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.SHARE, true);
    }

    @Builtin("pg_try_advisory_lock")
    public static boolean tryLock(Context context, long key) {
        return forSession(context, LockSpace.ADVISORY, key, LockMode.EXCLUSIVE, false);
    }

    @Builtin("pg_try_advisory_lock")
    public static boolean tryLock(Context context, int high, int low) {
        return forSession(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.EXCLUSIVE, false);
    }

    @Builtin("pg_try_advisory_lock_shared")
    public static boolean tryLockShared(Context context, long key) {
        return forSession(context, LockSpace.ADVISORY, key, LockMode.SHARE, false);
    }

    @Builtin("pg_try_advisory_lock_shared")
    public static boolean tryLockShared(Context context, int high, int low) {
        return forSession(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.SHARE, false);
    }

    @Builtin("pg_advisory_xact_lock")
    public static void lockInTransaction(Context context, long key) {
        context.transaction().lock(LockSpace.ADVISORY, key, LockMode.EXCLUSIVE);
    }

    @Builtin("pg_advisory_xact_lock")
    public static void lockInTransaction(Context context, int high, int low) {
        context.transaction().lock(LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.EXCLUSIVE);
    }

    @Builtin("pg_advisory_xact_lock_shared")
    public static void lockInTransactionShared(Context context, long key) {
        context.transaction().lock(LockSpace.ADVISORY, key, LockMode.SHARE);
    }

    @Builtin("pg_advisory_xact_lock_shared")
    public static void lockInTransactionShared(Context context, int high, int low) {
        context.transaction().lock(LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.SHARE);
    }

    @Builtin("pg_try_advisory_xact_lock")
    public static boolean tryLockInTransaction(Context context, long key) {
        return context.transaction().tryLock(LockSpace.ADVISORY, key, LockMode.EXCLUSIVE);
    }

    @Builtin("pg_try_advisory_xact_lock")
    public static boolean tryLockInTransaction(Context context, int high, int low) {
        return context.transaction().tryLock(LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.EXCLUSIVE);
    }

    @Builtin("pg_try_advisory_xact_lock_shared")
    public static boolean tryLockInTransactionShared(Context context, long key) {
        return context.transaction().tryLock(LockSpace.ADVISORY, key, LockMode.SHARE);
    }

    @Builtin("pg_try_advisory_xact_lock_shared")
    public static boolean tryLockInTransactionShared(Context context, int high, int low) {
        return context.transaction().tryLock(LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.SHARE);
    }

    @Builtin("pg_advisory_unlock")
    public static boolean unlock(Context context, long key) {
        return release(context, LockSpace.ADVISORY, key, LockMode.EXCLUSIVE);
    }

    @Builtin("pg_advisory_unlock")
    public static boolean unlock(Context context, int high, int low) {
        return release(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.EXCLUSIVE);
    }

    @Builtin("pg_advisory_unlock_shared")
    public static boolean unlockShared(Context context, long key) {
        return release(context, LockSpace.ADVISORY, key, LockMode.SHARE);
    }

    @Builtin("pg_advisory_unlock_shared")
    public static boolean unlockShared(Context context, int high, int low) {
        return release(context, LockSpace.ADVISORY_PAIR, pair(high, low), LockMode.SHARE);
    }

    @Builtin("pg_advisory_unlock_all")
    public static void unlockAll(Context context) {
        context.transaction().locks().unlockAllForSession();
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    private static boolean forSession(Context context, LockSpace space, long key, LockMode mode, boolean wait) {
        return context.transaction().locks().lockForSession(space, key, mode, wait);
    }

    private static boolean release(Context context, LockSpace space, long key, LockMode mode) {
        boolean held = context.transaction().locks().unlockForSession(space, key, mode);
        if (!held) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(SqlState.WARNING, "you don't own a lock of type " + mode.label()));
        }
        return held;
    }
}
