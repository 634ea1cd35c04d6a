package gajah.storage.serializable;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockOwner;
import gajah.storage.lock.WaitEvent;
import gajah.storage.lock.Waiter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A data directory's serializable transactions, and those committed ones that any of them overlaps. */
public final class ConflictGraph {
    private static final int DEFAULT_SPAN_LIMIT = 64;
    private static final int ROWS_PER_SPAN = 64;
    private static final int COMMITTED_PER_SPAN = 32;
    private static final long BYTES_PER_COMMITTED = 4096;

    private final Map<Long, TableUsers> tables = new HashMap<>();

    /** Those that may still read or write, oldest snapshot first. */
    private final Set<Participant> running = new LinkedHashSet<>();

    private final Set<Participant> uncommittedWriters = new LinkedHashSet<>();

    /** Read-only ones whose snapshots may yet prove safe. */
    private final Set<Participant> hopeful = new LinkedHashSet<>();

    private final ArrayDeque<Participant> committed = new ArrayDeque<>();
    private final List<TableUsers> summarized = new ArrayList<>();
    private long committedBytes;
    private long clock;
    private long serials;
    private int spanLimit = DEFAULT_SPAN_LIMIT;

    /** How many spans of keys a transaction may mark in one table. All other bounds are multiples of it. */
    public synchronized void setSpanLimit(int limit) {
        spanLimit = Math.min(limit, Integer.MAX_VALUE / ROWS_PER_SPAN / 4);
    }

    int spanLimit() {
        return spanLimit;
    }

    int rowLimit() {
        return ROWS_PER_SPAN * spanLimit;
    }

    /** Takes a snapshot, which tells the ids that it hides, at a known reading of the clock. */
    public synchronized Participant begin(LockOwner session, boolean readOnly, Supplier<LongPredicate> snapshot) {
        Participant joined = new Participant(this, session, snapshot.get());
        joined.snapshotAt = clock;
        joined.readOnly = readOnly;
        joined.serial = ++serials;
        if (readOnly && uncommittedWriters.isEmpty()) {
            joined.released = true;
            joined.provedSafe = true;
            return joined;
        }
        running.add(joined);
        if (readOnly) {
            joined.possibleSpoilers = uncommittedWriters.size();
            hopeful.add(joined);
        } else {
            uncommittedWriters.add(joined);
        }
        return joined;
    }

    /** For a transaction that adopts the exporter's snapshot. Null if the exporter has ended. */
    public synchronized @Nullable Participant beginLike(Participant exporter, LockOwner session, boolean readOnly) {
        if (!running.contains(exporter) && !exporter.provedSafe) {
            return null;
        }
        Participant joined = new Participant(this, session, exporter.hides);
        joined.snapshotAt = exporter.snapshotAt;
        joined.readOnly = readOnly;
        joined.serial = ++serials;
        joined.released = exporter.provedSafe;
        joined.provedSafe = exporter.provedSafe;
        if (!joined.released) {
            List<Participant> ordered = new ArrayList<>(running);
            ordered.add(ordered.indexOf(exporter), joined);
            running.clear();
            running.addAll(ordered);
        }
        if (!readOnly) {
            uncommittedWriters.add(joined);
            // Those that began since the exporter did not count on another writer with so old a snapshot.
            for (Participant reader : List.copyOf(hopeful)) {
                settle(reader, false);
            }
        }
        return joined;
    }

    /** READ ONLY DEFERRABLE: waits until the snapshot's fate is known, and returns whether it is safe. */
    public boolean awaitVerdict(Participant reader) {
        synchronized (this) {
            reader.isDeferring = true;
        }
        reader.session.waiter().await(() -> reader.released || reader.unsafe, Waiter.FOREVER, WaitEvent.SAFE_SNAPSHOT);
        return reader.released;
    }

    /** The sessions that a deferrable one waits for. */
    public synchronized List<Integer> blockingSessions(int sessionId) {
        List<Integer> sessions = new ArrayList<>();
        for (Participant reader : hopeful) {
            if (reader.isDeferring && reader.session.sessionId() == sessionId) {
                for (Participant writer : uncommittedWriters) {
                    if (writer.serial < reader.serial) {
                        sessions.add(writer.session.sessionId());
                    }
                }
            }
        }
        return sessions;
    }

    /** A prepared transaction after a restart. Its edges are lost, so it is taken to have both kinds. */
    public synchronized Participant restore(LockOwner owner, long xid, List<Integer> read, List<Integer> written) {
        Participant restored = new Participant(this, owner, id -> true);
        restored.xid = xid;
        restored.preparedAt = 0;
        restored.hasWritten = true;
        restored.earliestWriter = 0;
        restored.latestReader = Participant.NEVER;
        uncommittedWriters.add(restored);
        for (int table : read) {
            restored.readTable(table, Footprint.MIXED, false);
        }
        for (int table : written) {
            restored.writeTable(table, Footprint.MIXED);
        }
        return restored;
    }

    synchronized @Nullable Footprint addFootprint(Participant owner, int table, long layout) {
        if (owner.released) {
            return null;
        }
        TableUsers users = tables.computeIfAbsent((long) owner.databaseId << Integer.SIZE | table, TableUsers::new);
        Footprint footprint = new Footprint(owner, users, layout);
        users.addOpen(footprint);
        owner.footprints.put(table, footprint);
        return footprint;
    }

    /** The table has changed under its own writer, whose marks from now on stand for all of it. */
    synchronized void mixLayouts(Footprint own) {
        own.layout = Footprint.MIXED;
        for (boolean write : new boolean[] {false, true}) {
            if (own.marks(write).any) {
                findConflicts(own, write, marks -> true);
                own.marks(write).addWhole();
            }
        }
    }

    /** Adds the edges of a new read or write. The test is given the others' marks of the opposite kind. */
    void findConflicts(Footprint own, boolean write, Predicate<Marks> test) {
        Participant actor = own.owner;
        if (actor.released || actor.isPrepared()) {
            return;
        }
        actor.hasWritten |= write;
        TableUsers users = own.table;
        for (int i = 0; i < users.open.size(); i++) {
            compare(own, users.open.get(i), write, test);
        }
        if (!users.committed.isEmpty() && users.committed.getLast().owner.committedAt > actor.snapshotAt) {
            for (Footprint other : users.committed.reversed()) {
                if (other.owner.committedAt <= actor.snapshotAt) {
                    break;
                }
                compare(own, other, write, test);
            }
        }
        if (users.summary != null && users.summary.owner.committedAt > actor.snapshotAt) {
            compare(own, users.summary, write, test);
        }
    }

    private static void compare(Footprint own, Footprint other, boolean write, Predicate<Marks> test) {
        Marks marks = other.marks(!write);
        if (!marks.any || other == own || other.owner.doomed || (own.isComparableTo(other) && !test.test(marks))) {
            return;
        }
        if (write) {
            Edges.add(other.owner, own.owner, own.owner);
        } else if (other.owner.xid == 0 || own.owner.hides.test(other.owner.xid)) {
            own.owner.requireAlive(false);
            Edges.add(own.owner, other.owner, own.owner);
        }
    }

    synchronized void prepare(Participant leaving, long xid) {
        if (!leaving.released) {
            Edges.checkCommit(leaving);
            leaving.xid = xid;
            leaving.preparedAt = ++clock;
            running.remove(leaving);
            hopeful.remove(leaving);
        }
    }

    synchronized void end(Participant ended, boolean commit) {
        ended.provedSafe = false;
        if (ended.released) {
            return;
        }
        ended.released = true;
        running.remove(ended);
        hopeful.remove(ended);
        if (commit) {
            ended.committedAt = ++clock;
            ended.readOnly |= !ended.hasWritten;
        }
        Edges.removeAll(ended);
        if (uncommittedWriters.remove(ended) && !hopeful.isEmpty()) {
            judgeSnapshots(ended);
        }
        boolean kept = commit && !running.isEmpty();
        for (Footprint footprint : ended.footprints.values()) {
            footprint.table.removeOpen(footprint);
            if (kept) {
                footprint.table.committed.add(footprint);
                ended.sizeBytes += footprint.reads.sizeBytes() + footprint.writes.sizeBytes();
            } else {
                dropIfUnused(footprint.table);
            }
        }
        if (kept) {
            committed.add(ended);
            committedBytes += ended.sizeBytes;
        }
        trim();
    }

    /** A snapshot is unsafe if a writer that it overlaps has an edge to a transaction that it sees. */
    private void judgeSnapshots(Participant writer) {
        for (Participant reader : List.copyOf(hopeful)) {
            if (reader.serial < writer.serial) {
                continue;
            }
            if (writer.isCommitted() && !writer.readOnly && writer.earliestWriter <= reader.snapshotAt) {
                settle(reader, false);
            } else if (--reader.possibleSpoilers == 0) {
                settle(reader, true);
            }
        }
    }

    private void settle(Participant reader, boolean safe) {
        hopeful.remove(reader);
        if (safe) {
            end(reader, false);
            reader.provedSafe = true;
        } else {
            reader.unsafe = true;
        }
        if (reader.isDeferring) {
            reader.session.waiter().wake();
        }
    }

    /** Forgets the committed transactions that nobody overlaps, and summarizes the oldest of the others if need be. */
    private void trim() {
        long oldest = running.isEmpty() ? clock : running.iterator().next().snapshotAt;
        long maxCount = (long) COMMITTED_PER_SPAN * spanLimit;
        while (!committed.isEmpty()) {
            boolean overlapped = committed.getFirst().committedAt > oldest;
            if (overlapped && committed.size() <= maxCount && committedBytes <= BYTES_PER_COMMITTED * maxCount) {
                break;
            }
            Participant old = committed.removeFirst();
            committedBytes -= old.sizeBytes;
            for (Footprint footprint : old.footprints.values()) {
                footprint.table.committed.removeFirst();
                if (overlapped) {
                    summarize(footprint);
                }
                dropIfUnused(footprint.table);
            }
        }
        for (int i = summarized.size() - 1; i >= 0; i--) {
            TableUsers users = summarized.get(i);
            if (Objects.requireNonNull(users.summary).owner.committedAt <= oldest) {
                users.summary = null;
                summarized.remove(i);
                dropIfUnused(users);
            }
        }
    }

    private void summarize(Footprint footprint) {
        Participant old = footprint.owner;
        Footprint summary = footprint.table.summary;
        if (summary == null) {
            summary = new Footprint(new Participant(this, old.session, id -> true), footprint.table, Footprint.MIXED);
            footprint.table.summary = summary;
            summarized.add(footprint.table);
        }
        summary.owner.committedAt = old.committedAt;
        if (footprint.reads.any) {
            summary.reads.addWhole();
        }
        if (footprint.writes.any) {
            summary.writes.addWhole();
            summary.owner.preparedAt = Math.min(summary.owner.preparedAt, old.preparedAt);
            summary.owner.earliestWriter = Math.min(summary.owner.earliestWriter, old.earliestWriter);
        }
    }

    private void dropIfUnused(TableUsers users) {
        if (users.isUnused()) {
            tables.remove(users.key);
        }
    }

    /** What has been read by the transactions that still matter. */
    public synchronized List<ReadMark> readMarks() {
        List<ReadMark> listed = new ArrayList<>();
        for (TableUsers users : tables.values()) {
            List<Footprint> footprints = new ArrayList<>(users.open);
            footprints.addAll(users.committed);
            for (Footprint footprint : footprints) {
                footprint.reads.list(footprint.owner.session, (int) users.key, listed);
            }
        }
        return listed;
    }

    static DatabaseException failure(String reason) {
        return new DatabaseException(
                        SqlState.T_R_SERIALIZATION_FAILURE,
                        "could not serialize access due to read/write dependencies among transactions")
                .detail("Reason code: Canceled on " + reason + ".")
                .hint("The transaction might succeed if retried.");
    }
}
