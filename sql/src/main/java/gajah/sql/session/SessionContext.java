package gajah.sql.session;

import gajah.sql.access.Logins;
import gajah.sql.access.RoleAuthority;
import gajah.sql.access.SessionAccess;
import gajah.sql.analyze.DomainChecks;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.store.Connections;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Instance;
import gajah.sql.context.Prepared;
import gajah.sql.context.TriggerCall;
import gajah.sql.plpgsql.Languages;
import gajah.sql.query.Variables;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.system.ObjectNames;
import gajah.sql.type.CompiledCache;
import gajah.sql.type.DomainType;
import gajah.sql.type.SessionRandom;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.sql.type.time.Formats;
import gajah.sql.usage.Tally;
import gajah.storage.background.EngineThread;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's state, as its statements and its own parts see it. */
final class SessionContext implements Context {

    private final DomainChecks domainChecks = new DomainChecks(this);
    private final Engine engine;
    private final CompiledCache compiled = new CompiledCache();
    private final int id;
    private final String user;
    private final int loginRoleOid;
    private final Database database;
    private final Session.Client client;
    private final Transaction transaction;
    private final Waiter waiter;
    private final Settings settings;
    private final SessionAccess access;
    private final Tally tally;

    private final SessionCatalog catalog;
    private final TransactionModes modes;
    private final TransactionBlock block;
    private final StatementClock clock = new StatementClock(this);
    private final SessionRandom random = new SessionRandom();
    private final Portals portals = new Portals();
    private final OptionalParts parts = new OptionalParts(this);
    private final StatementObserver observer = new StatementObserver(this);
    private final RoutineDepth routineDepth = new RoutineDepth();
    private @Nullable SimpleQueries dynamicQueries;
    private final PreparedStatements statements = new PreparedStatements(this);

    private @Nullable SessionLog log;
    private @Nullable Languages languages;
    private @Nullable ReadView view;
    private int appliedSettings = -1;
    private String queryText = "";

    SessionContext(
            Engine engine,
            int id,
            String user,
            String databaseName,
            Map<String, String> startup,
            Session.Client client) {
        this.engine = engine;
        this.id = id;
        this.user = user;
        this.client = client;
        Role role = Logins.role(engine.catalogs().committed().shared(), user);
        loginRoleOid = role.oid();
        Connections connections = engine.catalogs().connections();
        Database found = engine.catalogs().committed().shared().database(databaseName);
        transaction = engine.storage().newTransaction(id, found == null ? 0 : found.oid());
        waiter = transaction.waiter();
        try {
            database = connections.connect(databaseName, waiter);
            if (found == null || found.oid() != database.oid()) {
                throw new DatabaseException(
                        SqlState.INVALID_CATALOG_NAME,
                        "database \"" + databaseName + "\" has just been dropped or created");
            }
            modes = new TransactionModes(this, transaction);
            catalog = new SessionCatalog(engine.catalogs(), database.oid(), transaction);
            Logins.admit(connections, waiter, catalog.current(), role, database, engine.settings());
            settings = new Settings(
                    engine.settings(),
                    new RoleAuthority(catalog, role.oid()),
                    Logins.presets(catalog.current(), role, database),
                    startup,
                    modes);
        } catch (RuntimeException e) {
            connections.disconnect(waiter);
            transaction.close();
            throw e;
        }
        access = new SessionAccess(catalog, settings, transaction);
        tally = engine.catalogs().usage().open(database.oid());
        if (settings.isOn(Setting.LOG_CONNECTIONS)) {
            log().connection("connected");
        }
        block = new TransactionBlock(this, transaction, modes);
    }

    /** Before a message that needs a transaction. */
    void startCommand() {
        // A commit that is in doubt looks rolled back until recovery, so not even a read may go on.
        engine.storage().wal().checkRunning();
        startStatement();
        block.ensureStarted();
        waiter.checkInterrupt();
    }

    void startStatement() {
        if (clock.isIdle()) {
            waiter.clearCancel();
            if (!transaction.isActive()) {
                settings.followServer();
            }
        }
        clock.startStatement();
    }

    void aboutToWait() {
        applyLockTimeouts();
        if (settings.isOn(Setting.LOG_LOCK_WAITS)) {
            log().watchWait();
        }
        client.aboutToWait();
    }

    SessionLog log() {
        if (log == null) {
            log = new SessionLog(this);
        }
        return log;
    }

    @Override
    public Tally tally() {
        return tally;
    }

    /** From now on, whatever lock_timeout says, unless that changes. */
    void waitWithoutTimeout() {
        applyLockTimeouts();
        waiter.setTimeouts(0, settings.millis(Setting.DEADLOCK_TIMEOUT));
    }

    private void applyLockTimeouts() {
        if (appliedSettings != settings.version()) {
            appliedSettings = settings.version();
            waiter.setTimeouts(settings.millis(Setting.LOCK_TIMEOUT), settings.millis(Setting.DEADLOCK_TIMEOUT));
        }
    }

    int loginRoleOid() {
        return loginRoleOid;
    }

    void showQuery(String text) {
        queryText = text;
    }

    /** The client's latest statement. */
    String queryText() {
        return queryText;
    }

    void endStatement() {
        clock.endStatement();
        portals.running(null);
        routineDepth.reset();
        ReadView leftOver = enterView(null);
        if (leftOver != null) {
            leftOver.close();
        }
    }

    /** A cancel that arrives from now until the next command is too late, and is dropped. */
    void becomeIdle() {
        clock.becomeIdle(block.status() != 'I');
    }

    void close() {
        SessionEnd.close(this, catalog.temporaries().isUsed() ? Schema.temporaryName(id) : null);
    }

    List<ParsedStatement> parse(String text) {
        List<ParsedStatement> parsed = Parser.parseScript(text);
        for (ParsedStatement statement : parsed) {
            for (DatabaseException notice : statement.notices()) {
                notice(Severity.NOTICE, notice);
            }
        }
        return parsed;
    }

    PlanCache.Key planKey(String text, @Nullable List<Type> parameterTypes) {
        return new PlanCache.Key(database.oid(), settings.searchPath(), text, parameterTypes);
    }

    /** Returns the view that was current, for the caller to put back. */
    @Nullable
    ReadView enterView(@Nullable ReadView inner) {
        ReadView outer = view;
        view = inner;
        return outer;
    }

    @Nullable
    ReadView viewIfAny() {
        return view;
    }

    Languages languages() {
        if (languages == null) {
            languages = new Languages(this);
        }
        return languages;
    }

    @Override
    public <T> T sessionState(Class<T> kind) {
        return parts.get(kind);
    }

    OptionalParts parts() {
        return parts;
    }

    StatementObserver observer() {
        return observer;
    }

    @Override
    public CompiledCache compiled() {
        return compiled;
    }

    Engine engine() {
        return engine;
    }

    Session.Client client() {
        return client;
    }

    TransactionBlock block() {
        return block;
    }

    StatementClock clock() {
        return clock;
    }

    Portals portals() {
        return portals;
    }

    PreparedStatements statements() {
        return statements;
    }

    @Override
    public Formats formats() {
        return settings.formats();
    }

    @Override
    public long transactionTimestamp() {
        return block.timestamp();
    }

    @Override
    public long statementTimestamp() {
        return clock.statementTimestamp();
    }

    @Override
    public SessionRandom random() {
        return random;
    }

    @Override
    public void checkInterrupt() {
        waiter.checkInterrupt();
    }

    @Override
    public void checkDomain(DomainType domain, Values values, int slot) {
        domainChecks.check(domain, values, slot);
    }

    @Override
    public int objectOid(Type aliasType, String name) {
        return ObjectNames.oid(this, aliasType, name);
    }

    @Override
    public @Nullable String objectName(Type aliasType, int oid) {
        return ObjectNames.name(this, aliasType, oid);
    }

    @Override
    public Instance instance() {
        return engine;
    }

    @Override
    public int sessionId() {
        return id;
    }

    /** The role that logged in. */
    String userName() {
        return user;
    }

    @Override
    public SessionAccess access() {
        return access;
    }

    @Override
    public String databaseName() {
        return database.name();
    }

    @Override
    public int databaseOid() {
        return database.oid();
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public SessionCatalog sessionCatalog() {
        return catalog;
    }

    @Override
    public Transaction transaction() {
        return transaction;
    }

    @Override
    public ReadView view() {
        if (view == null) {
            view = transaction.openView();
        }
        return view;
    }

    @Override
    public <T> T withView(ReadView inner, Supplier<T> work) {
        ReadView outer = enterView(inner);
        try {
            return work.get();
        } finally {
            enterView(outer);
        }
    }

    @Override
    public boolean inTransactionBlock() {
        return block.isBlock() || routineDepth.isInside();
    }

    boolean isInsideRoutine() {
        return routineDepth.isInside();
    }

    boolean isReadOnly() {
        return modes.isReadOnly();
    }

    @Override
    public void requireWritable(String command) {
        if (modes.isReadOnly()) {
            throw new DatabaseException(
                    SqlState.READ_ONLY_SQL_TRANSACTION, "cannot execute " + command + " in a read-only transaction");
        }
    }

    @Override
    public void requireOwnTransaction(String command) {
        if (routineDepth.isInside() && !block.isBlock()) {
            throw new DatabaseException(
                    SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot be executed from a function");
        }
        block.requireOwnTransaction(command);
    }

    @Override
    public void commitAndBegin() {
        block.commitAndBegin();
    }

    @Override
    public void notice(Severity severity, DatabaseException notice) {
        if (settings.sendsNotice(
                severity == Severity.DEBUG ? "debug1" : severity.name().toLowerCase(Locale.ROOT))) {
            client.notice(severity, notice);
        }
    }

    @Override
    public Prepared prepare(Statement statement, String source, Variables variables) {
        return Runners.of(this, statement, source, variables);
    }

    @Override
    public @Nullable Cursor openShared(String text, boolean readOnly) {
        if (dynamicQueries == null) {
            dynamicQueries = new SimpleQueries(this);
        }
        return dynamicQueries.open(text, readOnly);
    }

    @Override
    public Prepared prepareCursor(Statement statement, String source, Variables variables) {
        return Runners.ofCursor(this, statement, source, variables);
    }

    @Override
    public Invoker invoker(Routine routine, CallTypes types) {
        return languages().invoker(routine, types);
    }

    @Override
    public @Nullable Values callTrigger(UserRoutine function, TriggerCall call) {
        return languages().callTrigger(function, call);
    }

    @Override
    public void callEventTrigger(UserRoutine function, String event, String tag) {
        languages().callEventTrigger(function, event, tag);
    }

    @Override
    public void restartTransaction(boolean commit, boolean chain) {
        block.restart(commit, chain);
    }

    @Override
    public boolean enterRoutine() {
        return routineDepth.enter();
    }

    @Override
    public void leaveRoutine() {
        routineDepth.leave();
    }

    @Override
    public <T> T onDeepStack(Supplier<T> work) {
        return EngineThread.call(work, engine::execute);
    }
}
