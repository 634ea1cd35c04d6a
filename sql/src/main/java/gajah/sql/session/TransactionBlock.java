package gajah.sql.session;

import gajah.sql.command.common.Temporaries;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.cursor.Cursors;
import gajah.sql.integrity.PendingEvents;
import gajah.sql.notify.SessionChannels;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.usage.Counter;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** BEGIN, COMMIT, savepoints, and the implicit transactions between them. */
final class TransactionBlock {
    private static final Result BEGIN = Result.of("BEGIN");
    private static final Result COMMIT = Result.of("COMMIT");
    private static final Result ROLLBACK = Result.of("ROLLBACK");
    private static final Result SAVEPOINT = Result.of("SAVEPOINT");
    private static final Result RELEASE = Result.of("RELEASE");

    private enum State {
        NONE,
        /** Around one statement. */
        SINGLE,
        /** Around the statements of one simple query, or up to a Sync. */
        IMPLICIT,
        EXPLICIT,
        FAILED
    }

    private record Savepoint(String name, long portalMark, boolean wasReadOnly) {}

    private final SessionContext context;
    private final Transaction transaction;
    private final TransactionModes modes;

    /** The n-th, from 1, is the transaction's level n. */
    private final List<Savepoint> savepoints = new ArrayList<>();

    private State state = State.NONE;
    private boolean commitAfterStatement;
    private long timestamp;

    /** Whether a commit waits for its flush, which the client's driver sees to. */
    private boolean committing;

    private @Nullable Runnable afterCommit;

    TransactionBlock(SessionContext context, Transaction transaction, TransactionModes modes) {
        this.context = context;
        this.transaction = transaction;
        this.modes = modes;
    }

    /** As ReadyForQuery has it. */
    char status() {
        return state == State.FAILED ? 'E' : state == State.EXPLICIT ? 'T' : 'I';
    }

    long timestamp() {
        return timestamp;
    }

    boolean isBlock() {
        return state != State.SINGLE;
    }

    void ensureStarted() {
        if (state == State.NONE) {
            finishCommit();
            modes.beginWithDefaults();
            started(State.SINGLE);
        }
    }

    private void started(State newState) {
        state = newState;
        timestamp = context.statementTimestamp();
    }

    void joinImplicitBlock() {
        if (state == State.SINGLE) {
            state = State.IMPLICIT;
        }
    }

    /** In a failed block, only a way out of it or an empty query may run. */
    void requireUsable(@Nullable Statement statement) {
        if (state == State.FAILED
                && !(statement == null
                        || statement instanceof TransactionControl.Commit
                        || statement instanceof TransactionControl.PrepareTransaction
                        || statement instanceof TransactionControl.Rollback
                        || statement instanceof TransactionControl.RollbackTo)) {
            requireUnfailed();
        }
    }

    void requireUnfailed() {
        if (state == State.FAILED) {
            throw new DatabaseException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    void requireOwnTransaction(String command) {
        if (isBlock()) {
            throw new DatabaseException(
                    SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot run inside a transaction block");
        }
        commitAfterStatement = true;
    }

    void statementCompleted(boolean endsScript) {
        if (endsScript || commitAfterStatement) {
            sync();
        } else {
            joinImplicitBlock();
        }
    }

    /** Commits an implicit transaction. */
    void sync() {
        if (state == State.SINGLE || state == State.IMPLICIT) {
            endForClient(true);
        }
    }

    /** For a command that works in several transactions; its portal stays. */
    void commitAndBegin() {
        finish(true, null);
        finishCommit();
        modes.beginWithDefaults();
    }

    /** For a procedure; its portal stays. */
    void restart(boolean commit, boolean chain) {
        finish(commit, null);
        finishCommit();
        if (chain) {
            modes.beginAsBefore();
        } else {
            modes.beginWithDefaults();
        }
        timestamp = StatementClock.now();
    }

    /** Undoes the innermost level at once, so that its locks do not outlast the error. */
    void fail() {
        finishCommit();
        if (state == State.NONE) {
            return;
        }
        boolean explicit = state == State.EXPLICIT || state == State.FAILED;
        if (savepoints.isEmpty()) {
            modes.revert();
            end(false);
        } else {
            rollBackTo(savepoints.size());
        }
        state = explicit ? State.FAILED : State.NONE;
    }

    /** If a commit fails, the error leaves no transaction behind. */
    void end(boolean commit) {
        end(commit, null);
        finishCommit();
    }

    /** As {@link #end(boolean)}, but leaves the commit's flush to a driver that sees to it. */
    private void endForClient(boolean commit) {
        end(commit, null);
        if (!context.client().flushesCommits()) {
            finishCommit();
        }
    }

    /** With a gid, the commit is only prepared. */
    private void end(boolean commit, @Nullable String gid) {
        finishCommit();
        context.portals().closeSince(0);
        savepoints.clear();
        commitAfterStatement = false;
        state = State.NONE;
        finish(commit, gid);
    }

    private void finish(boolean commit, @Nullable String gid) {
        context.enterView(null);
        try {
            if (commit) {
                Cursors cursors = context.parts().cursorsIfAny();
                if (cursors != null) {
                    if (gid != null && cursors.hasNewHeldCursor()) {
                        throw TwoPhase.refusal("has created a cursor WITH HOLD");
                    }
                    cursors.beforeCommit();
                }
                PendingEvents pending = context.parts().pendingEventsIfAny();
                if (pending != null) {
                    pending.beforeCommit();
                }
                if (gid != null) {
                    TwoPhase.prepare(context, gid);
                    return;
                }
                Temporaries.beforeCommit(context);
                SessionChannels channels = context.parts().channelsIfAny();
                if (channels != null) {
                    channels.beforeCommit();
                }
                committing = transaction.beginCommit(
                        context.settings().synchronousCommit(),
                        context.sessionCatalog().attachment());
                if (!committing) {
                    completeCommit();
                }
            }
        } finally {
            if (!committing) {
                cleanUp();
            }
        }
    }

    boolean isCommitting() {
        return committing;
    }

    /** Runs the action once the commit that is under way has been finished, or now if there is none. */
    void afterCommit(Runnable action) {
        if (committing) {
            afterCommit = action;
        } else {
            action.run();
        }
    }

    /** Waits for the flush of a commit that is under way, if need be, and ends its transaction. */
    void finishCommit() {
        if (!committing) {
            return;
        }
        Runnable action = afterCommit;
        committing = false;
        afterCommit = null;
        try {
            completeCommit();
        } finally {
            cleanUp();
        }
        if (action != null) {
            action.run();
        }
    }

    private void completeCommit() {
        transaction.finishCommit();
        context.tally().database().add(Counter.COMMITS, 1);
    }

    private void cleanUp() {
        if (transaction.isActive()) {
            transaction.abort();
            context.tally().database().add(Counter.ROLLBACKS, 1);
        }
        context.sessionCatalog().endTransaction();
        context.clock().watchTransaction();
    }

    Cursor execute(TransactionControl control) {
        return switch (control) {
            case TransactionControl.Begin begin -> begin(begin);
            case TransactionControl.Commit commit -> endBlock(state != State.FAILED, commit.chain(), "COMMIT");
            case TransactionControl.Rollback rollback -> endBlock(false, rollback.chain(), "ROLLBACK");
            case TransactionControl.Savepoint savepoint -> {
                requireExplicit("SAVEPOINT");
                transaction.beginLevel();
                savepoints.add(new Savepoint(savepoint.name(), context.portals().mark(), modes.isReadOnly()));
                yield SAVEPOINT;
            }
            case TransactionControl.Release release -> {
                int level = levelOf(release.name(), "RELEASE SAVEPOINT");
                transaction.releaseLevel(level);
                modes.restoreReadOnly(savepoints.get(level - 1).wasReadOnly());
                savepoints.subList(level - 1, savepoints.size()).clear();
                yield RELEASE;
            }
            case TransactionControl.RollbackTo rollback -> {
                rollBackTo(levelOf(rollback.name(), "ROLLBACK TO SAVEPOINT"));
                state = State.EXPLICIT;
                yield ROLLBACK;
            }
            case TransactionControl.SetTransaction set -> setTransaction(set);
            case TransactionControl.SetSnapshot snapshot -> {
                warnOutsideBlock();
                ExportedSnapshots.adopt(context, snapshot.snapshot(), modes.isDeferrable());
                yield Result.of("SET");
            }
            case TransactionControl.PrepareTransaction prepare -> prepare(prepare.identifier());
            case TransactionControl.FinishPrepared finish -> TwoPhase.finish(context, finish);
        };
    }

    private Cursor begin(TransactionControl.Begin begin) {
        if (state == State.EXPLICIT) {
            warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
        }
        modes.apply(begin.modes());
        state = State.EXPLICIT;
        return begin.start() ? Result.of("START TRANSACTION") : BEGIN;
    }

    private Cursor endBlock(boolean commit, boolean chain, String command) {
        if (chain) {
            requireExplicit(command + " AND CHAIN");
        } else if (state != State.EXPLICIT && state != State.FAILED) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
        }
        endForClient(commit);
        if (chain) {
            finishCommit();
            modes.beginAsBefore();
            started(State.EXPLICIT);
        }
        return commit ? COMMIT : ROLLBACK;
    }

    private Cursor prepare(String gid) {
        if (state == State.FAILED) {
            return endBlock(false, false, "PREPARE TRANSACTION");
        } else if (state == State.SINGLE) {
            endBlock(true, false, "PREPARE TRANSACTION");
            return ROLLBACK;
        } else if (state == State.IMPLICIT) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
        }
        end(true, gid);
        return Result.of("PREPARE TRANSACTION");
    }

    private Cursor setTransaction(TransactionControl.SetTransaction set) {
        if (set.forSession()) {
            modes.applyAsDefaults(set.modes());
        } else {
            warnOutsideBlock();
            modes.apply(set.modes());
        }
        return Result.of("SET");
    }

    private void warnOutsideBlock() {
        if (!context.inTransactionBlock()) {
            warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "SET TRANSACTION can only be used in transaction blocks");
        }
    }

    private int levelOf(String name, String command) {
        requireExplicit(command);
        for (int level = savepoints.size(); level > 0; level--) {
            if (savepoints.get(level - 1).name().equals(name)) {
                return level;
            }
        }
        throw new DatabaseException(SqlState.S_E_INVALID_SPECIFICATION, "savepoint \"" + name + "\" does not exist");
    }

    private void rollBackTo(int level) {
        context.portals().closeSince(savepoints.get(level - 1).portalMark());
        savepoints.subList(level, savepoints.size()).clear();
        transaction.rollBackLevel(level);
    }

    private void requireExplicit(String command) {
        if (state != State.EXPLICIT && state != State.FAILED) {
            throw new DatabaseException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
        }
    }

    private void warn(SqlState sqlState, String message) {
        context.notice(Context.Severity.WARNING, new DatabaseException(sqlState, message));
    }
}
