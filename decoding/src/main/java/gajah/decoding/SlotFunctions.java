package gajah.decoding;

import gajah.decoding.output.Messages;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.slot.Slot;
import gajah.decoding.slot.Slots;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.setting.Setting;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The SQL functions that make, read, move and drop slots. */
public final class SlotFunctions {
    private static final String READ =
            "(slot_name name, upto_lsn pg_lsn, upto_nchanges int4, variadic options text[] = '{}') -> table(lsn pg_lsn, xid xid, data ";

    private SlotFunctions() {}

    @Builtin("pg_create_logical_replication_slot(slot_name name, plugin name, temporary bool = false,"
            + " twophase bool = false, failover bool = false) -> record(slot_name name, lsn pg_lsn)")
    public static RowSource create(
            Context context, String name, String plugin, boolean temporary, boolean twoPhase, boolean failover) {
        if (twoPhase || failover) {
            throw DatabaseException.unsupported(twoPhase ? "two-phase decoding" : "a failover slot");
        }
        if (!context.settings().text(Setting.WAL_LEVEL).equals("logical")) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "logical decoding requires \"wal_level\" >= \"logical\"");
        }
        return new Rows().add(name, slots(context).create(context, name, plugin, temporary));
    }

    @Builtin("pg_drop_replication_slot(name)")
    public static void drop(Context context, String name) {
        slots(context).drop(name, context.sessionId());
    }

    @Builtin("pg_logical_slot_peek_changes" + READ + "text)")
    public static RowSource peek(
            Context context,
            @Nullable String slot,
            @Nullable Long lsn,
            @Nullable Integer rows,
            @Nullable ArrayValue options) {
        return read(context, slot, lsn, rows, options, false, false);
    }

    @Builtin("pg_logical_slot_get_changes" + READ + "text)")
    public static RowSource get(
            Context context,
            @Nullable String slot,
            @Nullable Long lsn,
            @Nullable Integer rows,
            @Nullable ArrayValue options) {
        return read(context, slot, lsn, rows, options, false, true);
    }

    @Builtin("pg_logical_slot_peek_binary_changes" + READ + "bytea)")
    public static RowSource peekBinary(
            Context context,
            @Nullable String slot,
            @Nullable Long lsn,
            @Nullable Integer rows,
            @Nullable ArrayValue options) {
        return read(context, slot, lsn, rows, options, true, false);
    }

    @Builtin("pg_logical_slot_get_binary_changes" + READ + "bytea)")
    public static RowSource getBinary(
            Context context,
            @Nullable String slot,
            @Nullable Long lsn,
            @Nullable Integer rows,
            @Nullable ArrayValue options) {
        return read(context, slot, lsn, rows, options, true, true);
    }

    @Builtin("pg_replication_slot_advance(slot_name name, upto_lsn pg_lsn) -> record(slot_name name, end_lsn pg_lsn)")
    public static RowSource advance(Context context, String name, long lsn) {
        if (lsn == 0) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "invalid target WAL LSN");
        }
        try (ChangeRows rows = withSlot(context, name, slot -> {
            long confirmed = slot.point().confirmedLsn();
            if (Long.compareUnsigned(lsn, confirmed) < 0) {
                throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "cannot advance replication slot to " + Wal.format(lsn) + ", minimum is "
                                + Wal.format(confirmed));
            }
            return new ChangeRows(
                    context, slot, new OutputPlugin() {}, new Messages(), limit(lsn), Long.MAX_VALUE, true);
        })) {
            rows.refill();
            return new Rows().add(name, rows.confirmedLsn());
        }
    }

    private static RowSource read(
            Context context,
            @Nullable String name,
            @Nullable Long uptoLsn,
            @Nullable Integer uptoRows,
            @Nullable ArrayValue options,
            boolean binary,
            boolean consume) {
        if (name == null || options == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    (name == null ? "slot name" : "options array") + " must not be null");
        }
        List<OutputPlugin.Option> pairs = pairs(options);
        return withSlot(context, name, slot -> {
            Messages messages = new Messages();
            OutputPlugin plugin = OutputPlugin.create(slot.plugin(), pairs, context, messages);
            if (plugin.isBinary() && !binary) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "logical decoding output plugin \"" + slot.plugin()
                                + "\" produces binary output, but the function expects textual data");
            }
            long rows = uptoRows == null || uptoRows == 0 ? Long.MAX_VALUE : uptoRows;
            return new ChangeRows(context, slot, plugin, messages, limit(uptoLsn), rows, consume);
        });
    }

    private static long limit(@Nullable Long lsn) {
        return lsn == null || lsn <= 0 ? Long.MAX_VALUE : lsn;
    }

    /** The rows own the slot; if they cannot be made, it is released. */
    private static ChangeRows withSlot(Context context, String name, Function<Slot, ChangeRows> open) {
        Slot slot = slots(context).acquire(name, context.sessionId());
        try {
            if (slot.databaseOid() != context.databaseOid()) {
                throw new DatabaseException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "replication slot \"" + name + "\" was not created in this database");
            }
            return open.apply(slot);
        } catch (RuntimeException e) {
            slots(context).release(slot, new DecodingCounters());
            throw e;
        }
    }

    private static List<OutputPlugin.Option> pairs(ArrayValue options) {
        if (options.dimensions() > 1) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "array must be one-dimensional");
        }
        List<String> words = new ArrayList<>();
        for (int i = 0; i < options.size(); i++) {
            if (options.elements().nulls[i]) {
                throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "array must not contain nulls");
            }
            words.add(Utf8.decode((byte[]) options.elements().object(i)));
        }
        if (words.size() % 2 != 0) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "array must have even number of elements");
        }
        List<OutputPlugin.Option> pairs = new ArrayList<>();
        for (int i = 0; i < words.size(); i += 2) {
            pairs.add(new OutputPlugin.Option(words.get(i), words.get(i + 1)));
        }
        return pairs;
    }

    static Slots slots(Context context) {
        return context.instance().service(Slots.class);
    }
}
