package gajah.sql.session;

import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.syntax.LiteralMasks;
import gajah.sql.type.codec.Utf8;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** pg_stat_statements. Only the statements that clients send are counted, in databases that have the extension. */
public final class StatementStatistics {

    private static final int MAX_ENTRIES = 5000;
    private static final int MAX_TEXT_CHARS = 16 * 1024;

    private record Key(int roleOid, int databaseOid, String text) {
        long queryId() {
            return ByteBuffer.wrap(ScramVerifier.sha256(Utf8.encode(text))).getLong();
        }
    }

    /** Guarded by its own monitor. */
    private static final class Entry {
        long since = StatementClock.now();
        long calls;
        long rows;
        double min = Double.MAX_VALUE;
        double max;
        double mean;
        double squaredDeviations;

        /** Welford's method, which loses no precision over many calls. */
        synchronized void add(double millis, long rowCount) {
            calls++;
            rows += rowCount;
            min = Math.min(min, millis);
            max = Math.max(max, millis);
            double deviation = millis - mean;
            mean += deviation / (double) calls;
            squaredDeviations += deviation * (millis - mean);
        }

        synchronized void save(DataOutput out) throws IOException {
            out.writeLong(since);
            out.writeLong(calls);
            out.writeLong(rows);
            out.writeDouble(min);
            out.writeDouble(max);
            out.writeDouble(mean);
            out.writeDouble(squaredDeviations);
        }

        synchronized void restore(DataInput in) throws IOException {
            since = in.readLong();
            calls = in.readLong();
            rows = in.readLong();
            min = in.readDouble();
            max = in.readDouble();
            mean = in.readDouble();
            squaredDeviations = in.readDouble();
        }

        synchronized long calls() {
            return calls;
        }

        synchronized void addTo(Rows result, Key key, @Nullable Long queryId, @Nullable String text) {
            if (calls > 0) {
                double deviation = Math.sqrt(squaredDeviations / (double) calls);
                result.add(
                        key.roleOid,
                        key.databaseOid,
                        true,
                        queryId,
                        text,
                        calls,
                        mean * (double) calls,
                        min,
                        max,
                        mean,
                        deviation,
                        rows,
                        since);
            }
        }
    }

    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();

    void add(SessionContext context, String text, long micros, long rows) {
        String masked =
                LiteralMasks.asParameters(text.length() > MAX_TEXT_CHARS ? text.substring(0, MAX_TEXT_CHARS) : text);
        Key key = new Key(
                context.access().roleOid(),
                context.databaseOid(),
                masked.endsWith(";") ? masked.substring(0, masked.length() - 1) : masked);
        Entry entry = entries.get(key);
        if (entry == null) {
            makeRoom();
            entry = entries.computeIfAbsent(key, absent -> new Entry());
        }
        entry.add(micros / 1000.0, Math.max(0, rows));
    }

    /** After the last session has ended. */
    void save(DataOutput out) throws IOException {
        out.writeInt(entries.size());
        for (Map.Entry<Key, Entry> statement : entries.entrySet()) {
            Key key = statement.getKey();
            byte[] text = Utf8.encode(key.text);
            out.writeInt(text.length);
            out.write(text);
            out.writeInt(key.roleOid);
            out.writeInt(key.databaseOid);
            statement.getValue().save(out);
        }
    }

    void restore(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            byte[] text = new byte[in.readInt()];
            in.readFully(text);
            Key key = new Key(in.readInt(), in.readInt(), Utf8.decode(text));
            Entry entry = new Entry();
            entry.restore(in);
            entries.put(key, entry);
        }
    }

    /** A twentieth goes at once, the least used first, so that sorting is rare. */
    private synchronized void makeRoom() {
        if (entries.size() >= MAX_ENTRIES) {
            Map<Key, Long> calls = new HashMap<>();
            entries.forEach((key, entry) -> calls.put(key, entry.calls()));
            calls.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .limit(MAX_ENTRIES / 20)
                    .forEach(least -> entries.remove(least.getKey()));
        }
    }

    @Builtin("pg_stat_statements(showtext bool) -> table(userid oid, dbid oid, toplevel bool, queryid int8, query text,"
            + " calls int8, total_exec_time float8, min_exec_time float8, max_exec_time float8, mean_exec_time float8,"
            + " stddev_exec_time float8, rows int8, stats_since timestamptz)")
    public static RowSource read(Context context, boolean showText) {
        Rows rows = new Rows();
        boolean readsAll = context.access().has(PredefinedRole.READ_ALL_STATS);
        context.instance().service(StatementStatistics.class).entries.forEach((key, entry) -> {
            boolean visible = readsAll || key.roleOid == context.access().roleOid();
            entry.addTo(
                    rows,
                    key,
                    visible ? key.queryId() : null,
                    !showText ? null : visible ? key.text : "<insufficient privilege>");
        });
        return rows;
    }

    /** A zero matches any. */
    @Builtin("pg_stat_statements_reset(userid oid = 0, dbid oid = 0, queryid int8 = 0) -> timestamptz")
    public static long reset(Context context, int roleOid, int databaseOid, long queryId) {
        context.instance()
                .service(StatementStatistics.class)
                .entries
                .keySet()
                .removeIf(key -> (roleOid == 0 || roleOid == key.roleOid)
                        && (databaseOid == 0 || databaseOid == key.databaseOid)
                        && (queryId == 0 || queryId == key.queryId()));
        return StatementClock.now();
    }
}
