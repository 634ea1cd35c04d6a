package gajah.server.metrics;

import gajah.decoding.Replication;
import gajah.decoding.reorder.ResumePoint;
import gajah.decoding.slot.SlotState;
import gajah.decoding.slot.Slots;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.session.Engine;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.storage.Storage;
import gajah.storage.transaction.LiveSnapshots;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** An engine's numbers, in Prometheus's text format. */
final class Metrics {
    private final StringBuilder text = new StringBuilder();

    private Metrics() {}

    static String of(Engine engine) {
        Metrics metrics = new Metrics();
        metrics.addDatabases(engine.service(CatalogStore.class));
        metrics.single("connections_max", "The setting max_connections.", engine.maxConnections());
        metrics.addStorage(engine.storage());
        metrics.addSlots(engine);
        return metrics.text.toString();
    }

    private void addDatabases(CatalogStore catalogs) {
        Map<String, Counts> counts = new TreeMap<>();
        Map<String, Integer> oids = new TreeMap<>();
        for (Database database : catalogs.committed().shared().all(Database.class)) {
            counts.put(database.name(), catalogs.usage().read(database.oid()).total());
            oids.put(database.name(), database.oid());
        }
        labelled("connections", "Open sessions.", "database", oids, catalogs.usage()::sessionCount);
        labelled("commits_total", "Transactions committed.", "database", counts, sum -> sum.get(Counter.COMMITS));
        labelled("rollbacks_total", "Transactions rolled back.", "database", counts, sum -> sum.get(Counter.ROLLBACKS));
        labelled(
                "deadlocks_total",
                "Statements that failed in a deadlock.",
                "database",
                counts,
                sum -> sum.get(Counter.DEADLOCKS));
        labelled(
                "rows_read_total",
                "Rows that scans read.",
                "database",
                counts,
                sum -> sum.get(Counter.TABLE_ROWS) + sum.get(Counter.INDEX_ROWS));
        labelled(
                "pool_hits_total",
                "Pages of tables and indexes that were found in the pool.",
                "database",
                counts,
                sum -> sum.get(Counter.PAGE_HITS));
        labelled("rows_inserted_total", "Rows inserted.", "database", counts, sum -> sum.get(Counter.INSERTS));
        labelled("rows_updated_total", "Rows updated.", "database", counts, sum -> sum.get(Counter.UPDATES));
        labelled("rows_deleted_total", "Rows deleted.", "database", counts, sum -> sum.get(Counter.DELETES));
    }

    private void addStorage(Storage storage) {
        Map<String, Long> counters = storage.counters();

        single("pool_reads_total", "Pages read into the pool.", Storage.poolSum(counters, "_reads"));
        single("pool_writes_total", "Pages written from the pool.", Storage.poolSum(counters, "_writes"));
        single("pool_dirty_pages", "Pages that wait to be written.", counters.getOrDefault("pool_dirty_pages", 0L));
        single("checkpoints_total", "Checkpoints completed.", counters.getOrDefault("checkpoints", 0L));
        single("wal_bytes_total", "The position at which the WAL ends.", storage.insertLsn());
        single("wal_flushes_total", "Flushes of the WAL.", storage.wal().flushCount());
        LiveSnapshots snapshots = storage.transactions().liveSnapshots();
        long oldest = snapshots.oldest().xmin();
        single(
                "oldest_snapshot_age",
                "Transaction ids given out since the oldest snapshot's xmin.",
                Math.max(0, snapshots.newest().xmax() - oldest));
    }

    private void addSlots(Engine engine) {
        Map<String, ResumePoint> points = new TreeMap<>();
        for (Slots.Status slot : engine.service(Replication.class).slots().list()) {
            if (slot.state() instanceof SlotState state && state.loss() == SlotState.Loss.NONE) {
                points.put(slot.slot().name(), state.point());
            }
        }
        long end = engine.storage().insertLsn();
        labelled(
                "slot_lag_bytes",
                "WAL that the slot's consumer has not confirmed.",
                "slot",
                points,
                point -> end - point.confirmedLsn());
        labelled(
                "slot_retained_bytes",
                "WAL that is kept for the slot.",
                "slot",
                points,
                point -> end - point.restartLsn());
    }

    private void single(String name, String help, long value) {
        describe(name, help);
        text.append("gajah_").append(name).append(' ').append(value).append('\n');
    }

    private <T> void labelled(
            String name, String help, String label, Map<String, T> subjects, ToLongFunction<T> value) {
        describe(name, help);
        subjects.forEach((subject, source) -> {
            String quoted = subject.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
            text.append("gajah_" + name + "{" + label + "=\"" + quoted + "\"} " + value.applyAsLong(source) + "\n");
        });
    }

    private void describe(String name, String help) {
        text.append("# HELP gajah_" + name + " " + help + "\n");
        text.append("# TYPE gajah_" + name + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
    }
}
