package gajah.decoding;

import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.slot.Retention;
import gajah.decoding.slot.Slot;
import gajah.decoding.slot.SlotState;
import gajah.decoding.slot.Slots;
import gajah.sql.catalog.Database;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.session.ActivityView;
import gajah.sql.type.time.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What users can see of slots and replication connections. */
public final class SlotViews {
    private static final String STATISTICS = "(slot_name text, spill_txns int8, spill_count int8, spill_bytes int8,"
            + " stream_txns int8, stream_count int8, stream_bytes int8, total_txns int8, total_bytes int8,"
            + " stats_reset timestamptz)";
    private static final String FILES = " -> table(name text, size int8, modification timestamptz)";

    private SlotViews() {}

    private static Slots slotsOf(Context context) {
        return Replication.of(context).slots();
    }

    /** A slot has its own catalog and holds no row back, so its catalog_xmin is always the newest there can be. */
    @SystemView("pg_replication_slots(slot_name name, plugin name, slot_type text, datoid oid, database name,"
            + " temporary bool, active bool, active_pid int4, xmin xid, catalog_xmin xid, restart_lsn pg_lsn,"
            + " confirmed_flush_lsn pg_lsn, wal_status text, safe_wal_size int8, two_phase bool, two_phase_at pg_lsn,"
            + " inactive_since timestamptz, conflicting bool, invalidation_reason text, failover bool, synced bool)")
    public static RowSource slots(Context context) {
        Rows rows = new Rows();
        Retention retention = slotsOf(context).retention();
        long xmin = context.instance()
                        .storage()
                        .transactions()
                        .liveSnapshots()
                        .newest()
                        .xmin()
                & 0xFFFF_FFFFL;
        for (Slots.Status status : slotsOf(context).list()) {
            Slot slot = status.slot();
            SlotState state = status.state();
            boolean active = status.activeSession() != 0;
            boolean whole = state != null && state.loss() == SlotState.Loss.NONE;
            boolean logical = !slot.isPhysical();
            boolean holds = state == null || state.holdsWal() || !whole;
            Object database = context.sessionCatalog().cluster().shared().object(slot.databaseOid());
            rows.add(
                    slot.name(),
                    logical ? slot.plugin() : null,
                    logical ? "logical" : "physical",
                    logical ? slot.databaseOid() : null,
                    database instanceof Database found ? found.name() : null,
                    slot.isTemporary(),
                    active,
                    active ? status.activeSession() : null,
                    null,
                    logical ? xmin : null,
                    state != null && state.holdsWal() ? state.point().restartLsn() : null,
                    state == null || !logical ? null : state.point().confirmedLsn(),
                    state == null ? "reserved" : holds ? retention.status(state) : null,
                    state == null ? null : retention.safeBytes(state),
                    state != null && state.twoPhaseLsn() != 0,
                    state == null || state.twoPhaseLsn() == 0 ? null : state.twoPhaseLsn(),
                    status.inactiveSince(),
                    logical ? false : null,
                    state == null || whole ? null : state.loss().sqlName(),
                    state != null && state.failover(),
                    false);
        }
        return rows;
    }

    @SystemView("pg_stat_replication_slots" + STATISTICS)
    public static RowSource statistics(Context context) {
        Rows rows = new Rows();
        for (Slots.Status status : slotsOf(context).list()) {
            if (!status.slot().isPhysical()) {
                add(rows, status.slot().name(), status.counters(), status.resetTime());
            }
        }
        return rows;
    }

    /** A slot that does not exist has done nothing. */
    @Builtin("pg_stat_get_replication_slot(slot_name text) -> record" + STATISTICS)
    public static RowSource statisticsOf(Context context, String name) {
        for (Slots.Status status : slotsOf(context).list()) {
            if (status.slot().name().equals(name)) {
                return add(new Rows(), name, status.counters(), status.resetTime());
            }
        }
        return add(new Rows(), name, new DecodingCounters(), null);
    }

    private static Rows add(Rows rows, String name, DecodingCounters counters, @Nullable Long resetTime) {
        return rows.add(
                name,
                counters.spillTransactions,
                counters.spillCount,
                counters.spillBytes,
                counters.streamTransactions,
                counters.streamCount,
                counters.streamBytes,
                counters.totalTransactions,
                counters.totalBytes,
                resetTime);
    }

    @SystemView("gajah_stat_decoding(slot_name text, skipped_aborted_txns int8, skipped_aborted_bytes int8)")
    public static RowSource skipped(Context context) {
        Rows rows = new Rows();
        for (Slots.Status status : slotsOf(context).list()) {
            rows.add(status.slot().name(), status.counters().skippedTransactions, status.counters().skippedBytes);
        }
        return rows;
    }

    @Builtin("pg_stat_reset_replication_slot(text)")
    public static void resetStatistics(Context context, @Nullable String name) {
        slotsOf(context).resetCounters(name, context.statementTimestamp());
    }

    /** Decoding keeps neither rewrite maps nor snapshots in files. */
    @Builtin({"pg_ls_logicalmapdir()" + FILES, "pg_ls_logicalsnapdir()" + FILES})
    public static RowSource noFiles(Context context) {
        return new Rows();
    }

    /** A slot is one file, and has no directory for spilled changes. */
    @Builtin("pg_ls_replslotdir(slot_name text)" + FILES)
    public static RowSource slotFiles(Context context, String name) {
        slotsOf(context).get(name);
        return new Rows();
    }

    @SystemView("pg_stat_replication(pid int4, usesysid oid, usename name, application_name text, client_addr inet,"
            + " client_hostname text, client_port int4, backend_start timestamptz, backend_xmin xid, state text,"
            + " sent_lsn pg_lsn, write_lsn pg_lsn, flush_lsn pg_lsn, replay_lsn pg_lsn, write_lag interval,"
            + " flush_lag interval, replay_lag interval, sync_priority int4, sync_state text, reply_time timestamptz)")
    public static RowSource senders(Context context) {
        Rows rows = new Rows();
        new TreeMap<>(Replication.of(context).senders).forEach((sessionId, sender) -> {
            @Nullable Object[] identity = ActivityView.identify(context, sessionId);
            if (identity != null) {
                Sender.Feedback feedback = sender.feedback;
                List<@Nullable Object> row = new ArrayList<>(Arrays.asList(identity));
                row.add(null);
                row.add(sender.state.name().toLowerCase(Locale.ROOT));
                for (long lsn :
                        new long[] {sender.sentLsn, feedback.writtenLsn(), feedback.flushedLsn(), feedback.appliedLsn()
                        }) {
                    row.add(lsn == 0 ? null : lsn);
                }
                for (Long micros : sender.lagMicros) {
                    row.add(micros == null ? null : new Interval(0, 0, micros));
                }
                Collections.addAll(row, 0, "async", feedback.time() == 0 ? null : feedback.time());
                rows.add(row.toArray());
            }
        });
        return rows;
    }
}
