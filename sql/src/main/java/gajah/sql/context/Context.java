package gajah.sql.context;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.query.Variables;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.Invoker;
import gajah.sql.routine.Routine;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.syntax.LegacyStrings;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.sql.usage.Tally;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The session, as a running statement sees it. A transaction is always open while one runs. */
public interface Context extends Environment {
    enum Severity {
        DEBUG,
        LOG,
        INFO,
        NOTICE,
        WARNING
    }

    Instance instance();

    /** What clients know as the backend's process id. */
    int sessionId();

    /** The current role, and what it may do. */
    SessionAccess access();

    String databaseName();

    int databaseOid();

    Settings settings();

    /** Where this session's work is counted, for the statistics views. */
    Tally tally();

    SessionCatalog sessionCatalog();

    default Catalog catalog() {
        return sessionCatalog().current();
    }

    /** The OIDs of the schemas that this session looks in for an unqualified name. */
    default int[] searchPath() {
        return SearchPaths.resolve(catalog(), settings().searchPath());
    }

    /** The schema of that name, where pg_temp is this session's temporary one. */
    default @Nullable Schema schema(String name) {
        return catalog().schema(name.equals(Schema.TEMPORARY_ALIAS) ? Schema.temporaryName(sessionId()) : name);
    }

    /** Whether the schema is another session's temporary one. */
    default boolean isOthersTemporary(int schemaOid) {
        return catalog().object(schemaOid) instanceof Schema schema && schema.belongsToOtherThan(sessionId());
    }

    /** A user's routine or a built-in one, which must exist. */
    default Routine routine(int oid) {
        Routine routine = catalog().routine(oid);
        return routine != null
                ? routine
                : Objects.requireNonNull(instance().service(Builtins.class).byOid(oid));
    }

    /** A table that must exist, as one does that this transaction has locked. */
    default Table table(int oid) {
        return Objects.requireNonNull(catalog().table(oid));
    }

    /** State that must be undone with a savepoint or exception block registers with its {@code onRollback}. */
    Transaction transaction();

    /** The view of the innermost running statement. */
    ReadView view();

    /** Runs the work as if inside a statement with this view, which a read-only {@link Prepared#open} then uses. */
    <T> T withView(ReadView view, Supplier<T> work);

    /** False for a lone statement, after which a lock or a local setting would end at once. */
    boolean inTransactionBlock();

    /** Fails with 25006 in a read-only transaction. */
    void requireWritable(String command);

    /** The same, unless the relation is temporary. */
    default void requireWritable(String command, Relation relation) {
        if (!catalog().isTemporary(relation.schemaOid())) {
            requireWritable(command);
        }
    }

    /** Fails with 25001 inside a transaction block, a pipeline or a routine. */
    void requireOwnTransaction(String command);

    /** Commits what a command such as VACUUM has done so far, and begins again. Only after requireOwnTransaction. */
    void commitAndBegin();

    /** COMMIT or ROLLBACK in a procedure. With chain, the new transaction has the modes of the old one. */
    void restartTransaction(boolean commit, boolean chain);

    void notice(Severity severity, DatabaseException notice);

    @Override
    default void remark(String message) {
        // The threads that share a scan may all call it.
        synchronized (this) {
            notice(Severity.NOTICE, new DatabaseException(SqlState.SUCCESSFUL_COMPLETION, message));
        }
    }

    /** The user's SQL, as it has to be written for a parser whose strings conform to the standard. */
    default String conforming(String sql) {
        return settings().isOn(Setting.STANDARD_CONFORMING_STRINGS)
                ? sql
                : LegacyStrings.rewrite(sql, warning -> {
                    if (settings().isOn(Setting.ESCAPE_STRING_WARNING)) {
                        notice(Severity.WARNING, warning);
                    }
                });
    }

    @Override
    default byte @Nullable [] castToJson(Type type, Values in, int slot) {
        UserCast cast = catalog().cast(type, Types.JSON);
        if (cast == null
                || !(catalog().routine(cast.routineOid()) instanceof UserRoutine routine)
                || routine.parameterTypes().size() != 1) {
            return null;
        }
        Values values = new Values(2);
        values.copy(0, in, slot);
        invoker(routine, new CallTypes(List.of(type), Types.JSON)).invoke(this, values, new int[] {0}, 1);
        return values.nulls[1] ? Utf8.encode("null") : (byte[]) values.object(1);
    }

    /** Any statement but transaction control. Positions in the tree refer to {@code source}. */
    Prepared prepare(Statement statement, String source, Variables variables);

    /** Starts one query with no parameters, by the plan of those that differ only in literals. Null for other text. */
    @Nullable
    Cursor openShared(String text, boolean readOnly);

    /** As {@link #prepare}, for a named cursor: a query gets hidden last columns that WHERE CURRENT OF reads. */
    Prepared prepareCursor(Statement statement, String source, Variables variables);

    /** Runs a trigger function, and returns the row that it gave back, if any. */
    @Nullable
    Values callTrigger(UserRoutine function, TriggerCall call);

    void callEventTrigger(UserRoutine function, String event, String tag);

    /** State that the session keeps for a package that this one cannot name. */
    <T> T sessionState(Class<T> kind);

    /** This session's way to call a user's routine; the same object until the routine is redefined. */
    Invoker invoker(Routine routine, CallTypes types);

    /**
     * Counts one more level of routine recursion, failing with 54001 past the limit. If it returns true, this
     * thread's stack may be running out, and the caller goes on through {@link #onDeepStack}.
     */
    boolean enterRoutine();

    void leaveRoutine();

    /** Runs the work on an engine thread with a large stack, and waits for it. */
    <T> T onDeepStack(Supplier<T> work);
}
