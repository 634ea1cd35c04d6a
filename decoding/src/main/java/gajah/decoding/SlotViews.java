package gajah.decoding;

import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.reorder.ResumePoint;
import gajah.decoding.slot.Slot;
import gajah.decoding.slot.Slots;
import gajah.sql.catalog.Database;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import org.jspecify.annotations.Nullable;

/** What users can see of slots. */
public final class SlotViews {
    private SlotViews() {}

    @SystemView("pg_replication_slots(slot_name name, plugin name, slot_type text, datoid oid, database name,"
            + " temporary bool, active bool, active_pid int4, xmin xid, catalog_xmin xid, restart_lsn pg_lsn,"
            + " confirmed_flush_lsn pg_lsn, wal_status text, safe_wal_size int8, two_phase bool, two_phase_at pg_lsn,"
            + " inactive_since timestamptz, conflicting bool, invalidation_reason text, failover bool, synced bool)")
    public static RowSource slots(Context context) {
        Rows rows = new Rows();
        for (Slots.Status status : SlotFunctions.slots(context).list()) {
            Slot slot = status.slot();
            ResumePoint point = status.point();
            Object database = context.sessionCatalog().cluster().shared().object(slot.databaseOid());
            rows.add(
                    slot.name(),
                    slot.plugin(),
                    "logical",
                    slot.databaseOid(),
                    database instanceof Database found ? found.name() : null,
                    status.temporary(),
                    status.activeSession() != 0,
                    status.activeSession() != 0 ? status.activeSession() : null,
                    null,
                    null,
                    point == null ? null : point.restartLsn(),
                    point == null ? null : point.confirmedLsn(),
                    "reserved",
                    null,
                    false,
                    null,
                    null,
                    false,
                    null,
                    false,
                    false);
        }
        return rows;
    }

    @SystemView("pg_stat_replication_slots(slot_name text, spill_txns int8, spill_count int8, spill_bytes int8,"
            + " stream_txns int8, stream_count int8, stream_bytes int8, total_txns int8, total_bytes int8,"
            + " stats_reset timestamptz)")
    public static RowSource statistics(Context context) {
        Rows rows = new Rows();
        for (Slots.Status status : SlotFunctions.slots(context).list()) {
            DecodingCounters counters = status.counters();
            rows.add(
                    status.slot().name(),
                    counters.spillTransactions,
                    counters.spillCount,
                    counters.spillBytes,
                    counters.streamTransactions,
                    counters.streamCount,
                    counters.streamBytes,
                    counters.totalTransactions,
                    counters.totalBytes,
                    status.resetTime());
        }
        return rows;
    }

    @SystemView("gajah_stat_decoding(slot_name text, skipped_aborted_txns int8, skipped_aborted_bytes int8)")
    public static RowSource skipped(Context context) {
        Rows rows = new Rows();
        for (Slots.Status status : SlotFunctions.slots(context).list()) {
            rows.add(status.slot().name(), status.counters().skippedTransactions, status.counters().skippedBytes);
        }
        return rows;
    }

    @Builtin("pg_stat_reset_replication_slot(text)")
    public static void resetStatistics(Context context, @Nullable String name) {
        SlotFunctions.slots(context).resetCounters(name, context.statementTimestamp());
    }
}
