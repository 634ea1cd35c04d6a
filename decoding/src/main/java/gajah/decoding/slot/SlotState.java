package gajah.decoding.slot;

import gajah.decoding.reorder.ResumePoint;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;

/**
 * All that a slot keeps across restarts. Its file, {@code slots/NAME}, is: u8 format version; u64 restart, confirmed,
 * catalog and two-phase positions; u8 failover; u8 the loss; u8 length and the plugin's name; the catalog.
 *
 * @param twoPhaseLsn transactions that are prepared after this are sent when they are; 0 if none are
 * @param failover only kept and shown, as there are no standbys to copy a slot to
 */
public record SlotState(String plugin, ResumePoint point, long twoPhaseLsn, boolean failover, Loss loss) {
    /** Why a slot has given up its WAL. */
    public enum Loss {
        NONE,
        WAL_REMOVED,
        IDLE_TIMEOUT;

        public String sqlName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final int FORMAT_VERSION = 1;

    static SlotState decode(String name, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (in.get() != FORMAT_VERSION) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED,
                    "replication slot \"" + name + "\" has the unknown format version " + bytes[0]);
        }
        long restartLsn = in.getLong();
        long confirmedLsn = in.getLong();
        long catalogLsn = in.getLong();
        long twoPhaseLsn = in.getLong();
        boolean failover = in.get() != 0;
        Loss loss = Loss.values()[in.get()];
        byte[] plugin = new byte[in.get()];
        in.get(plugin);
        Catalog catalog = CatalogFormat.catalog(bytes, in.position(), in.remaining());
        return new SlotState(
                Utf8.decode(plugin),
                new ResumePoint(restartLsn, confirmedLsn, catalog, catalogLsn),
                twoPhaseLsn,
                failover,
                loss);
    }

    byte[] encode() {
        byte[] pluginName = Utf8.encode(plugin);
        return new ByteSink()
                .put(FORMAT_VERSION)
                .putLong(point.restartLsn())
                .putLong(point.confirmedLsn())
                .putLong(point.catalogLsn())
                .putLong(twoPhaseLsn)
                .put(failover ? 1 : 0)
                .put(loss.ordinal())
                .put(pluginName.length)
                .put(pluginName)
                .put(CatalogFormat.encode(point.catalog()))
                .toByteArray();
    }

    /** A physical slot may be made without a position. */
    public boolean holdsWal() {
        return loss == Loss.NONE && (point.restartLsn() != 0 || !plugin.equals(Slot.PHYSICAL));
    }

    SlotState at(ResumePoint later) {
        return new SlotState(plugin, later, twoPhaseLsn, failover, loss);
    }

    /** Two-phase decoding that is switched on begins at the given position. */
    SlotState withTwoPhase(boolean on, long fromLsn) {
        return new SlotState(plugin, point, !on ? 0 : twoPhaseLsn != 0 ? twoPhaseLsn : fromLsn, failover, loss);
    }

    SlotState withFailover(boolean on) {
        return new SlotState(plugin, point, twoPhaseLsn, on, loss);
    }

    SlotState lost(Loss cause) {
        return new SlotState(plugin, point, twoPhaseLsn, failover, cause);
    }
}
