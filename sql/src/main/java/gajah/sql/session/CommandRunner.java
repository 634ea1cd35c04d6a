package gajah.sql.session;

import gajah.sql.catalog.Schema;
import gajah.sql.command.Commands;
import gajah.sql.command.common.Temporaries;
import gajah.sql.context.Copy;
import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import gajah.sql.context.Result;
import gajah.sql.notify.SessionChannels;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a statement that has no plan of its own. */
record CommandRunner(SessionContext context, Statement statement, String source, Variables variables)
        implements Prepared {
    /** A query in a longer text may nest too deeply for an application's thread. */
    private static final int MAX_LENGTH_ON_CALLERS_STACK = 1500;

    static DatabaseException notAllowedInStableRoutine(String command) {
        return new DatabaseException(
                SqlState.FEATURE_NOT_SUPPORTED, command + " is not allowed in a non-volatile function");
    }

    @Override
    public @Nullable List<ResultColumn> describe() {
        return switch (statement) {
            case TransactionControl control -> null;
            case SessionCommand.Execute execute ->
                context.statements().get(execute.name()).describe();
            case SessionCommand.Prepare prepare -> null;
            case SessionCommand.Deallocate deallocate -> null;
            case SessionCommand.Discard discard -> null;
            case Utility.Do block -> null;
            case SessionCommand.Fetch fetch -> CursorCommands.describe(context, fetch);
            default -> Commands.describe(statement, context);
        };
    }

    @Override
    public Cursor open(Values parameters, boolean readOnly) {
        if (readOnly) {
            throw notAllowedInStableRoutine("this command");
        }
        if (statement instanceof TransactionControl control) {
            return context.block().execute(control);
        }
        if (outlastsStatement()) {
            context.access().refuseInMaintenance("change the session's statements, cursors or channels");
        }
        ReadView outer = context.enterView(null);
        Cursor cursor = null;
        try {
            cursor = execute(parameters);
            return cursor;
        } finally {
            ReadView opened = context.enterView(outer);
            // A COPY goes on after this; its view ends with the transaction.
            if (opened != null && !(cursor instanceof Copy)) {
                opened.close();
            }
        }
    }

    private boolean mayNestDeeply() {
        return source.length() > MAX_LENGTH_ON_CALLERS_STACK
                && (statement instanceof Definition.CreateView
                        || statement instanceof Definition.CreateMaterializedView
                        || statement instanceof Definition.CreateTableAs
                        || statement instanceof Utility.Explain
                        || (statement instanceof Utility.Copy copy && copy.query() != null));
    }

    private boolean outlastsStatement() {
        return statement instanceof SessionCommand.Prepare
                || statement instanceof SessionCommand.Deallocate
                || statement instanceof SessionCommand.Discard
                || statement instanceof SessionCommand.CloseCursor
                || statement instanceof SessionCommand.Listen
                || statement instanceof SessionCommand.Unlisten
                || (statement instanceof SessionCommand.DeclareCursor declare && declare.hold());
    }

    private Cursor execute(Values parameters) {
        return switch (statement) {
            case SessionCommand.Prepare prepare -> context.statements().prepare(prepare, source);
            case SessionCommand.Execute execute -> context.statements().execute(execute);
            case Utility.Explain explain
            when explain.statement() instanceof SessionCommand.Execute execute ->
                context.statements().explain(explain, execute);
            case SessionCommand.Deallocate deallocate -> context.statements().deallocate(deallocate.name());
            case SessionCommand.Discard discard -> discard(discard.target());
            case SessionCommand.Listen listen -> {
                SessionChannels.of(context).listen(listen.channel());
                yield Result.of("LISTEN");
            }
            case SessionCommand.Unlisten unlisten -> {
                SessionChannels.of(context).unlisten(unlisten.channel());
                yield Result.of("UNLISTEN");
            }
            case SessionCommand.Notify notify -> {
                SessionChannels.of(context).send(notify.channel(), notify.payload());
                yield Result.of("NOTIFY");
            }
            case Utility.Do block -> {
                // It counts as a query, after which the isolation level is fixed.
                context.transaction().openView().close();
                context.languages().runDo(block);
                yield Result.of("DO");
            }

            case SessionCommand.DeclareCursor declare ->
                CursorCommands.declare(context, declare, source, variables, parameters);
            case SessionCommand.Fetch fetch -> CursorCommands.fetch(context, fetch);
            case SessionCommand.CloseCursor close -> CursorCommands.close(context, close.name());
            default ->
                mayNestDeeply()
                        ? context.onDeepStack(() -> Commands.execute(statement, source, variables, parameters, context))
                        : Commands.execute(statement, source, variables, parameters, context);
        };
    }

    /** Plans check themselves, so there are none to discard. */
    private Cursor discard(SessionCommand.Discard.Target target) {
        if (target == SessionCommand.Discard.Target.ALL) {
            context.requireOwnTransaction("DISCARD ALL");
            context.settings().set("session_authorization", null, false, context.transaction());
            context.settings().resetAll(context.transaction());
            context.statements().deallocate(null);
            CursorCommands.close(context, null);
            SessionChannels.of(context).unlisten(null);
            context.transaction().locks().unlockAllForSession();
        }
        if (target == SessionCommand.Discard.Target.ALL || target == SessionCommand.Discard.Target.SEQUENCES) {
            context.sessionCatalog().sequences().clear();
        }
        if (target == SessionCommand.Discard.Target.ALL || target == SessionCommand.Discard.Target.TEMP) {
            Temporaries.drop(context, Schema.temporaryName(context.sessionId()));
        }
        return Result.of("DISCARD " + target);
    }
}
