package gajah.sql.session;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.serializable.Participant;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Snapshot;
import gajah.storage.transaction.Transaction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Snapshots that others may adopt by name, for as long as the exporting transaction lasts. */
public final class ExportedSnapshots {
    private record Export(
            Snapshot snapshot, int databaseOid, @Nullable Participant serializable, boolean readOnly) {}

    private final Map<String, Export> exports = new ConcurrentHashMap<>();
    private final AtomicLong count = new AtomicLong();

    /** Exports the running statement's snapshot. */
    @Builtin("pg_export_snapshot #3809")
    public static String export(Context context) {
        Transaction transaction = context.transaction();
        if (transaction.level() > 0) {
            throw new DatabaseException(
                    SqlState.ACTIVE_SQL_TRANSACTION, "cannot export a snapshot from a subtransaction");
        }
        ExportedSnapshots shared = context.instance().service(ExportedSnapshots.class);
        String name = "%08X-%08X-1".formatted(context.sessionId(), shared.count.incrementAndGet());
        shared.exports.put(
                name,
                new Export(
                        transaction.exportSnapshot(context.view()),
                        context.databaseOid(),
                        transaction.participant(),
                        ((SessionContext) context).isReadOnly()));
        Runnable withdraw = () -> shared.exports.remove(name);
        transaction.onCommit(withdraw);
        transaction.onRollback(withdraw);
        return name;
    }

    /** SET TRANSACTION SNAPSHOT. */
    static void adopt(SessionContext context, String name, boolean deferrable) {
        Transaction transaction = context.transaction();
        if (transaction.hasOpenedView() || transaction.xidIfAssigned() != 0 || transaction.level() > 0) {
            throw new DatabaseException(
                    SqlState.ACTIVE_SQL_TRANSACTION, "SET TRANSACTION SNAPSHOT must be called before any query");
        }
        if (transaction.isolation() == Isolation.READ_COMMITTED) {
            throw refusal("a snapshot-importing transaction must have isolation level SERIALIZABLE or REPEATABLE READ");
        }
        if (!name.chars().allMatch(letter -> "0123456789ABCDEF-".indexOf(letter) >= 0)) {
            throw new DatabaseException(
                    SqlState.INVALID_PARAMETER_VALUE, "invalid snapshot identifier: \"" + name + "\"");
        }
        Export export =
                context.instance().service(ExportedSnapshots.class).exports.get(name);
        if (export == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "snapshot \"" + name + "\" does not exist");
        }
        requireCompatible(context, export);
        Participant exporter = transaction.isolation() == Isolation.SERIALIZABLE ? export.serializable() : null;
        if (exporter != null && deferrable && context.isReadOnly()) {
            throw refusal("a snapshot-importing transaction must not be READ ONLY DEFERRABLE");
        }
        if (!(exporter == null
                ? transaction.importSnapshot(export.snapshot())
                : transaction.importSnapshot(export.snapshot(), exporter))) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "could not import the requested snapshot")
                    .detail("The source transaction is not running anymore.");
        }
    }

    private static void requireCompatible(SessionContext context, Export export) {
        if (context.transaction().isolation() == Isolation.SERIALIZABLE) {
            if (export.serializable() == null) {
                throw refusal(
                        "a serializable transaction cannot import a snapshot from a non-serializable transaction");
            }
            if (export.readOnly() && !context.isReadOnly()) {
                throw refusal("a non-read-only serializable transaction cannot import a snapshot from a read-only"
                        + " transaction");
            }
        }
        if (export.databaseOid() != context.databaseOid()) {
            throw refusal("cannot import a snapshot from a different database");
        }
    }

    private static DatabaseException refusal(String message) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
}
