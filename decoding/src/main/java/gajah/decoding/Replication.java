package gajah.decoding;

import gajah.decoding.slot.Slots;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.context.Instance;
import gajah.sql.session.Extension;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What an engine keeps for logical replication: its slots, its sessions' origins, and its replication connections. */
public final class Replication implements Extension.Service {
    /** No slot has a dot in its name. */
    private static final String IDENTIFIER_FILE = "slots/system.id";

    private final Storage storage;
    private final Slots slots;

    /** By session. */
    final Map<Integer, SessionOrigin> origins = new ConcurrentHashMap<>();

    /** By session. */
    final Map<Integer, Sender> senders = new ConcurrentHashMap<>();

    Replication(Instance instance, ServerSettings settings) {
        storage = instance.storage();
        slots = new Slots(storage, instance.service(CatalogStore.class), settings);
    }

    public static Replication of(Context context) {
        return context.instance().service(Replication.class);
    }

    public static DatabaseException physical() {
        return DatabaseException.unsupported("physical replication");
    }

    public Slots slots() {
        return slots;
    }

    /** Counts the session as a replication connection until it ends. */
    public synchronized Sender addSender(Context context) {
        int limit = context.settings().integer(Setting.MAX_WAL_SENDERS);
        if (senders.size() >= limit) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    "number of requested standby connections exceeds \"max_wal_senders\" (currently " + limit + ")");
        }
        Sender sender = new Sender();
        senders.put(context.sessionId(), sender);
        return sender;
    }

    /** Tells this data directory from others. It is drawn when it is first asked for. */
    public synchronized long systemIdentifier() {
        if (!storage.files().exists(IDENTIFIER_FILE)) {
            long drawn = new java.security.SecureRandom().nextLong() >>> 1;
            storage.files()
                    .writeAtomically(
                            IDENTIFIER_FILE, new ByteSink().putLong(drawn).toByteArray());
        }
        return Bytes.getLong(storage.files().readVerified(IDENTIFIER_FILE), 0);
    }

    @Override
    public void statementFailed(int sessionId) {
        slots.dropTemporary(sessionId);
    }

    @Override
    public void sessionEnded(int sessionId) {
        slots.dropTemporary(sessionId);
        origins.remove(sessionId);
        senders.remove(sessionId);
    }

    @Override
    public void droppingDatabase(int databaseOid, String name) {
        slots.droppingDatabase(databaseOid, name);
    }

    @Override
    public void close() {
        slots.close();
    }
}
