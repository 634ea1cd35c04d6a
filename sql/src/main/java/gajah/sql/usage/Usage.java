package gajah.sql.usage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The counts of all sessions, present and past. */
public final class Usage {
    /** A kind of work that tables get. */
    public enum Upkeep {
        VACUUM,
        AUTOVACUUM,
        ANALYZE,
        AUTOANALYZE;

        /** The rows that call for it: the inserted ones for a vacuum, and all that were written for an analysis. */
        long work(Counts table) {
            long inserts = table.get(Counter.INSERTS);
            return this == VACUUM || this == AUTOVACUUM
                    ? inserts
                    : inserts + table.get(Counter.UPDATES) + table.get(Counter.DELETES);
        }
    }

    /** How often it was done, when last, and the table's {@link Upkeep#work} by then. */
    public record History(long count, Instant last, long work) {}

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

        Map<Upkeep, History> historiesOf(int tableOid) {
            return histories.computeIfAbsent(tableOid, oid -> new EnumMap<>(Upkeep.class));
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
        Kept kept = kept(databaseOid);
        long work = upkeep.work(kept.tally.of(tableOid));
        for (Tally session : sessions) {
            if (session.databaseOid == databaseOid && session.byOid.get(tableOid) instanceof Counts counts) {
                work += upkeep.work(counts);
            }
        }
        History old = history(databaseOid, tableOid, upkeep);
        kept.historiesOf(tableOid).put(upkeep, new History(old == null ? 1 : old.count() + 1, Instant.now(), work));
    }

    /** The {@link Upkeep#work} in a table's counts that came after the later of the two. */
    public synchronized long workSince(int databaseOid, int tableOid, Counts counts, Upkeep manual, Upkeep automatic) {
        long done = 0;
        for (Upkeep upkeep : List.of(manual, automatic)) {
            done = Math.max(done, history(databaseOid, tableOid, upkeep) instanceof History last ? last.work() : 0);
        }
        return Math.max(0, manual.work(counts) - done);
    }

    /** After the last session has ended. */
    public synchronized void save(DataOutput out) throws IOException {
        out.writeInt(databases.size());
        for (Kept kept : databases.values()) {
            out.writeInt(kept.tally.databaseOid);
            out.writeLong(kept.reset == null ? 0 : micros(kept.reset));
            out.writeInt(kept.tally.byOid.size());
            for (Map.Entry<Integer, Counts> relation : kept.tally.byOid.entrySet()) {
                out.writeInt(relation.getKey());
                relation.getValue().save(out);
                Map<Upkeep, History> histories = kept.histories.getOrDefault(relation.getKey(), Map.of());
                out.writeByte(histories.size());
                for (Map.Entry<Upkeep, History> history : histories.entrySet()) {
                    out.writeByte(history.getKey().ordinal());
                    out.writeLong(history.getValue().count());
                    out.writeLong(micros(history.getValue().last()));
                    out.writeLong(history.getValue().work());
                }
            }
        }
    }

    public synchronized void restore(DataInput in) throws IOException {
        for (int databasesLeft = in.readInt(); databasesLeft > 0; databasesLeft--) {
            Kept kept = kept(in.readInt());
            long reset = in.readLong();
            kept.reset = reset == 0 ? null : instant(reset);
            for (int relationsLeft = in.readInt(); relationsLeft > 0; relationsLeft--) {
                int oid = in.readInt();
                kept.tally.of(oid).restore(in);
                for (int left = in.readByte(); left > 0; left--) {
                    kept.historiesOf(oid)
                            .put(
                                    Upkeep.values()[in.readByte()],
                                    new History(in.readLong(), instant(in.readLong()), in.readLong()));
                }
            }
        }
    }

    private static long micros(Instant time) {
        return TimeUnit.SECONDS.toMicros(time.getEpochSecond()) + TimeUnit.NANOSECONDS.toMicros(time.getNano());
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public synchronized @Nullable History history(int databaseOid, int tableOid, Upkeep upkeep) {
        return kept(databaseOid).histories.getOrDefault(tableOid, Map.of()).get(upkeep);
    }
}
