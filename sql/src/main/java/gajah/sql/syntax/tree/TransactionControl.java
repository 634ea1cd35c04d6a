package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** Statements that start and end transactions and savepoints. */
public sealed interface TransactionControl extends Statement {
    /** BEGIN, or START TRANSACTION when start is set. */
    record Begin(Modes modes, boolean start) implements TransactionControl {}

    record Commit(boolean chain) implements TransactionControl {}

    record Rollback(boolean chain) implements TransactionControl {}

    record Savepoint(String name) implements TransactionControl {}

    record Release(String name) implements TransactionControl {}

    record RollbackTo(String name) implements TransactionControl {}

    /** SET TRANSACTION, or SET SESSION CHARACTERISTICS AS TRANSACTION when it is for the session. */
    record SetTransaction(Modes modes, boolean forSession) implements TransactionControl {}

    record SetSnapshot(String snapshot) implements TransactionControl {}

    record PrepareTransaction(String identifier) implements TransactionControl {}

    /** COMMIT PREPARED or ROLLBACK PREPARED. */
    record FinishPrepared(String identifier, boolean commit) implements TransactionControl {}

    /** Each mode is null unless it is given. The isolation is spelled as its setting is: "repeatable read". */
    record Modes(
            @Nullable String isolation,
            @Nullable Boolean readOnly,
            @Nullable Boolean deferrable) {}
}
