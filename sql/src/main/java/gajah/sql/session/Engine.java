package gajah.sql.session;

import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Passwords;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.DropDatabaseHook;
import gajah.sql.command.maintenance.AutomaticAnalysis;
import gajah.sql.command.routine.RoutineChecker;
import gajah.sql.context.Cursor;
import gajah.sql.context.Instance;
import gajah.sql.evaluate.CodeCache;
import gajah.sql.notify.NotificationQueue;
import gajah.sql.parallel.Cores;
import gajah.sql.plpgsql.Languages;
import gajah.sql.routine.BuiltinIndex;
import gajah.sql.routine.Builtins;
import gajah.sql.setting.Configuration;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.spill.MemoryBudget;
import gajah.sql.system.CatalogCache;
import gajah.sql.table.Cleaner;
import gajah.sql.table.SortKeyVersion;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** An open data directory with all that its sessions share. */
public final class Engine implements Instance, AutoCloseable {
    /** What an engine has worked out that is as true of a copy of its files, once it is closed. */
    public record Original(CatalogStore catalogs, Builtins builtins) {}

    private final Configuration configuration;
    private final CatalogStore catalogs;
    private final Storage storage;
    private final Map<Class<?>, Object> services = new HashMap<>();
    private final List<Extension.Service> extensions = new ArrayList<>();
    private final PlanCache plans = new PlanCache();
    private final Workers workers = new Workers();

    // Guarded by this object's monitor.
    private int sessionCount;
    private int lastSessionId;
    private boolean closed;
    private byte @Nullable [] decoySecret;

    /** Recovers, if need be. The file system is closed with the engine, or at once if opening fails. */
    public Engine(FileSystem files, ServerSettings commandLine, List<Extension> added, @Nullable Original original) {
        catalogs = original == null
                ? new CatalogStore()
                : new CatalogStore(original.catalogs().committed());
        ServerSettings settings;
        try {
            configuration = new Configuration(files, commandLine);
            settings = configuration.current();
            Storage.Options options = new Storage.Options(
                    settings.bytes(Setting.SHARED_BUFFERS),
                    settings.bytes(Setting.MAX_WAL_SIZE),
                    settings.millis(Setting.CHECKPOINT_TIMEOUT),
                    settings.isOn(Setting.FSYNC));
            storage = Storage.open(files, options, catalogs);
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
        List<BuiltinIndex> indexes = new ArrayList<>(List.of(new SqlBuiltins()));
        for (Extension extension : added) {
            indexes.add(extension.builtins());
        }
        services.put(Builtins.class, original == null ? new Builtins(indexes) : original.builtins());
        services.put(CatalogStore.class, catalogs);
        services.put(Configuration.class, configuration);
        services.put(StatementStatistics.class, new StatementStatistics());
        SavedStatistics.restore(files, catalogs.usage(), service(StatementStatistics.class));
        services.put(
                Cleaner.class,
                new Cleaner(
                        storage,
                        catalogs,
                        new AutomaticAnalysis(
                                storage,
                                catalogs.statistics(),
                                settings.integer(Setting.DEFAULT_STATISTICS_TARGET),
                                System::nanoTime)));
        services.put(RoutineChecker.class, (RoutineChecker) Languages::check);
        services.put(CatalogCache.class, new CatalogCache());
        services.put(CodeCache.class, new CodeCache());
        if (storage.wal().isDurable()) {
            SortKeyVersion.check(storage);
        }
        storage.transactions().conflicts().setSpanLimit(settings.integer(Setting.MAX_PRED_LOCKS_PER_TRANSACTION));
        services.put(Backends.class, new Backends());
        services.put(ExportedSnapshots.class, new ExportedSnapshots());
        services.put(NotificationQueue.class, new NotificationQueue(settings.integer(Setting.MAX_NOTIFY_QUEUE_PAGES)));
        services.put(DropDatabaseHook.class, new ExtensionHooks(extensions));
        services.put(MemoryBudget.class, new MemoryBudget());
        services.put(Cores.class, new Cores(Runtime.getRuntime().availableProcessors()));
        try {
            for (Extension extension : added) {
                Extension.Service service = extension.open(this, settings);
                extensions.add(service);
                services.put(service.getClass(), service);
            }
            dropLeftOverTemporaries();
        } catch (RuntimeException e) {
            // A checkpoint could give up WAL that a slot has not yet claimed.
            storage.abandon();
            close();
            throw e;
        }
    }

    private record ExtensionHooks(List<Extension.Service> services) implements DropDatabaseHook {
        @Override
        public void dropping(int databaseOid, String databaseName) {
            for (Extension.Service service : services) {
                service.droppingDatabase(databaseOid, databaseName);
            }
        }
    }

    /** Those of sessions that ended in a crash. */
    private void dropLeftOverTemporaries() {
        Cluster cluster = catalogs.committed();
        for (Database database : cluster.shared().all(Database.class)) {
            for (Schema schema : cluster.catalog(database.oid()).all(Schema.class)) {
                if (schema.isTemporary() && database.allowsConnections()) {
                    SessionContext context = new SessionContext(
                            this, admit(), Role.SUPERUSER_NAME, database.name(), Map.of(), Session.Client.SILENT);
                    SessionEnd.close(context, schema.name());
                }
            }
        }
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public <T> T service(Class<T> kind) {
        return kind.cast(Objects.requireNonNull(services.get(kind), kind.getName()));
    }

    public Original asOriginal() {
        return new Original(catalogs, service(Builtins.class));
    }

    public ServerSettings settings() {
        return configuration.current();
    }

    public int maxConnections() {
        return settings().integer(Setting.MAX_CONNECTIONS);
    }

    /** Starts a session for a user who is already authenticated. */
    public Session connect(String user, String database, Map<String, String> startupSettings, Session.Client client) {

        int id = admit();
        try {
            return new Session(new SessionContext(this, id, user, database, startupSettings, client));
        } catch (RuntimeException e) {
            ended(id);
            throw e;
        }
    }

    private synchronized int admit() {
        if (closed) {
            throw shuttingDown();
        }
        if (sessionCount >= maxConnections()) {
            throw new DatabaseException(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
        }
        sessionCount++;
        lastSessionId = lastSessionId % Integer.MAX_VALUE + 1;
        return lastSessionId;
    }

    static DatabaseException shuttingDown() {
        return new DatabaseException(SqlState.CANNOT_CONNECT_NOW, "the database system is shutting down").fatal();
    }

    void failed(int sessionId) {
        for (Extension.Service extension : extensions) {
            extension.statementFailed(sessionId);
        }
    }

    void ended(int sessionId) {
        for (Extension.Service extension : extensions) {
            extension.sessionEnded(sessionId);
        }
        synchronized (this) {
            sessionCount--;
        }
    }

    /** Runs a script in a session of its own, on the database {@code template1}, and discards its rows. */
    public void run(String user, String text) {
        try (Session session = connect(user, "template1", Map.of(), Session.Client.SILENT)) {
            Script script = session.script(text);
            for (Portal portal = script.next(); portal != null; portal = script.next()) {
                Cursor cursor = portal.execute();
                while (cursor != null && cursor.next()) {
                    // Only the statement's effect is wanted.
                }
                portal.complete();
            }
        }
    }

    public boolean hasPassword(String user) {
        return catalogs.committed().shared().role(user) instanceof Role role && role.verifier() != null;
    }

    /** Null unless the role has a password in that form, which has not expired. */
    public @Nullable String md5Password(String user) {
        String stored = validVerifier(user);
        return Passwords.isMd5(stored) ? stored : null;
    }

    /** The role's verifier; or, so that a stranger cannot tell which roles exist, one that nothing matches. */
    public ScramVerifier passwordVerifier(String user) {
        ScramVerifier stored = validVerifier(user) instanceof String text ? ScramVerifier.parse(text) : null;
        return stored != null ? stored : ScramVerifier.unmatchable(decoySecret(), user);
    }

    private @Nullable String validVerifier(String user) {
        Role role = catalogs.committed().shared().role(user);
        return role == null || (role.validUntil() != null && role.validUntil() < StatementClock.now())
                ? null
                : role.verifier();
    }

    private synchronized byte[] decoySecret() {
        if (decoySecret == null) {
            decoySecret = new byte[32];
            new SecureRandom().nextBytes(decoySecret);
        }
        return decoySecret;
    }

    /** Runs a brief action on the timer's thread. */
    public Future<?> schedule(Runnable action, long delayMillis) {
        return workers.schedule(action, delayMillis);
    }

    /** Runs the action on an {@link EngineThread}. */
    public void execute(Runnable action) {
        workers.execute(action);
    }

    CatalogStore catalogs() {
        return catalogs;
    }

    PlanCache plans() {
        return plans;
    }

    /** Checkpoints and ends the engine's threads. The caller has closed its sessions. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        try (FileSystem files = storage.files();
                storage) {
            service(Cleaner.class).close();
            workers.close();
            for (Extension.Service extension : extensions) {
                extension.close();
            }
            catalogs.beforeClose();
            if (files.isDurable() && !storage.wal().isStopped()) {
                SavedStatistics.save(files, catalogs.usage(), service(StatementStatistics.class));
            }
        }
    }
}
