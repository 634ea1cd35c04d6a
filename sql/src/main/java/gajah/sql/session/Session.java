package gajah.sql.session;

import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.notify.Notification;
import gajah.sql.notify.SessionChannels;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Environment;
import gajah.sql.type.Values;
import gajah.sql.usage.Counter;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** One client's session, in the terms of the protocol. Only cancel and terminate may come from other threads. */
public final class Session implements AutoCloseable {
    /** What the session tells its client unasked. */
    public interface Client {
        Client SILENT = new Client() {
            @Override
            public void notice(Context.Severity severity, DatabaseException notice) {}

            @Override
            public void settingChanged(String name, String value) {}
        };

        void notice(Context.Severity severity, DatabaseException notice);

        void settingChanged(String name, String value);

        /** From any thread: another session has ended this one, which its driver should now resume. */
        default void terminatedByOther() {}

        default void aboutToWait() {}

        /** Whether its driver looks at {@link Session#isCommitting} after each statement and sync. */
        default boolean flushesCommits() {
            return false;
        }

        /** Whether it has connected for replication. */
        default boolean replicates() {
            return false;
        }

        /** From any thread: {@link Session#deliverNotifications} has something for the client. */
        default void notificationsWaiting() {}

        /** Null unless the connection is encrypted. */
        default @Nullable SSLSession encryption() {
            return null;
        }

        /** How it logged in, as SYSTEM_USER shows it; null if it was trusted. */
        default @Nullable String identity() {
            return null;
        }

        /** Null for a client in this process. */
        default @Nullable InetSocketAddress address() {
            return null;
        }

        /** Where it has connected to; null likewise. */
        default @Nullable InetSocketAddress serverAddress() {
            return null;
        }
    }

    private final SessionContext context;
    private final SimpleQueries simpleQueries;
    private final BiConsumer<String, String> reporter;
    private volatile boolean terminated;

    Session(SessionContext context) {
        this.context = context;
        this.simpleQueries = new SimpleQueries(context);
        this.reporter = context.client()::settingChanged;
        context.transaction().waiter().onFatalInterrupt(this::noteTermination);
        context.transaction().waiter().beforeWaiting(context::aboutToWait);
        context.engine().service(Backends.class).add(this);
    }

    /** For commands and readers that are not SQL. */
    public Context commandContext() {
        return context;
    }

    /**
     * Makes a statement of a command that is not SQL. Unless it {@code commits}, its implicit transaction lasts until
     * {@link #sync}.
     */
    public Portal command(String text, Supplier<Cursor> work, boolean commits) {
        context.showQuery(text);
        context.startCommand();
        context.block().requireUnfailed();
        return context.portals().add("", Portal.ofScript(context, null, work::get, commits));
    }

    SessionContext context() {
        return context;
    }

    private void noteTermination() {
        if (!terminated) {
            terminated = true;
            context.client().terminatedByOther();
        }
    }

    public int id() {
        return context.sessionId();
    }

    /** For reading parameters and printing results. */
    public Environment environment() {
        return context;
    }

    /** 'I' outside a transaction block, 'T' inside one, 'E' inside a failed one. */
    public char status() {
        return context.block().status();
    }

    public Script script(String text) {
        context.showQuery(text);
        context.statements().remove("");
        return new Script(context, simpleQueries, context.conforming(text));
    }

    /** An OID of 0 asks for that parameter's type to be inferred. */
    public void prepare(String name, String text, List<Integer> parameterTypeOids) {
        context.startCommand();
        context.showQuery(text);
        context.statements().parse(name, context.conforming(text), parameterTypeOids);
    }

    /** Finds a statement in order to bind or describe it, and so starts a transaction. */
    public PreparedStatement statement(String name) {
        context.startCommand();
        PreparedStatement statement = context.statements().get(name);
        context.showQuery(statement.source);
        context.block().requireUsable(statement.statement);
        return statement;
    }

    public Portal bind(String name, PreparedStatement statement, Values parameters, boolean[] binaryColumns) {
        Portal portal = new Portal(
                context, statement.statement, () -> statement.open(parameters), statement.describe(), binaryColumns);
        context.portals().add(name, portal);
        if (!name.isEmpty() && statement.statement instanceof Query) {
            // Other statements may run before its first Execute, and it must not see their work.
            portal.execute();
            portal.suspend();
        }
        return portal;
    }

    public Portal portal(String name) {
        return context.portals().get(name);
    }

    public void closeStatement(String name) {
        context.statements().remove(name);
    }

    public void closePortal(String name) {
        context.portals().close(name);
    }

    /** Commits an implicit transaction. */
    public void sync() {
        context.block().sync();
    }

    /** Whether a commit has been logged and not finished. The client must not be told that it has succeeded. */
    public boolean isCommitting() {
        return context.block().isCommitting();
    }

    /** Flushes the commit that is under way, and all others that have been logged. */
    public void flushCommit() {
        context.transaction().awaitFlush();
    }

    /** Ends the transaction whose commit is under way, if any, after waiting for its flush. */
    public void finishCommit() {
        context.block().finishCommit();
    }

    /** Call before each ReadyForQuery. */
    public void becomeReady() {
        context.becomeIdle();
        context.settings().reportChanges(reporter);
    }

    /** Whether {@link #deliverNotifications} would do anything. They wait while a transaction is open. */
    public boolean hasNotifications() {
        SessionChannels channels = context.parts().channelsIfAny();
        return channels != null && channels.hasNews() && context.clock().isIdle() && status() == 'I';
    }

    /** Hands over the notifications of one transaction. */
    public void deliverNotifications(Consumer<Notification> client) {
        SessionChannels.of(context).deliverNext(client);
    }

    /** From any thread: how often to see whether the client is still there while a statement runs; 0 is never. */
    public long clientCheckMillis() {
        return context.settings().millis(Setting.CLIENT_CONNECTION_CHECK_INTERVAL);
    }

    /** From any thread: ends the running statement, and then the session. */
    public void loseClient() {
        context.transaction()
                .waiter()
                .interrupt(new DatabaseException(SqlState.CONNECTION_FAILURE, "connection to client lost").fatal());
    }

    /** As {@link #terminate}, and has the session's own driver resume it. */
    void terminateFromOutside() {
        context.transaction().waiter().interrupt(termination());
    }

    /** Rolls back what the failure has spoilt, and returns it as the client should see it. */
    public DatabaseException fail(Throwable failure) {
        try {
            context.block().fail();
            context.engine().failed(id());
            context.endStatement();
        } catch (RuntimeException | AssertionError second) {
            return translate(second).fatal();
        }
        DatabaseException error = translate(failure);
        if (error.is(SqlState.T_R_DEADLOCK_DETECTED)) {
            context.tally().database().add(Counter.DEADLOCKS, 1);
        }
        context.log().failed(error);
        return error;
    }

    private static DatabaseException translate(Throwable failure) {
        return switch (failure) {
            case DatabaseException error -> error;
            case StackOverflowError overflow -> stackTooDeep();
            case OutOfMemoryError exhausted -> new DatabaseException(SqlState.OUT_OF_MEMORY, "out of memory");
            default -> {
                ServerLog.SESSION.error("internal error", failure);
                yield new DatabaseException(SqlState.INTERNAL_ERROR, "internal error: " + failure);
            }
        };
    }

    static DatabaseException stackTooDeep() {
        return new DatabaseException(SqlState.STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
    }

    public void cancel() {
        context.transaction()
                .waiter()
                .interrupt(new DatabaseException(SqlState.QUERY_CANCELED, "canceling statement due to user request"));
    }

    public void terminate() {
        terminated = true;
        context.transaction().waiter().interrupt(termination());
    }

    /** For an idle session, which no statement's check would stop. */
    public void checkTerminated() {
        if (terminated) {
            context.checkInterrupt();
            throw termination();
        }
    }

    private static DatabaseException termination() {
        return new DatabaseException(SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command")
                .fatal();
    }

    /** Rolls back an open transaction. */
    @Override
    public void close() {
        try {
            context.close();
        } finally {
            context.engine().service(Backends.class).remove(this);
        }
    }
}
