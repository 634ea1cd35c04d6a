package gajah.sql.notify;

import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.Volatility;
import gajah.sql.type.NameType;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The channels that one session listens on, and what its open transaction is going to send. */
public final class SessionChannels {
    private static final int MAX_CHANNEL_BYTES = NameType.MAX_BYTES;
    private static final int MAX_PAYLOAD_BYTES = 7999;

    private final Context context;
    private final NotificationQueue queue;
    private final NotificationQueue.Inbox inbox;
    private final Set<String> channels = new LinkedHashSet<>();
    private LinkedHashSet<Notification> outgoing = new LinkedHashSet<>();
    private long outgoingBytes;
    private int channelChanges;

    /** {@code wake} is run, on any thread, when notifications begin to wait for this session. */
    public SessionChannels(Context context, Runnable wake) {
        this.context = context;
        this.queue = context.instance().service(NotificationQueue.class);
        this.inbox = new NotificationQueue.Inbox(wake);
    }

    public static SessionChannels of(Context context) {
        return context.sessionState(SessionChannels.class);
    }

    public void listen(String channel) {
        atCommit(() -> {
            if (channels.add(channel)) {
                queue.listen(context.databaseOid(), channel, inbox);
            }
        });
    }

    /** Null means all. */
    public void unlisten(@Nullable String channel) {
        atCommit(() -> leave(channel == null ? List.copyOf(channels) : List.of(channel)));
    }

    private void atCommit(Runnable change) {
        channelChanges++;
        context.transaction().onRollback(() -> channelChanges--);
        context.transaction().onCommit(() -> {
            channelChanges--;
            change.run();
        });
    }

    private void leave(List<String> left) {
        for (String channel : left) {
            if (channels.remove(channel)) {
                queue.unlisten(context.databaseOid(), channel, inbox);
            }
        }
    }

    /** A transaction sends equal notifications once. */
    public void send(String channel, String payload) {
        if (channel.isEmpty()) {
            throw DataErrors.invalidParameter("channel name cannot be empty");
        } else if (Utf8.encode(channel).length > MAX_CHANNEL_BYTES) {
            throw DataErrors.invalidParameter("channel name too long");
        } else if (Utf8.encode(payload).length > MAX_PAYLOAD_BYTES) {
            throw DataErrors.invalidParameter("payload string too long");
        }
        Notification notification = new Notification(context.sessionId(), channel, payload);
        if (outgoing.add(notification)) {
            outgoingBytes += notification.sizeBytes();
            context.transaction().onRollback(() -> {
                if (outgoing.remove(notification)) {
                    outgoingBytes -= notification.sizeBytes();
                }
            });
            queue.requireCapacity(outgoingBytes);
        }
    }

    public boolean isUsedByTransaction() {
        return channelChanges > 0 || !outgoing.isEmpty();
    }

    /** The last step before a commit. */
    public void beforeCommit() {
        if (outgoing.isEmpty()) {
            return;
        }
        NotificationQueue.Batch batch = queue.reserve(context.databaseOid(), List.copyOf(outgoing));
        outgoing = new LinkedHashSet<>();
        outgoingBytes = 0;
        context.transaction().onRollback(() -> queue.decide(batch, false));
        context.transaction().onCommit(() -> {
            queue.decide(batch, true);
            if (isListening()) {
                // A session hears itself before it is ready again. Those ahead of it wait for nothing but their flush.
                batch.dispatched.join();
            }
        });
    }

    private boolean isListening() {
        return !channels.isEmpty();
    }

    public boolean hasNews() {
        return inbox.hasNews();
    }

    /** Hands over the oldest unheard transaction's notifications. Only between transactions. */
    public void deliverNext(Consumer<Notification> client) {
        for (Notification notification : Objects.requireNonNullElse(queue.take(inbox), List.<Notification>of())) {
            if (channels.contains(notification.channel())) {
                client.accept(notification);
            }
        }
    }

    public void close() {
        leave(List.copyOf(channels));
        while (hasNews()) {
            queue.take(inbox);
        }
    }

    @Builtin("pg_notify(text, text) #3036")
    public static void notifyChannel(Context context, @Nullable String channel, @Nullable String payload) {
        of(context).send(Objects.requireNonNullElse(channel, ""), Objects.requireNonNullElse(payload, ""));
    }

    @Builtin(value = "pg_listening_channels() -> setof text #3035", volatility = Volatility.STABLE)
    public static RowSource listeningChannels(Context context) {
        Rows rows = new Rows();
        of(context).channels.forEach(rows::add);
        return rows;
    }

    @Builtin("pg_notification_queue_usage #3296")
    public static double queueUsage(Context context) {
        return context.instance().service(NotificationQueue.class).usage();
    }
}
