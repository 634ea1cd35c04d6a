package gajah.server.wire;

import gajah.server.replication.ReplicationConnection;
import gajah.server.replication.WalSender;
import gajah.sql.context.Context;
import gajah.sql.session.Session;
import gajah.sql.session.SessionLog;
import gajah.sql.type.codec.Encoding;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import java.net.InetSocketAddress;
import java.util.Objects;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** One client's connection. The transport fills {@link #input}, calls {@link #run} and sends {@link #output}. */
public final class ProtocolHandler implements AutoCloseable {
    /** How much output a transport usually lets gather before it sends. */
    public static final int OUTPUT_BATCH_BYTES = 64 * 1024;

    /** Why {@link #run} returned. */
    public enum Yield {
        /** Read more. The output may wait. */
        NEEDS_INPUT,
        /** Send the output, then run again. */
        SEND,
        /** Run again, which waits for a flush unless {@link ProtocolHandler#flushCommit} has come first. */
        COMMITTING,
        /** Send the output, then close. */
        FINISHED
    }

    /** What the handler asks of whoever moves its bytes. */
    public interface Transport {
        /** May send and clear the output in the middle of a statement, so that notices arrive. */
        void sendEarly();

        /** From any thread: run the handler soon, even if no input comes. */
        void wakeToFinish();

        /** The statement is about to sleep, or to wait for a lock or a flush. */
        default void aboutToWait() {}

        /** Whether it can do with {@link Yield#COMMITTING}, so that no thread need wait for each commit. */
        default boolean flushesCommits() {
            return false;
        }

        /** From any thread: the handler has something to say unasked. */
        void wake();

        /** From any thread: how much has arrived that the handler has not been given. */
        default int arrivedBytes() {
            return 0;
        }

        /** From any thread: as {@link #wakeToFinish}, and makes a write that is blocked fail. */
        default void disconnect() {
            wakeToFinish();
        }

        /** Sends the output as it is, and speaks TLS from then on. Only where the endpoint has a certificate. */
        default void startEncryption() {
            throw new UnsupportedOperationException();
        }

        /** From any thread. Null unless it speaks TLS. */
        default @Nullable SSLSession encryption() {
            return null;
        }

        /** Null within this process. */
        default @Nullable InetSocketAddress clientAddress() {
            return null;
        }

        default @Nullable InetSocketAddress serverAddress() {
            return null;
        }
    }

    private final Endpoint endpoint;
    private final Transport transport;
    private final Inbox in = new Inbox();
    private final Outbox out = new Outbox();
    private final Handshake handshake;
    private volatile @Nullable Conversation conversation;
    private boolean finished;

    public ProtocolHandler(Endpoint endpoint, Transport transport) {
        this.endpoint = endpoint;
        this.transport = transport;
        this.handshake = new Handshake(endpoint, transport, in, out);
    }

    public Inbox input() {
        return in;
    }

    /** The transport clears it after sending. */
    public ByteSink output() {
        return out.bytes();
    }

    public boolean isAuthenticated() {
        return conversation != null;
    }

    /** After {@link Yield#COMMITTING}. If the flush fails, the next run reports that. */
    public void flushCommit() {
        try {
            Objects.requireNonNull(conversation).session().flushCommit();
        } catch (RuntimeException | Error failure) {
            // Finishing the commit waits for its flush again, and a log that has failed stays so.
        }
    }

    /** Adds waiting notifications to the output if the session is idle, and runs nothing. */
    public void pushNotifications(int outputLimitBytes) {
        Conversation current = conversation;
        if (current != null && !finished) {
            current.pushNotifications(outputLimitBytes);
        }
    }

    /** From any thread; null until the client has logged in. */
    public @Nullable Session session() {
        Conversation current = conversation;
        return current == null ? null : current.session();
    }

    /** Works until the input runs out, a reply is due, or the output has reached the limit. */
    public Yield run(int outputLimitBytes) {
        if (finished) {
            return Yield.FINISHED;
        }
        Yield result;
        try {
            Conversation current = conversation;
            result = current != null ? current.run(outputLimitBytes) : start();
        } catch (DatabaseException error) {
            out.abandon();
            out.report('E', "FATAL", error);
            if (conversation == null && transport.clientAddress() instanceof InetSocketAddress client) {
                SessionLog.refused(client, error);
            }
            result = Yield.FINISHED;
        }
        if (result == Yield.FINISHED) {
            close();
        }
        return result;
    }

    private Yield start() {
        return switch (handshake.advance()) {
            case NEEDS_INPUT -> out.bytes().length() > 0 ? Yield.SEND : Yield.NEEDS_INPUT;
            case CANCELLED -> Yield.FINISHED;
            case AUTHENTICATED -> {
                Session session = handshake.connect(new Notifier());
                Conversation started = new Conversation(session, in, out);
                conversation = started;
                if (handshake.replicates()) {
                    started.allowReplication(new ReplicationConnection(endpoint.engine, session, new StreamLink()));
                }
                session.becomeReady();
                int secret = endpoint.cancelKeys.register(session, endpoint.authentication);
                out.begin('K').putIntBigEndian(session.id()).putIntBigEndian(secret);
                out.end();
                out.readyForQuery(session.status());
                yield Yield.SEND;
            }
        };
    }

    /** From any thread: fails the running statement, and makes the next {@link #run} finish with 57P01. */
    public void terminate() {
        Conversation current = conversation;
        if (current != null) {
            current.session().terminate();
        }
    }

    /** Ends the session. Not while {@link #run} runs. */
    @Override
    public void close() {
        Conversation current = conversation;
        if (!finished && current != null) {
            endpoint.cancelKeys.remove(current.session());
            current.close();
        }
        finished = true;
    }

    private final class StreamLink implements WalSender.Link {
        @Override
        public void wake() {
            transport.wake();
        }

        @Override
        public int arrivedBytes() {
            return transport.arrivedBytes();
        }

        @Override
        public void disconnect() {
            transport.disconnect();
        }
    }

    private final class Notifier implements Session.Client {
        @Override
        public boolean replicates() {
            return handshake.replicates();
        }

        @Override
        public void notice(Context.Severity severity, DatabaseException notice) {
            out.report('N', severity.name(), notice);
            transport.sendEarly();
        }

        @Override
        public void aboutToWait() {
            transport.aboutToWait();
        }

        @Override
        public boolean flushesCommits() {
            return transport.flushesCommits() && !replicates();
        }

        @Override
        public @Nullable SSLSession encryption() {
            return transport.encryption();
        }

        @Override
        public @Nullable String identity() {
            return handshake.identity();
        }

        @Override
        public void terminatedByOther() {
            transport.wakeToFinish();
        }

        @Override
        public void notificationsWaiting() {
            transport.wake();
        }

        @Override
        public @Nullable InetSocketAddress address() {
            return transport.clientAddress();
        }

        @Override
        public @Nullable InetSocketAddress serverAddress() {
            return transport.serverAddress();
        }

        @Override
        public void settingChanged(String name, String value) {
            if (name.equals("client_encoding")) {
                in.encoding =
                        !value.equals("UTF8") && Encoding.named(value) instanceof Encoding named && named.converts()
                                ? named
                                : null;
                out.encoding = in.encoding;
            }
            out.parameterStatus(name, value);
        }
    }
}
