package gajah.server.replication;

import gajah.decoding.Sender;
import gajah.decoding.output.Messages;
import gajah.decoding.slot.ChangeStream;
import gajah.decoding.slot.SlotReader;
import gajah.sql.session.Engine;
import gajah.sql.session.Session;
import gajah.sql.setting.Setting;
import gajah.sql.type.time.Calendar;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The CopyBoth stream of one slot: changes and keepalives go out, and status updates come in. */
public final class WalSender implements AutoCloseable {
    /** What it needs of the connection. All may be called from any thread. */
    public interface Link {
        /** Has the connection run soon, even if no input comes. */
        void wake();

        /** How much has arrived that is not yet read. */
        default int arrivedBytes() {
            return 0;
        }

        /** Ends a connection whose session is terminated, even in the middle of a write. */
        void disconnect();
    }

    private static final int STATUS_BYTES = 34;
    private static final int DATA_HEADER_BYTES = 30;

    /** In a backlog it stops this often, so that the client's input is read. */
    private static final long TURN_NANOS = 20_000_000;

    private static final int CHECKS_PER_TIMEOUT = 8;

    private final Engine engine;
    private final Session session;
    private final ChangeStream stream;
    private final Sender status;
    private final Link link;
    private final String slotName;
    private final long timeoutMillis;

    /** What the last keepalive said. */
    private long toldLsn;

    /** When the current run of full batches began; 0 outside of one. */
    private long turnStart;

    private boolean replyDue;

    /** How many of the timer's checks have found the client silent. */
    private final AtomicInteger silentChecks = new AtomicInteger();

    private volatile boolean pingDue;

    // Guarded by this object's monitor.
    private @Nullable Future<?> timer;
    private int arrivedAtLastCheck;

    WalSender(Engine engine, Session session, SlotReader reader, Sender status, Link link) {
        this.engine = engine;
        this.session = session;
        this.status = status;
        this.link = link;
        slotName = reader.slot().name();
        timeoutMillis = session.commandContext().settings().millis(Setting.WAL_SENDER_TIMEOUT);
        stream = new ChangeStream(reader, engine.storage().wal(), link::wake);
        status.state = Sender.State.CATCHUP;
    }

    /** Begins to time the client. */
    public synchronized void start() {
        if (timeoutMillis > 0) {
            timer = engine.schedule(this::checkClient, Math.ceilDiv(timeoutMillis, CHECKS_PER_TIMEOUT));
        }
    }

    private synchronized void checkClient() {
        if (timer == null) {
            return;
        }
        // A slow client keeps us in a write, and then its reports wait unread.
        int arrived = link.arrivedBytes();
        if (arrived != arrivedAtLastCheck) {
            arrivedAtLastCheck = arrived;
            silentChecks.set(0);
        }
        int checks = silentChecks.incrementAndGet();
        if (checks > CHECKS_PER_TIMEOUT) {
            ServerLog.REPLICATION.warn("ending the stream of replication slot \"" + slotName
                    + "\": its client has been silent for wal_sender_timeout");
            session.terminate();
            link.disconnect();
            return;
        }
        if (checks == CHECKS_PER_TIMEOUT / 2) {
            pingDue = true;
            link.wake();
        }
        start();
    }

    /** Takes the body of a CopyData message. */
    public void receive(byte[] bytes, int offset, int length) {
        silentChecks.set(0);
        int type = length == 0 ? 0 : bytes[offset];
        if (type == 'r' && length >= STATUS_BYTES) {
            ByteBuffer in = ByteBuffer.wrap(bytes, offset + 1, length - 1);
            Sender.Feedback feedback = new Sender.Feedback(in.getLong(), in.getLong(), in.getLong(), in.getLong());
            replyDue |= in.get() != 0;
            stream.confirm(feedback.flushedLsn());
            status.receive(feedback);
        } else if (type != 'h') {
            // That one is a standby's, and asks to keep rows that no logical client reads.
            throw new DatabaseException(SqlState.PROTOCOL_VIOLATION, "invalid message in a replication stream").fatal();
        }
    }

    /**
     * Adds to the output until that reaches the limit. If it adds nothing, the connection is woken when there is more.
     */
    public void send(ByteSink out, int limitBytes) {
        boolean more = true;
        while (more && out.length() < limitBytes) {
            if (turnStart != 0 && System.nanoTime() - turnStart > TURN_NANOS) {
                if (out.length() == 0) {
                    turnStart = 0;
                    link.wake();
                }
                return;
            }
            more = stream.poll();
            copy(stream.messages(), out);
            long sentLsn = stream.sentLsn();
            status.sentLsn = sentLsn;
            if (stream.messages().count() > 0) {
                status.sent(stream.messages().lsn(stream.messages().count() - 1));
            }
            if (replyDue || pingDue || (!more && sentLsn > toldLsn)) {
                keepAlive(sentLsn, out);
            }
            if (!more) {
                turnStart = 0;
                status.state = Sender.State.STREAMING;
            } else if (turnStart == 0) {
                turnStart = System.nanoTime();
            }
        }
    }

    private void copy(Messages messages, ByteSink out) {
        int count = messages.count();
        if (count == 0) {
            return;
        }
        long time = Long.reverseBytes(Calendar.now());
        int at = out.reserve(count * DATA_HEADER_BYTES + messages.endedBytes());
        byte[] source = messages.data().array();
        byte[] target = out.array();
        for (int message = 0; message < count; message++) {
            int length = messages.length(message);
            long lsn = messages.isPrelude(message) ? 0 : Long.reverseBytes(messages.lsn(message));
            target[at] = 'd';
            Bytes.putIntBigEndian(target, at + 1, DATA_HEADER_BYTES - 1 + length);
            target[at + 5] = 'w';
            Bytes.putLong(target, at + 6, lsn);
            Bytes.putLong(target, at + 14, lsn);
            Bytes.putLong(target, at + 22, time);
            System.arraycopy(source, messages.offset(message), target, at + DATA_HEADER_BYTES, length);
            at += DATA_HEADER_BYTES + length;
        }
    }

    private void keepAlive(long sentLsn, ByteSink out) {
        boolean asks = pingDue;
        if (asks) {
            pingDue = false;
        }
        replyDue = false;
        toldLsn = sentLsn;
        out.put('d').putIntBigEndian(Integer.BYTES + 2 + 2 * Long.BYTES);
        out.put('k').putLongBigEndian(sentLsn).putLongBigEndian(Calendar.now()).put(asks ? 1 : 0);
    }

    @Override
    public void close() {
        synchronized (this) {
            if (timer != null) {
                timer.cancel(false);
                timer = null;
            }
        }
        status.state = Sender.State.STARTUP;
        stream.close();
    }
}
