package gajah.sql.integrity;

import gajah.sql.access.SessionAccess;
import gajah.sql.context.Context;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Events in the order of their noting, each with the number of the reaction that noted it. */
final class EventQueue {
    /** A reaction that has events in one queue. */
    static final class Origin {
        final Reaction reaction;
        private final int number;
        private @Nullable EventQueue queue;

        /** In a deferred queue, the position of its first event that has not run; {@link #NONE} if all have. */
        long firstPending = NONE;

        private Origin(Reaction reaction, int number, EventQueue queue) {
            this.reaction = reaction;
            this.number = number;
            this.queue = queue;
        }
    }

    static final long NONE = Long.MAX_VALUE;

    private final Spool spool;
    private final List<Origin> origins = new ArrayList<>();
    private final ByteSink number = new ByteSink(2 * Integer.BYTES);
    private final SessionAccess access;

    EventQueue(Context context) {
        access = context.access();
        spool = Spool.buffered(Workspace.of(context));
    }

    Origin add(Reaction reaction, ByteSink event) {
        Origin origin = originOf(reaction);
        number.clear();
        spool.add(number.putInt(origin.number).putInt(access.roleOid()), event);
        return origin;
    }

    private Origin originOf(Reaction reaction) {
        Origin origin = reaction.origin;
        if (origin != null && origin.queue == this) {
            return origin;
        }
        origin = null;
        for (int n = 0; n < origins.size() && origin == null; n++) {
            origin = origins.get(n).reaction == reaction ? origins.get(n) : null;
        }
        if (origin == null) {
            origin = new Origin(reaction, origins.size(), this);
            origins.add(origin);
        }
        reaction.origin = origin;
        return origin;
    }

    List<Origin> origins() {
        return origins;
    }

    /** The position of the next event to be added. */
    long end() {
        return spool.sizeBytes();
    }

    /** It also meets the events that are added while it reads. */
    Spool.Reader reader() {
        return spool.reader();
    }

    static int originNumber(RecordView event) {
        return Bytes.getInt(event.bytes(), event.keyOffset());
    }

    /** With the rights of the role that set it off. */
    void run(Reaction reaction, RecordView event, @Nullable StatementEvents statement) {
        int roleOid = Bytes.getInt(event.bytes(), event.keyOffset() + Integer.BYTES);
        if (roleOid == access.roleOid()) {
            reaction.run(event.bytes(), event.payloadOffset(), statement);
        } else {
            access.runAs(roleOid, () -> reaction.run(event.bytes(), event.payloadOffset(), statement));
        }
    }

    void clear() {
        for (int n = 0; n < origins.size(); n++) {
            origins.get(n).queue = null;
        }
        origins.clear();
        spool.close();
    }
}
