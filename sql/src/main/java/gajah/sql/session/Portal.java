package gajah.sql.session;

import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters: ready to run, running, or done. It ends with its transaction. */
public final class Portal {
    public static final Values NO_PARAMETERS = new Values(0);

    private static final boolean[] ALL_TEXT = {};

    /** Starts the statement; null for an empty query. */
    interface Starter {
        @Nullable
        Cursor start();
    }

    private final SessionContext context;
    private final @Nullable Statement statement;
    private final Starter starter;
    private final @Nullable List<ResultColumn> columns;
    private final boolean[] binaryColumns;
    private boolean endsScript;

    /** The statement alone, where a script has several. */
    String text;

    /** The time that it has run before its latest start; -1 unless it is being observed. */
    private long earlierMicros = -1;

    private @Nullable Cursor cursor;
    private @Nullable String finalTag;

    /** When it was made, in the order of the session's portals and savepoints. */
    long sequence;

    Portal(
            SessionContext context,
            @Nullable Statement statement,
            Starter starter,
            @Nullable List<ResultColumn> columns,
            boolean[] binaryColumns) {
        this.context = context;
        this.statement = statement;
        text = context.queryText();
        this.starter = starter;
        this.columns = columns;
        this.binaryColumns = binaryColumns;
    }

    /** A simple query's, which is described only once it runs. */
    static Portal ofScript(SessionContext context, @Nullable Statement statement, Starter starter, boolean last) {
        Portal portal = new Portal(context, statement, starter, null, ALL_TEXT);
        portal.endsScript = last;
        return portal;
    }

    public @Nullable List<ResultColumn> columns() {
        return columns;
    }

    /** The format codes that the client bound it with. */
    public boolean[] binaryColumns() {
        return binaryColumns;
    }

    /** Starts or resumes the statement; null for an empty query. Follow with {@link #complete} or {@link #suspend}. */
    public @Nullable Cursor execute() {
        context.block().requireUsable(statement);
        context.startStatement();
        context.portals().running(this);
        if (finalTag != null) {
            if (columns == null) {
                throw new DatabaseException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal cannot be run");
            }
            return Result.exhausted(finalTag, columns);
        }
        if (cursor == null) {
            if (context.observer().isActive()) {

                earlierMicros = 0;
                context.log().started(statement, text);
            }
            cursor = starter.start();
        }
        return cursor;
    }

    public void suspend() {
        if (earlierMicros >= 0) {
            earlierMicros = elapsedMicros();
        }
        context.endStatement();
    }

    /** Commits if the statement is the last of its implicit transaction. */
    public void complete() {
        long rows = earlierMicros >= 0 && cursor != null ? cursor.rowCount() : 0;
        close();
        context.endStatement();
        context.block().statementCompleted(endsScript);
        if (earlierMicros >= 0) {
            context.block().afterCommit(() -> report(rows));
        }
    }

    private void report(long rows) {
        context.observer().finished(text, elapsedMicros(), rows);
        earlierMicros = -1;
    }

    private long elapsedMicros() {
        return earlierMicros + Math.max(0, StatementClock.now() - context.statementTimestamp());
    }

    void close() {
        Cursor open = cursor;
        if (open != null) {
            cursor = null;
            finalTag = open.tag();
            open.close();
        }
    }
}
