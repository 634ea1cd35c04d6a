package gajah.sql.session;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.notify.SessionChannels;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.type.time.Calendar;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.HeldLock;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.PreparedTransaction;
import gajah.storage.transaction.PreparedTransactions;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PREPARE TRANSACTION, COMMIT PREPARED and ROLLBACK PREPARED. */
public final class TwoPhase {
    private TwoPhase() {}

    /** In the place of a commit, once the deferred checks have run. */
    static void prepare(SessionContext context, String gid) {
        Transaction transaction = context.transaction();
        SessionChannels channels = context.parts().channelsIfAny();
        byte[] attachment = context.sessionCatalog().attachment();
        if (usesTemporaries(context, attachment)) {
            throw refusal("has operated on temporary objects");
        } else if (transaction.hasExportedSnapshots()) {
            throw refusal("has exported snapshots");
        } else if (channels != null && channels.isUsedByTransaction()) {
            throw refusal("has executed LISTEN, UNLISTEN, or NOTIFY");
        }

        context.instance()
                .storage()
                .prepare(
                        transaction,
                        new PreparedTransactions.Request(
                                gid,
                                context.access().roleOid(),
                                context.settings().integer(Setting.MAX_PREPARED_TRANSACTIONS)),
                        attachment);
    }

    static DatabaseException refusal(String reason) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot PREPARE a transaction that " + reason);
    }

    /** The session's end could not drop what a prepared transaction has locked. */
    private static boolean usesTemporaries(SessionContext context, byte @Nullable [] attachment) {
        if (!context.sessionCatalog().temporaries().isUsed()) {
            return false;
        }
        Catalog now = context.catalog();
        Catalog committed = context.engine().catalogs().committed().catalog(context.databaseOid());
        List<Integer> used = new ArrayList<>();
        for (Difference difference :
                attachment == null ? List.<Difference>of() : CatalogFormat.differences(attachment)) {
            if (difference instanceof Difference.Put put) {
                used.add(put.object().oid());
            } else if (difference instanceof Difference.Remove remove) {
                used.add(remove.oid());
            }
        }
        for (HeldLock lock : context.transaction().locks().transactionLocks()) {
            if (lock.space() == LockSpace.RELATION) {
                used.add((int) lock.key());
            }
        }
        return used.stream().anyMatch(oid -> isTemporary(now, oid) || isTemporary(committed, oid));
    }

    private static boolean isTemporary(Catalog catalog, int oid) {
        CatalogObject object = catalog.object(oid);
        return object instanceof Schema schema
                ? schema.isTemporary()
                : object != null && object.references().stream().anyMatch(catalog::isTemporary);
    }

    static Cursor finish(SessionContext context, TransactionControl.FinishPrepared finish) {
        String command = finish.commit() ? "COMMIT PREPARED" : "ROLLBACK PREPARED";
        context.requireOwnTransaction(command);
        all(context)
                .finish(
                        finish.identifier(),
                        finish.commit(),
                        context.transaction().waiter(),
                        prepared -> {
                            if (prepared.ownerId() != context.access().roleOid()
                                    && !context.access().isSuperuser()) {
                                throw SessionAccess.denied("to finish prepared transaction")
                                        .hint("Must be superuser or the user that prepared the transaction.");
                            }
                            if (prepared.databaseId() != context.databaseOid()) {
                                throw new DatabaseException(
                                                SqlState.FEATURE_NOT_SUPPORTED,
                                                "prepared transaction belongs to another database")
                                        .hint(
                                                "Connect to the database where the transaction was prepared to finish it.");
                            }
                        });
        return Result.of(command);
    }

    private static PreparedTransactions all(Context context) {
        return context.instance().storage().transactions().prepared();
    }

    @SystemView("pg_prepared_xacts(transaction xid, gid text, prepared timestamptz, owner name, database name) #12090")
    public static RowSource list(Context context) {
        Catalog shared = context.sessionCatalog().cluster().shared();
        Rows rows = new Rows();
        for (PreparedTransaction transaction : all(context).all()) {
            PreparedTransaction.Identity prepared = transaction.identity();
            CatalogObject owner = shared.object(prepared.ownerId());
            CatalogObject database = shared.object(prepared.databaseId());
            rows.add(
                    Integer.toUnsignedLong((int) prepared.xid()),
                    prepared.gid(),
                    Calendar.fromUnixMicros(prepared.timeMicros()),
                    owner == null ? null : owner.name(),
                    database == null ? null : database.name());
        }
        return rows;
    }
}
