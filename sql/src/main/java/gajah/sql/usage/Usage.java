package gajah.sql.usage;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The counts of all sessions, present and past. */
public final class Usage {
    /** A kind of work that tables get. */
    public enum Upkeep {
        VACUUM,
        AUTOVACUUM,
        ANALYZE,
        AUTOANALYZE
    }

    /** How often it was done, and when last. */
    public record History(long count, Instant last) {}

    /** What is kept of one database beside its sessions' own counts. */
    private static final class Kept {
        /** Those of ended sessions, less what there was at each reset. */
        final Tally tally;

        final Map<Integer, Map<Upkeep, History>> histories = new HashMap<>();

        @Nullable
        Instant reset;

        Kept(int databaseOid) {
            tally = new Tally(databaseOid);
        }
    }

    // Guarded by this object's monitor.
    private final Set<Tally> sessions = new HashSet<>();
    private final Map<Integer, Kept> databases = new HashMap<>();

    public synchronized Tally open(int databaseOid) {
        Tally session = new Tally(databaseOid);
        session.database().add(Counter.SESSIONS, 1);
        sessions.add(session);
        return session;
    }

    public synchronized void close(Tally session, IntPredicate relationExists) {
        if (sessions.remove(session)) {
            Kept kept = kept(session.databaseOid);
            kept.tally.addAll(session);
            if (kept.tally.needsTidying()) {
                kept.tally.tidy(relationExists);
                kept.histories.keySet().removeIf(oid -> !relationExists.test(oid));
            }
        }
    }

    public synchronized void forgetDatabase(int databaseOid) {
        databases.remove(databaseOid);
    }

    private Kept kept(int databaseOid) {
        Kept kept = databases.get(databaseOid);
        if (kept == null) {
            kept = new Kept(databaseOid);
            databases.put(databaseOid, kept);
        }
        return kept;
    }

    public synchronized int sessionCount(int databaseOid) {
        return (int) sessions.stream()
                .filter(session -> session.databaseOid == databaseOid)
                .count();
    }

    /** A copy of the sums. */
    public synchronized Tally read(int databaseOid) {
        Tally sum = new Tally(databaseOid);
        sum.addAll(kept(databaseOid).tally);
        sessions.stream().filter(session -> session.databaseOid == databaseOid).forEach(sum::addAll);
        return sum;
    }

    /** Starts again from zero for the relations that pass the test, and for the database if 0 passes it. */
    public synchronized void reset(int databaseOid, IntPredicate oids) {
        Kept kept = kept(databaseOid);
        read(databaseOid).byOid.forEach((oid, counts) -> {
            if (oids.test(oid)) {
                kept.tally.of(oid).addAll(counts, -1);
                // The database's own sums go on.
                kept.tally.database().addAll(counts, oids.test(Tally.DATABASE) ? 0 : 1);
            }
        });
        kept.histories.keySet().removeIf(oids::test);
        kept.reset = Instant.now();
    }

    public synchronized @Nullable Instant resetTime(int databaseOid) {
        return kept(databaseOid).reset;
    }

    public synchronized void note(int databaseOid, int tableOid, Upkeep upkeep) {
        kept(databaseOid)
                .histories
                .computeIfAbsent(tableOid, oid -> new EnumMap<>(Upkeep.class))
                .merge(upkeep, new History(1, Instant.now()), (old, now) -> new History(old.count() + 1, now.last()));
    }

    public synchronized @Nullable History history(int databaseOid, int tableOid, Upkeep upkeep) {
        return kept(databaseOid).histories.getOrDefault(tableOid, Map.of()).get(upkeep);
    }
}
