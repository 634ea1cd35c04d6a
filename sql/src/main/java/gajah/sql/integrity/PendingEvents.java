package gajah.sql.integrity;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Relation;
import gajah.sql.context.Context;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Spool;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One session's events: those that wait for its commit, and the statements that are gathering or running theirs. */
public final class PendingEvents {
    /** Events that were rolled back. */
    private record Gap(long start, long end) {}

    private final Context context;
    private final Transaction transaction;
    private final EventQueue deferred;
    private final List<Gap> gaps = new ArrayList<>();

    final Reactions reactions;
    final CheckViews views;

    /** The statements that have begun and not ended, outermost first. */
    final List<StatementEvents> statements = new ArrayList<>();

    int triggerDepth;

    /** The level that last arranged to take its events back. */
    private long guardedLevel;

    /** What SET CONSTRAINTS said in this transaction. */
    private Modes modes = Modes.INITIAL;

    private record Modes(@Nullable Boolean all, Map<Integer, Boolean> byOid) {
        static final Modes INITIAL = new Modes(null, Map.of());
    }

    public PendingEvents(Context context) {
        this.context = context;
        transaction = context.transaction();
        deferred = new EventQueue(context);
        reactions = new Reactions(context, this);
        views = new CheckViews(transaction);
    }

    public static PendingEvents of(Context context) {
        return context.sessionState(PendingEvents.class);
    }

    /** Runs the deferred checks and triggers. */
    public void beforeCommit() {
        if (deferred.end() > 0) {
            runDue(true);
            cutAt(0);
        }
        modes = Modes.INITIAL;
    }

    /**
     * SET CONSTRAINTS. What is immediate from now on runs at once.
     *
     * @param oids of constraints and constraint triggers; null for all
     */
    public void setDeferred(@Nullable List<Integer> oids, boolean isDeferred) {
        Modes before = modes;
        transaction.onRollback(() -> modes = before);
        if (oids == null) {
            modes = new Modes(isDeferred, Map.of());
        } else {
            Map<Integer, Boolean> byOid = new HashMap<>(before.byOid());
            for (int oid : oids) {
                byOid.put(oid, isDeferred);
            }
            modes = new Modes(before.all(), byOid);
        }
        if (!isDeferred) {
            runDue(false);
        }
    }

    /** Events name rows and hold them in stored form, so their table must stay as it is. */
    public void requireNone(Relation relation, String command) {
        boolean pending = false;
        for (EventQueue.Origin origin : deferred.origins()) {
            pending |= origin.reaction.relationOid == relation.oid() && origin.firstPending != EventQueue.NONE;
        }
        for (StatementEvents statement : statements) {
            pending |= statement.hasEventsOf(relation.oid());
        }
        if (pending) {
            throw new DatabaseException(
                    SqlState.OBJECT_IN_USE,
                    "cannot " + command + " \"" + relation.name() + "\" because it has pending trigger events");
        }
    }

    boolean isDeferred(Reaction reaction) {
        if (!reaction.deferral.isDeferrable()) {
            return false;
        }
        Boolean chosen = modes.byOid().isEmpty() ? modes.all() : modes.byOid().getOrDefault(reaction.oid, modes.all());
        return chosen != null ? chosen : reaction.deferral == Deferral.DEFERRED;
    }

    void defer(Reaction reaction, ByteSink event) {
        context.access().refuseInMaintenance("fire deferred trigger");
        long position = deferred.end();
        long level = transaction.levelXid();
        if (level != guardedLevel) {
            guardedLevel = level;
            transaction.onRollback(() -> cutAt(position));
        }
        EventQueue.Origin origin = deferred.add(reaction, event);
        origin.firstPending = Math.min(origin.firstPending, position);
    }

    private void cutAt(long position) {
        guardedLevel = 0;
        if (position == 0) {
            gaps.clear();
            deferred.clear();
            return;
        }
        while (!gaps.isEmpty() && gaps.getLast().start() >= position) {
            gaps.removeLast();
        }
        if (position < deferred.end()) {
            gaps.add(new Gap(position, deferred.end()));
        }
        for (EventQueue.Origin origin : deferred.origins()) {
            if (origin.firstPending >= position) {
                origin.firstPending = EventQueue.NONE;
            }
        }
    }

    /** Claims events before it runs them, so that a trigger's own SET CONSTRAINTS does not run them again. */
    private void runDue(boolean all) {
        while (true) {
            List<EventQueue.Origin> origins = List.copyOf(deferred.origins());
            long[] from = new long[origins.size()];
            long start = EventQueue.NONE;
            for (int n = 0; n < from.length; n++) {
                EventQueue.Origin origin = origins.get(n);
                from[n] = EventQueue.NONE;
                if (all || !isDeferred(origin.reaction)) {
                    from[n] = origin.firstPending;
                    origin.firstPending = EventQueue.NONE;
                }
                start = Math.min(start, from[n]);
            }
            if (start == EventQueue.NONE) {
                return;
            }
            if (!all) {
                transaction.onRollback(() -> unclaim(origins, from));
            }
            run(origins, from, start, deferred.end());
        }
    }

    private static void unclaim(List<EventQueue.Origin> origins, long[] from) {
        for (int n = 0; n < from.length; n++) {
            origins.get(n).firstPending = Math.min(origins.get(n).firstPending, from[n]);
        }
    }

    private void run(List<EventQueue.Origin> origins, long[] from, long start, long end) {
        Spool.Reader reader = deferred.reader();
        reader.seek(start);
        int gap = gaps.size();
        while (gap > 0 && gaps.get(gap - 1).start() >= start) {
            gap--;
        }
        try {
            for (long position = start; position < end; position = reader.position()) {
                if (gap < gaps.size() && gaps.get(gap).start() == position) {
                    reader.seek(gaps.get(gap++).end());
                } else if (reader.next()) {
                    RecordView event = reader.record();
                    int number = EventQueue.originNumber(event);
                    if (position >= from[number]) {
                        context.checkInterrupt();
                        deferred.run(origins.get(number).reaction, event, null);
                    }
                }
            }
        } finally {
            views.expire();
        }
    }
}
