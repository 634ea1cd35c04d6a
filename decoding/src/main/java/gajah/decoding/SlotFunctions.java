package gajah.decoding;

import gajah.decoding.output.OutputPlugin;
import gajah.decoding.output.OutputPlugins;
import gajah.decoding.slot.SlotMaker;
import gajah.decoding.slot.SlotReader;
import gajah.decoding.slot.Slots;
import gajah.sql.catalog.Role;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.wal.Wal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SQL functions that make, read, move and drop slots. */
public final class SlotFunctions {
    private static final String READ =
            "(slot_name name, upto_lsn pg_lsn, upto_nchanges int4, variadic options text[] = '{}') -> table(lsn pg_lsn, xid xid, data ";
    private static final String COPY = "pg_copy_logical_replication_slot(src_slot_name name, dst_slot_name name";
    private static final String MADE = ") -> record(slot_name name, lsn pg_lsn)";

    private SlotFunctions() {}

    /** For those who may use slots. */
    private static Slots slots(Context context) {
        context.access().require(Role.Attribute.REPLICATION, "use replication slots");
        return Replication.of(context).slots();
    }

    @Builtin("pg_create_logical_replication_slot(slot_name name, plugin name, temporary bool = false,"
            + " twophase bool = false, failover bool = false" + MADE)
    public static RowSource create(
            Context context, String name, String plugin, boolean temporary, boolean twoPhase, boolean failover) {
        SlotMaker.Request request = new SlotMaker.Request(name, plugin, temporary, twoPhase, failover);
        return new Rows().add(name, slots(context).maker(context).create(request, () -> {}));
    }

    @Builtin(COPY + MADE)
    public static RowSource copy(Context context, String source, String name) {
        return new Rows().add(name, slots(context).maker(context).copy(source, name, null, null, false));
    }

    @Builtin(COPY + ", temporary bool" + MADE)
    public static RowSource copyAs(Context context, String source, String name, boolean temporary) {
        return new Rows().add(name, slots(context).maker(context).copy(source, name, temporary, null, false));
    }

    @Builtin(COPY + ", temporary bool, plugin name" + MADE)
    public static RowSource copyFor(Context context, String source, String name, boolean temporary, String plugin) {
        return new Rows().add(name, slots(context).maker(context).copy(source, name, temporary, plugin, false));
    }

    @Builtin(
            "pg_create_physical_replication_slot(slot_name name, immediately_reserve bool = false, temporary bool = false"
                    + MADE)
    public static RowSource createPhysical(Context context, String name, boolean reserve, boolean temporary) {
        long lsn = slots(context).maker(context).createPhysical(name, reserve, temporary);
        return new Rows().add(name, reserve ? lsn : null);
    }

    @Builtin("pg_copy_physical_replication_slot(src_slot_name name, dst_slot_name name" + MADE)
    public static RowSource copyPhysical(Context context, String source, String name) {
        slots(context).maker(context).copy(source, name, null, null, true);
        return new Rows().add(name, null);
    }

    @Builtin("pg_copy_physical_replication_slot(src_slot_name name, dst_slot_name name, temporary bool" + MADE)
    public static RowSource copyPhysicalAs(Context context, String source, String name, boolean temporary) {
        slots(context).maker(context).copy(source, name, temporary, null, true);
        return new Rows().add(name, null);
    }

    @Builtin("pg_sync_replication_slots()")
    public static void synchronize(Context context) {
        slots(context);
        throw new DatabaseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "replication slots can only be synchronized to a standby server");
    }

    @Builtin("pg_drop_replication_slot(name)")
    public static void drop(Context context, String name) {
        slots(context).drop(context, name, false);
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
        Slots slots = slots(context);
        if (lsn == 0) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "invalid target WAL LSN");
        }
        long limitLsn = limit(context, lsn);
        if (slots.get(name).isPhysical()) {
            return new Rows().add(name, slots.advancePhysical(context, name, limitLsn));
        }
        SlotReader reader = new SlotReader(slots, context, name, 0, (slot, out) -> {
            Slots.requireForward(slot, lsn);
            return new OutputPlugin() {};
        });
        try (ChangeRows rows = new ChangeRows(reader, limitLsn, Long.MAX_VALUE, true, true)) {
            rows.refill();
            return new Rows().add(name, reader.slot().point().confirmedLsn());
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
        Slots slots = slots(context);
        if (name == null || options == null) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    (name == null ? "slot name" : "options array") + " must not be null");
        }
        List<OutputPlugin.Option> pairs = pairs(options);
        long limitLsn = limit(context, uptoLsn);
        SlotReader reader = new SlotReader(slots, context, name, 0, (slot, out) -> {
            OutputPlugin plugin = OutputPlugins.open(slot.plugin(), pairs, context, out);
            if (plugin.isBinary() && !binary) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "logical decoding output plugin \"" + slot.plugin()
                                + "\" produces binary output, but the function expects textual data");
            }
            return plugin;
        });
        return new ChangeRows(
                reader, limitLsn, uptoRows == null || uptoRows == 0 ? Long.MAX_VALUE : uptoRows, binary, consume);
    }

    private static long limit(Context context, @Nullable Long lsn) {
        Wal wal = context.instance().storage().wal();
        // A commit that is visible without its flush is still one that the caller expects to find.
        wal.flush(wal.insertLsn());
        return Math.min(lsn == null || lsn <= 0 ? Long.MAX_VALUE : lsn, wal.flushedLsn());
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
}
