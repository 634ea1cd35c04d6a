package gajah.sql.session;

import gajah.sql.context.Context;
import gajah.sql.type.Environment;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.function.BiConsumer;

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
        context.transaction().waiter().beforeWaiting(context.client()::aboutToWait);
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
        context.statements().remove("");
        return new Script(context, simpleQueries, text);
    }

    /** An OID of 0 asks for that parameter's type to be inferred. */
    public void prepare(String name, String text, List<Integer> parameterTypeOids) {
        context.startCommand();
        context.statements().parse(name, text, parameterTypeOids);
    }

    /** Finds a statement in order to bind or describe it, and so starts a transaction. */
    public PreparedStatement statement(String name) {
        context.startCommand();
        PreparedStatement statement = context.statements().get(name);
        context.block().requireUsable(statement.statement);
        return statement;
    }

    public Portal bind(String name, PreparedStatement statement, Values parameters, boolean[] binaryColumns) {
        Portal portal = new Portal(
                context, statement.statement, () -> statement.open(parameters), statement.describe(), binaryColumns);
        context.portals().add(name, portal);
        if (!name.isEmpty() && statement.statement instanceof gajah.sql.syntax.tree.Query) {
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

    /** Call before each ReadyForQuery. */
    public void becomeReady() {
        context.becomeIdle();
        context.settings().reportChanges(reporter);
    }

    /** Rolls back what the failure has spoilt, and returns it as the client should see it. */
    public DatabaseException fail(Throwable failure) {
        try {
            context.block().fail();
            context.endStatement();
        } catch (RuntimeException | AssertionError second) {
            return translate(second).fatal();
        }
        return translate(failure);
    }

    private static DatabaseException translate(Throwable failure) {
        return switch (failure) {
            case DatabaseException error -> error;
            case StackOverflowError overflow -> stackTooDeep();
            case OutOfMemoryError exhausted -> new DatabaseException(SqlState.OUT_OF_MEMORY, "out of memory");
            default -> {
                System.getLogger(Session.class.getName()).log(System.Logger.Level.ERROR, "internal error", failure);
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
        context.close();
    }
}
