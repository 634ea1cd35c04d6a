package gajah.sql.system.live;

import static gajah.sql.usage.Counter.COMMITS;
import static gajah.sql.usage.Counter.DEADLOCKS;
import static gajah.sql.usage.Counter.DELETES;
import static gajah.sql.usage.Counter.HEAP_ONLY_UPDATES;
import static gajah.sql.usage.Counter.INDEX_ROWS;
import static gajah.sql.usage.Counter.INDEX_SCANS;
import static gajah.sql.usage.Counter.INSERTS;
import static gajah.sql.usage.Counter.ROLLBACKS;
import static gajah.sql.usage.Counter.SESSIONS;
import static gajah.sql.usage.Counter.TABLE_ROWS;
import static gajah.sql.usage.Counter.TABLE_SCANS;
import static gajah.sql.usage.Counter.UPDATES;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.system.ViewRows;
import gajah.sql.type.time.Calendar;
import gajah.sql.usage.Counter;
import gajah.sql.usage.Counts;
import gajah.sql.usage.Tally;
import gajah.sql.usage.Usage;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.heap.Heap;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The cumulative statistics. What is not counted is NULL. The system's own relations are computed, and have none. */
public final class UsageViews {
    private static final String TABLES = "(relid oid, schemaname name, relname name, seq_scan int8,"
            + " last_seq_scan timestamptz, seq_tup_read int8, idx_scan int8, last_idx_scan timestamptz,"
            + " idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8,"
            + " n_tup_newpage_upd int8, n_live_tup int8, n_dead_tup int8, n_mod_since_analyze int8,"
            + " n_ins_since_vacuum int8, last_vacuum timestamptz, last_autovacuum timestamptz,"
            + " last_analyze timestamptz, last_autoanalyze timestamptz, vacuum_count int8, autovacuum_count int8,"
            + " analyze_count int8, autoanalyze_count int8, total_vacuum_time float8, total_autovacuum_time float8,"
            + " total_analyze_time float8, total_autoanalyze_time float8)";
    private static final String INDEXES = "(relid oid, indexrelid oid, schemaname name, relname name,"
            + " indexrelname name, idx_scan int8, last_idx_scan timestamptz, idx_tup_read int8, idx_tup_fetch int8)";

    private static final String TABLE_PAGES = "(relid oid, schemaname name, relname name, heap_blks_read int8,"
            + " heap_blks_hit int8, idx_blks_read int8, idx_blks_hit int8, toast_blks_read int8, toast_blks_hit int8,"
            + " tidx_blks_read int8, tidx_blks_hit int8)";
    private static final String INDEX_PAGES = "(relid oid, indexrelid oid, schemaname name, relname name,"
            + " indexrelname name, idx_blks_read int8, idx_blks_hit int8)";

    private UsageViews() {}

    private static Usage usage(Context context) {
        return context.instance().service(CatalogStore.class).usage();
    }

    @SystemView("pg_stat_database(datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8,"
            + " blks_read int8, blks_hit int8, tup_returned int8, tup_fetched int8, tup_inserted int8,"
            + " tup_updated int8, tup_deleted int8, conflicts int8, temp_files int8, temp_bytes int8, deadlocks int8,"
            + " checksum_failures int8, checksum_last_failure timestamptz, blk_read_time float8, blk_write_time float8,"
            + " session_time float8, active_time float8, idle_in_transaction_time float8, sessions int8,"
            + " sessions_abandoned int8, sessions_fatal int8, sessions_killed int8, parallel_workers_to_launch int8,"
            + " parallel_workers_launched int8, stats_reset timestamptz) #12270")
    public static RowSource databases(Context context) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, "pg_stat_database");
        Usage usage = usage(context);
        // What the databases share is the pages of commit status and subtransactions.
        Map<String, Long> pool = context.instance().storage().counters();
        rows.add(
                0,
                null,
                0,
                0L,
                0L,
                Storage.poolSum(pool, "status_reads") + Storage.poolSum(pool, "subtransaction_reads"),
                Storage.poolSum(pool, "_hits"));
        for (Database database : context.catalog().shared().all(Database.class)) {
            int oid = database.oid();
            Counts sum = usage.read(oid).total();
            rows.add(oid, database.name(), usage.sessionCount(oid), sum.get(COMMITS), sum.get(ROLLBACKS))
                    .set("blks_read", sum.get(Counter.PAGE_READS), sum.get(Counter.PAGE_HITS))
                    .set("tup_returned", sum.get(TABLE_ROWS) + sum.get(INDEX_ROWS), sum.get(INDEX_ROWS))
                    .set("tup_inserted", sum.get(INSERTS), sum.get(UPDATES), sum.get(DELETES), 0L)
                    .set(
                            "temp_files",
                            sum.get(Counter.TEMPORARY_FILES),
                            sum.get(Counter.TEMPORARY_BYTES),
                            sum.get(DEADLOCKS))
                    .set("sessions", sum.get(SESSIONS))
                    .set("stats_reset", timestamp(usage.resetTime(oid)));
        }
        return rows.scan();
    }

    @SystemView({"pg_stat_user_tables" + TABLES + " #12165", "pg_stat_all_tables" + TABLES + " #12146"})
    public static RowSource tables(Context context) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, "pg_stat_user_tables");
        Catalog catalog = context.catalog();
        Tally tally = usage(context).read(context.databaseOid());
        for (Table table : catalog.all(Table.class)) {
            Counts counts = tally.of(table.oid());
            rows.add(table.oid(), catalog.schemaName(table.schemaOid()), table.name(), counts.get(TABLE_SCANS))
                    .set("seq_tup_read", counts.get(TABLE_ROWS), overIndexes(tally, table, INDEX_SCANS))
                    .set("idx_tup_fetch", overIndexes(tally, table, INDEX_ROWS))
                    .set(
                            "n_tup_ins",
                            counts.get(INSERTS),
                            counts.get(UPDATES),
                            counts.get(DELETES),
                            counts.get(HEAP_ONLY_UPDATES));
            addEstimates(rows, context, table);
            int database = context.databaseOid();
            rows.set(
                    "n_mod_since_analyze",
                    usage(context)
                            .workSince(database, table.oid(), counts, Usage.Upkeep.ANALYZE, Usage.Upkeep.AUTOANALYZE),
                    usage(context)
                            .workSince(database, table.oid(), counts, Usage.Upkeep.VACUUM, Usage.Upkeep.AUTOVACUUM));
            for (Usage.Upkeep upkeep : Usage.Upkeep.values()) {
                Usage.History history = usage(context).history(database, table.oid(), upkeep);
                String name = upkeep.name().toLowerCase(Locale.ROOT);
                rows.set("last_" + name, history == null ? null : timestamp(history.last()))
                        .set(name + "_count", history == null ? 0 : history.count());
            }
        }
        return rows.scan();
    }

    private static void addEstimates(ViewRows rows, Context context, Table table) {
        try {
            Heap heap = context.instance().storage().heap(table.fileId());
            rows.set("n_live_tup", heap.liveRows(context.view()), heap.replacedSinceVacuum());
        } catch (DatabaseException dropped) {
            // Reading statistics takes no locks, so the file may have gone since.
        }
    }

    private static @Nullable Long overIndexes(Tally tally, Table table, Counter counter) {
        return table.indexes().isEmpty()
                ? null
                : table.indexes().stream()
                        .mapToLong(index -> tally.of(index.oid()).get(counter))
                        .sum();
    }

    @SystemView({"pg_stat_user_indexes" + INDEXES + " #12196", "pg_stat_all_indexes" + INDEXES + " #12187"})
    public static RowSource indexes(Context context) {
        return indexRows(
                context,
                "pg_stat_user_indexes",
                (rows, counts) -> rows.set("idx_scan", counts.get(INDEX_SCANS))
                        .set("idx_tup_read", counts.get(INDEX_ROWS), counts.get(INDEX_ROWS)));
    }

    private static RowSource indexRows(Context context, String view, BiConsumer<ViewRows, Counts> numbers) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, view);
        Catalog catalog = context.catalog();
        Tally tally = usage(context).read(context.databaseOid());
        for (Table table : catalog.all(Table.class)) {
            for (Index index : table.partitionKey() == null ? table.indexes() : List.<Index>of()) {

                rows.add(table.oid(), index.oid(), catalog.schemaName(table.schemaOid()), table.name(), index.name());
                numbers.accept(rows, tally.of(index.oid()));
            }
        }
        return rows.scan();
    }

    @SystemView({"pg_statio_user_tables" + TABLE_PAGES + " #12183", "pg_statio_all_tables" + TABLE_PAGES + " #12174"})
    public static RowSource tablePages(Context context) {
        ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, "pg_statio_user_tables");
        Catalog catalog = context.catalog();
        Tally tally = usage(context).read(context.databaseOid());
        for (Table table : catalog.all(Table.class)) {
            if (table.partitionKey() == null) {
                Counts counts = tally.of(table.oid());
                rows.add(table.oid(), catalog.schemaName(table.schemaOid()), table.name())
                        .set("heap_blks_read", counts.get(Counter.PAGE_READS), counts.get(Counter.PAGE_HITS))
                        .set(
                                "idx_blks_read",
                                overIndexes(tally, table, Counter.PAGE_READS),
                                overIndexes(tally, table, Counter.PAGE_HITS));
            }
        }
        return rows.scan();
    }

    @SystemView({"pg_statio_user_indexes" + INDEX_PAGES + " #12209", "pg_statio_all_indexes" + INDEX_PAGES + " #12200"})
    public static RowSource indexPages(Context context) {
        return indexRows(
                context,
                "pg_statio_user_indexes",
                (rows, counts) ->
                        rows.set("idx_blks_read", counts.get(Counter.PAGE_READS), counts.get(Counter.PAGE_HITS)));
    }

    @Builtin("pg_stat_reset #2274")
    public static void reset(Context context) {
        usage(context).reset(context.databaseOid(), oid -> true);
    }

    @Builtin("pg_stat_reset_single_table_counters(oid) #3776")
    public static void resetRelation(Context context, int relationOid) {
        usage(context).reset(context.databaseOid(), oid -> oid == relationOid && oid != 0);
    }

    /** Every read of the views is of the present counts, so what these ask for always holds. */
    @Builtin({"pg_stat_clear_snapshot #2230", "pg_stat_force_next_flush #2137"})
    public static void refresh(Context context) {}

    private static @Nullable Long timestamp(@Nullable Instant instant) {
        return instant == null ? null : Calendar.timestampOf(instant);
    }
}
