package gajah.server.wire;

import gajah.server.replication.ReplicationConnection;
import gajah.server.replication.WalSender;
import gajah.server.wire.ProtocolHandler.Yield;
import gajah.sql.session.Portal;
import gajah.sql.session.Script;
import gajah.sql.session.Session;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;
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

    /** Null unless this is a replication connection. */
    private @Nullable ReplicationConnection replication;

    /** Whether a replication command has been answered, all but its ReadyForQuery. */
    private boolean inCommand;

    private boolean inSimpleQuery;
    private boolean skipUntilSync;
    private boolean readyDue;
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

    void allowReplication(ReplicationConnection commands) {
        replication = commands;
    }

    void close() {
        try (session) {
            stopStreaming();
        }
    }

    private void stopStreaming() {
        inCommand = false;
        if (replication != null) {
            replication.stopSending();
        }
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
        session.finishCommit();
        while (!session.isCommitting() && !replyDue && out.bytes().length() < outputLimitBytes) {
            if (readyDue) {
                ready();
            } else if (results.isSending()) {
                results.send(outputLimitBytes);
                replyDue = results.isReceiving();
            } else if (script != null && !results.isReceiving()) {
                continueScript(script);
            } else if (inCommand) {
                Yield reason = continueCommand(outputLimitBytes);
                if (reason != null) {
                    return reason;
                }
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
        if (session.isCommitting()) {
            return Yield.COMMITTING;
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
        if (replication != null && "PBDEC".indexOf(type) >= 0) {
            throw Inbox.violation("extended query protocol not supported in a replication connection");
        }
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
                sync();
            }
            case 'H' -> replyDue = true;
            case 'F' -> {
                extended.callFunction();
                sync();
            }
            default -> {
                // The rest of a COPY that has already failed.
            }
        }
    }

    private void startScript() {
        String text = in.readString();
        in.expectEnd();
        Portal command = replication == null ? null : replication.command(text);
        if (command == null) {
            script = session.script(text);
            return;
        }
        inCommand = true;
        command.execute();
        if (Objects.requireNonNull(replication).sender() instanceof WalSender sender) {
            // The stream runs outside of any statement, so no timeout of one applies.
            command.complete();
            out.begin('W').put(0).putShortBigEndian(0);
            out.end();
            sender.start();
        } else {
            results.start(command, 0, true);
        }
    }

    /** Null once the command is over. */
    private @Nullable Yield continueCommand(int outputLimitBytes) {
        WalSender sender = Objects.requireNonNull(replication).sender();
        while (sender != null) {
            int type = in.peekType();
            if (type < 0 || !in.nextMessage(true, MAX_SMALL_MESSAGE_BYTES)) {
                session.checkTerminated();
                // With no limit the client is not reading, and would be given the whole backlog.
                if (outputLimitBytes == Integer.MAX_VALUE) {
                    return Yield.NEEDS_INPUT;
                }
                sender.send(out.bytes(), outputLimitBytes);
                return out.bytes().length() == 0 ? Yield.NEEDS_INPUT : Yield.SEND;
            } else if (type == 'd') {
                int length = in.remaining();
                sender.receive(in.array(), in.take(length), length);
            } else if (type == 'c') {
                out.empty('c');
                out.commandComplete("COPY", 0);
                out.commandComplete("START_REPLICATION", -1);
                sender = null;
            } else if (type == 'X') {
                return Yield.FINISHED;
            } else {
                throw Inbox.violation("invalid standby message type \"" + (char) type + "\"")
                        .fatal();
            }
        }
        stopStreaming();
        ready();
        return null;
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

    private void sync() {
        session.sync();
        readyDue = true;
    }

    private void ready() {
        readyDue = false;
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
        stopStreaming();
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
