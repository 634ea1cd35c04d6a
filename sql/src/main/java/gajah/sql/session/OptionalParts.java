package gajah.sql.session;

import gajah.sql.command.common.SchemaEvents;
import gajah.sql.cursor.Cursors;
import gajah.sql.integrity.PendingEvents;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.notify.SessionChannels;
import org.jspecify.annotations.Nullable;

/** The parts of a session that most never need. Each is made on first use. */
final class OptionalParts {
    private final SessionContext context;
    private @Nullable SessionChannels channels;
    private @Nullable Cursors cursors;
    private @Nullable SchemaEvents schemaEvents;
    private @Nullable LargeObjects largeObjects;
    private @Nullable PendingEvents pendingEvents;

    OptionalParts(SessionContext context) {
        this.context = context;
    }

    <T> T get(Class<T> kind) {
        if (kind == SessionChannels.class) {
            channels =
                    channels == null ? new SessionChannels(context, context.client()::notificationsWaiting) : channels;
            return kind.cast(channels);
        }
        if (kind == LargeObjects.class) {
            largeObjects = largeObjects == null ? new LargeObjects(context) : largeObjects;
            return kind.cast(largeObjects);
        }
        if (kind == Cursors.class) {
            cursors = cursors == null ? new Cursors(context) : cursors;
            return kind.cast(cursors);
        }
        if (kind == SchemaEvents.class) {
            schemaEvents = schemaEvents == null ? new SchemaEvents() : schemaEvents;
            return kind.cast(schemaEvents);
        }
        if (pendingEvents == null) {
            pendingEvents = new PendingEvents(context);
        }
        return kind.cast(pendingEvents);
    }

    @Nullable
    SessionChannels channelsIfAny() {
        return channels;
    }

    @Nullable
    Cursors cursorsIfAny() {
        return cursors;
    }

    /** Null in a session that has met no trigger, foreign key or deferrable constraint. */
    @Nullable
    PendingEvents pendingEventsIfAny() {
        return pendingEvents;
    }
}
