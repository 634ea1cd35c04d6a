package gajah.sql.notify;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Carries an engine's notifications from committers to listeners. Its monitor guards all of its parts. */
public final class NotificationQueue {
    private static final int PAGE_BYTES = 8192;

    /** A notification takes several times its counted size on the heap. */
    private static final int HEAP_SHARE = 32;

    private record Channel(int databaseOid, String name) {}

    /** One transaction's notifications. */
    static final class Batch {
        final CompletableFuture<Boolean> dispatched = new CompletableFuture<>();
        private final int databaseOid;
        private final List<Notification> notifications;
        private final long sizeBytes;
        private boolean decided;
        private boolean committed;
        private int unheardBy;

        private Batch(int databaseOid, List<Notification> notifications) {
            this.databaseOid = databaseOid;
            this.notifications = notifications;
            long size = 0;
            for (Notification notification : notifications) {
                size += notification.sizeBytes();
            }
            this.sizeBytes = size;
        }
    }

    /** What one session has yet to hear. */
    static final class Inbox {
        private final Runnable wake;
        private final ArrayDeque<Batch> batches = new ArrayDeque<>();
        private volatile boolean hasNews;

        Inbox(Runnable wake) {
            this.wake = wake;
        }

        boolean hasNews() {
            return hasNews;
        }
    }

    private final long capacityBytes;
    private final Map<Channel, Set<Inbox>> listeners = new HashMap<>();
    private final ArrayDeque<Batch> committing = new ArrayDeque<>();
    private long usedBytes;

    public NotificationQueue(long maxPages) {
        capacityBytes = Math.min(maxPages * PAGE_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }

    synchronized double usage() {
        return (double) (usedBytes / PAGE_BYTES * PAGE_BYTES) / capacityBytes;
    }

    synchronized void listen(int databaseOid, String channel, Inbox inbox) {
        listeners
                .computeIfAbsent(new Channel(databaseOid, channel), key -> new HashSet<>())
                .add(inbox);
    }

    synchronized void unlisten(int databaseOid, String channel, Inbox inbox) {
        listeners.computeIfPresent(
                new Channel(databaseOid, channel),
                (key, inboxes) -> inboxes.remove(inbox) && inboxes.isEmpty() ? null : inboxes);
    }

    /** Takes a place in the order of delivery, just before the commit. {@link #decide} must follow. */
    synchronized Batch reserve(int databaseOid, List<Notification> notifications) {
        Batch batch = new Batch(databaseOid, notifications);
        if (batch.sizeBytes > capacityBytes - usedBytes) {
            throw full();
        }
        usedBytes += batch.sizeBytes;
        committing.add(batch);
        return batch;
    }

    /** Refuses a transaction early that could never fit. */
    void requireCapacity(long sizeBytes) {
        if (sizeBytes > capacityBytes) {
            throw full();
        }
    }

    private static DatabaseException full() {
        return new DatabaseException(SqlState.PROGRAM_LIMIT_EXCEEDED, "too many notifications in the NOTIFY queue");
    }

    void decide(Batch batch, boolean committed) {
        List<Inbox> woken = new ArrayList<>();
        synchronized (this) {
            batch.decided = true;
            batch.committed = committed;
            while (!committing.isEmpty() && committing.getFirst().decided) {
                dispatch(committing.removeFirst(), woken);
            }
        }
        for (Inbox inbox : woken) {
            inbox.wake.run();
        }
    }

    private void dispatch(Batch batch, List<Inbox> woken) {
        Set<String> channels = new HashSet<>();
        for (Notification notification : batch.notifications) {
            if (batch.committed && channels.add(notification.channel())) {
                Channel channel = new Channel(batch.databaseOid, notification.channel());
                for (Inbox inbox : listeners.getOrDefault(channel, Set.of())) {
                    add(batch, inbox, woken);
                }
            }
        }
        if (batch.unheardBy == 0) {
            usedBytes -= batch.sizeBytes;
        }
        batch.dispatched.complete(true);
    }

    private static void add(Batch batch, Inbox inbox, List<Inbox> woken) {
        if (inbox.batches.peekLast() != batch) {
            inbox.batches.add(batch);
            batch.unheardBy++;
            if (!inbox.hasNews) {
                inbox.hasNews = true;
                woken.add(inbox);
            }
        }
    }

    /** The oldest unheard transaction's notifications, on all channels; null if there is none. */
    synchronized @Nullable List<Notification> take(Inbox inbox) {
        Batch batch = inbox.batches.poll();
        inbox.hasNews = !inbox.batches.isEmpty();
        if (batch == null) {
            return null;
        }
        if (--batch.unheardBy == 0) {
            usedBytes -= batch.sizeBytes;
        }
        return batch.notifications;
    }
}
