package gajah.decoding;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ReplicationOrigin;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Replication origins: whoever replays changes into this database marks them, and records how far it has come. */
public final class OriginFunctions {
    private static final int CATALOG_OID = 6000;
    private static final int MAX_NAME_BYTES = 512;
    private static final int MAX_ID = 0xFFFE;
    private static final String STATUS = "(local_id oid, external_id text, remote_lsn pg_lsn, local_lsn pg_lsn)";

    private OriginFunctions() {}

    private static Catalog shared(Context context) {
        return context.sessionCatalog().cluster().shared();
    }

    /** Keeps others from making, dropping or taking up an origin until this transaction ends. */
    private static void lock(Context context) {
        context.transaction().lock(LockSpace.SHARED_OBJECT, CATALOG_OID, LockMode.EXCLUSIVE);
    }

    private static ReplicationOrigin get(Context context, String name) {
        ReplicationOrigin origin = shared(context).origin(name);
        if (origin == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT, "replication origin \"" + name + "\" does not exist");
        }
        return origin;
    }

    private static ReplicationOrigin lockUnused(Context context, String name) {
        lock(context);
        ReplicationOrigin origin = get(context, name);
        Replication.of(context).origins.forEach((sessionId, used) -> {
            if (used.oid == origin.oid()) {
                throw new DatabaseException(
                        SqlState.OBJECT_IN_USE,
                        "replication origin with ID " + origin.id() + " is already active for PID " + sessionId);
            }
        });
        return origin;
    }

    private static void put(Context context, ReplicationOrigin origin) {
        context.sessionCatalog().change(new Difference.Put(Catalog.SHARED, origin));
    }

    @Builtin("pg_replication_origin_create(text) -> oid #6003")
    public static int create(Context context, String name) {
        if (name.startsWith("pg_") || name.equalsIgnoreCase("any") || name.equalsIgnoreCase("none")) {
            throw new DatabaseException(SqlState.RESERVED_NAME, "replication origin name \"" + name + "\" is reserved");
        }
        if (Utf8.encode(name).length > MAX_NAME_BYTES) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "replication origin name is too long")
                    .detail("The limit is " + MAX_NAME_BYTES + " bytes.");
        }
        lock(context);
        if (shared(context).origin(name) != null) {
            throw new DatabaseException(
                    SqlState.UNIQUE_VIOLATION, "replication origin \"" + name + "\" already exists");
        }
        BitSet taken = new BitSet();
        shared(context).all(ReplicationOrigin.class).forEach(origin -> taken.set(origin.id()));
        int id = taken.nextClearBit(1);
        if (id > MAX_ID) {
            throw new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "could not find free replication origin ID");
        }
        int oid = context.instance()
                .service(CatalogStore.class)
                .newOid(context.instance().storage());
        put(context, new ReplicationOrigin(oid, name, id, 0, 0));
        return id;
    }

    @Builtin("pg_replication_origin_drop(text) #6004")
    public static void drop(Context context, String name) {
        context.sessionCatalog()
                .change(new Difference.Remove(
                        Catalog.SHARED, lockUnused(context, name).oid()));
    }

    @Builtin(value = "pg_replication_origin_oid(text) -> oid #6005", volatility = Volatility.STABLE)
    public static @Nullable Integer id(Context context, String name) {
        ReplicationOrigin origin = shared(context).origin(name);
        return origin == null ? null : origin.id();
    }

    @Builtin("pg_replication_origin_advance(text, pg_lsn) #6012")
    public static void advance(Context context, String name, long lsn) {
        ReplicationOrigin origin = lockUnused(context, name);
        put(context, origin.at(lsn, origin.localLsn()));
    }

    @Builtin("pg_replication_origin_progress(text, bool) -> pg_lsn #6013")
    public static @Nullable Long progress(Context context, String name, boolean flush) {
        ReplicationOrigin origin = get(context, name);
        if (flush) {
            context.instance()
                    .storage()
                    .flush(context.sessionCatalog().cluster().lsn());
        }
        return origin.remoteLsn() == 0 ? null : origin.remoteLsn();
    }

    @Builtin("pg_replication_origin_session_setup(text) #6006")
    public static void setUp(Context context, String name) {
        get(context, name);
        if (isSetUp(context)) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot setup replication origin when one is already setup");
        }
        SessionOrigin origin = new SessionOrigin(context, lockUnused(context, name));
        Replication.of(context).origins.put(context.sessionId(), origin);
        origin.attach();
    }

    @Builtin("pg_replication_origin_session_reset() #6007")
    public static void reset(Context context) {
        current(context).detach();
        Replication.of(context).origins.remove(context.sessionId());
    }

    @Builtin("pg_replication_origin_session_is_setup() #6008")
    public static boolean isSetUp(Context context) {
        return Replication.of(context).origins.containsKey(context.sessionId());
    }

    private static SessionOrigin current(Context context) {
        SessionOrigin origin = Replication.of(context).origins.get(context.sessionId());
        if (origin == null) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "no replication origin is configured");
        }
        return origin;
    }

    @Builtin("pg_replication_origin_session_progress(bool) -> pg_lsn #6009")
    public static @Nullable Long sessionProgress(Context context, boolean flush) {
        return shared(context).object(current(context).oid) instanceof ReplicationOrigin origin
                ? progress(context, origin.name(), flush)
                : null;
    }

    @Builtin("pg_replication_origin_xact_setup(pg_lsn, timestamptz) #6010")
    public static void setUpTransaction(Context context, long lsn, long time) {
        current(context).setCommit(lsn, time);
    }

    @Builtin("pg_replication_origin_xact_reset() #6011")
    public static void resetTransaction(Context context) {
        if (isSetUp(context)) {
            current(context).setCommit(0, 0);
        }
    }

    @SystemView("pg_replication_origin(roident oid, roname text) #6000")
    public static RowSource origins(Context context) {
        Rows rows = new Rows();
        shared(context).all(ReplicationOrigin.class).forEach(origin -> rows.add(origin.id(), origin.name()));
        return rows;
    }

    @SystemView("pg_replication_origin_status" + STATUS)
    public static RowSource status(Context context) {
        Rows rows = new Rows();
        Collection<SessionOrigin> inUse = Replication.of(context).origins.values();
        for (ReplicationOrigin origin : shared(context).all(ReplicationOrigin.class)) {
            if (origin.remoteLsn() != 0
                    || origin.localLsn() != 0
                    || inUse.stream().anyMatch(used -> used.oid == origin.oid())) {
                rows.add(origin.id(), origin.name(), origin.remoteLsn(), origin.localLsn());
            }
        }
        return rows;
    }

    @Builtin("pg_show_replication_origin_status() -> table" + STATUS + " #6014")
    public static RowSource showStatus(Context context) {
        return status(context);
    }
}
