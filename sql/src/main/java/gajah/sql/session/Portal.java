package gajah.sql.session;

import gajah.sql.context.Cursor;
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
            return new Done(finalTag, 0, columns);
        }
        if (cursor == null) {
            cursor = starter.start();
        }
        return cursor;
    }

    public void suspend() {
        context.endStatement();
    }

    /** Commits if the statement is the last of its implicit transaction. */
    public void complete() {
        close();
        context.endStatement();
        context.block().statementCompleted(endsScript);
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
