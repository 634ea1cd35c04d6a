package gajah.server.wire;

import gajah.server.wire.ProtocolHandler.Yield;
import gajah.sql.session.Portal;
import gajah.sql.session.Script;
import gajah.sql.session.Session;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The simple and extended query protocols, once a session exists. */
final class Conversation {
    private static final int MAX_SMALL_MESSAGE_BYTES = 10_000;

    private final Session session;
    private final Inbox in;
    private final Outbox out;
    private final ExtendedQuery extended;
    private final ResultStream results;

    /** The simple query whose statements are being run. */
    private @Nullable Script script;

    private boolean inSimpleQuery;
    private boolean skipUntilSync;
    private boolean replyDue;

    Conversation(Session session, Inbox in, Outbox out) {
        this.session = session;
        this.in = in;
        this.out = out;
        this.extended = new ExtendedQuery(session, in, out);
        this.results = new ResultStream(session, out);
    }

    Session session() {
        return session;
    }

    /** Throws only errors that end the connection. */
    Yield run(int outputLimitBytes) {
        while (true) {
            try {
                return advance(outputLimitBytes);
            } catch (RuntimeException | AssertionError | LinkageError | VirtualMachineError failure) {
                recover(failure);
            }
        }
    }

    private Yield advance(int outputLimitBytes) {
        while (!replyDue && out.bytes().length() < outputLimitBytes) {
            if (results.isSending()) {
                results.send(outputLimitBytes);
                replyDue = results.isReceiving();
            } else if (script != null && !results.isReceiving()) {
                continueScript(script);
            } else {
                int type = in.peekType();
                if (type < 0 || !in.nextMessage(true, maxLength(type))) {
                    session.checkTerminated();
                    return pushNotifications(outputLimitBytes) ? Yield.SEND : Yield.NEEDS_INPUT;
                }
                if (type == 'X') {
                    return Yield.FINISHED;
                } else if (results.isReceiving()) {
                    duringCopy(type);
                } else if (!skipUntilSync || type == 'S') {
                    handle(type);
                }
            }
        }
        replyDue = false;
        return Yield.SEND;
    }

    private static int maxLength(int type) {
        return switch (type) {
            case 'Q', 'P', 'B', 'd', 'F' -> ByteSink.MAX_LENGTH;
            case 'D', 'E', 'C', 'S', 'H', 'X', 'c', 'f' -> MAX_SMALL_MESSAGE_BYTES;
            default ->
                throw Inbox.violation("invalid frontend message type " + type).fatal();
        };
    }

    private void handle(int type) {
        inSimpleQuery = type == 'Q' || type == 'S' || type == 'F';
        switch (type) {
            case 'Q' -> startScript();
            case 'P' -> extended.parse();
            case 'B' -> extended.bind();
            case 'D' -> extended.describe();
            case 'C' -> extended.close();
            case 'E' -> {
                Portal portal = session.portal(in.readString());
                int maxRows = in.readInt();
                in.expectEnd();
                results.start(portal, maxRows, false);
            }
            case 'S' -> {
                skipUntilSync = false;
                session.sync();
                ready();
            }
            case 'H' -> replyDue = true;
            case 'F' -> {
                extended.callFunction();
                session.sync();
                ready();
            }
            default -> {
                // The rest of a COPY that has already failed.
            }
        }
    }

    private void startScript() {
        String text = in.readString();
        in.expectEnd();
        script = session.script(text);
    }

    private void continueScript(Script running) {
        Portal portal = running.next();
        if (portal != null) {
            results.start(portal, 0, true);
        } else {
            script = null;
            ready();
        }
    }

    private void duringCopy(int type) {
        switch (type) {
            case 'd' -> {
                int length = in.remaining();
                results.receive(in.array(), in.take(length), length);
            }
            case 'c' -> results.finishReceiving();
            case 'f' ->
                throw new DatabaseException(SqlState.QUERY_CANCELED, "COPY from stdin failed: " + in.readString());
            case 'H', 'S' -> {
                // Clients send these before they learn that the statement is a COPY.
            }
            default ->
                throw Inbox.violation("unexpected message type 0x%02X during COPY from stdin".formatted(type))
                        .fatal();
        }
    }

    private void ready() {
        session.becomeReady();
        pushNotifications(Integer.MAX_VALUE);
        out.readyForQuery(session.status());
        replyDue = true;
    }

    /** Returns whether any were waiting. */
    boolean pushNotifications(int outputLimitBytes) {
        boolean any = session.hasNotifications();
        while (any && session.hasNotifications() && out.bytes().length() < outputLimitBytes) {
            session.deliverNotifications(out::notification);
        }
        return any;
    }

    private void recover(Throwable failure) {
        out.abandon();
        results.abandon();
        script = null;
        DatabaseException error = session.fail(failure);
        if (error.isFatal()) {
            throw error;
        }
        out.report('E', "ERROR", error);
        if (inSimpleQuery) {
            ready();
        } else {
            skipUntilSync = true;
            replyDue = true;
        }
    }
}
