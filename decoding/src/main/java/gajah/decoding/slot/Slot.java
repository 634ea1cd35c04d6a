package gajah.decoding.slot;

import gajah.decoding.reorder.DecodingCounters;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.catalog.Catalog;
import gajah.sql.type.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One logical slot. Its file, {@code slots/NAME}, is: u8 format version, u64 restart, confirmed and catalog
 * positions, u8 length and the plugin's name, the catalog.
 */
public final class Slot {
    private static final int FORMAT_VERSION = 1;
    private static final int PLUGIN_AT = 1 + 3 * Long.BYTES;

    private final String name;
    private final String plugin;
    private final int databaseOid;

    /** The session whose end drops it; 0 for a durable slot. */
    final int temporaryOwner;

    // Guarded by the monitor of Slots, as is writing the point.
    int activeSession;
    int uses;
    DecodingCounters counters = new DecodingCounters();

    @Nullable
    Long resetTime;

    /** Null while the slot is being created. */
    volatile @Nullable ResumePoint point;

    Slot(String name, String plugin, int databaseOid, int temporaryOwner) {
        this.name = name;
        this.plugin = plugin;
        this.databaseOid = databaseOid;
        this.temporaryOwner = temporaryOwner;
    }

    static Slot decode(String name, byte[] bytes) {
        if (bytes[0] != FORMAT_VERSION) {
            throw new DatabaseException(
                    SqlState.DATA_CORRUPTED,
                    "replication slot \"" + name + "\" has the unknown format version " + bytes[0]);
        }
        int catalogAt = PLUGIN_AT + 1 + bytes[PLUGIN_AT];
        Catalog catalog = Catalog.decode(bytes, catalogAt, bytes.length - catalogAt);
        Slot slot = new Slot(name, Utf8.decode(bytes, PLUGIN_AT + 1, bytes[PLUGIN_AT]), catalog.databaseOid(), 0);
        slot.point = new ResumePoint(
                Bytes.getLong(bytes, 1),
                Bytes.getLong(bytes, 1 + Long.BYTES),
                catalog,
                Bytes.getLong(bytes, 1 + 2 * Long.BYTES));
        return slot;
    }

    byte[] encode(ResumePoint at) {
        byte[] pluginName = Utf8.encode(plugin);
        return new ByteSink()
                .put(FORMAT_VERSION)
                .putLong(at.restartLsn())
                .putLong(at.confirmedLsn())
                .putLong(at.catalogLsn())
                .put(pluginName.length)
                .put(pluginName)
                .put(at.catalog().encode())
                .toByteArray();
    }

    public String name() {
        return name;
    }

    public String plugin() {
        return plugin;
    }

    public int databaseOid() {
        return databaseOid;
    }

    /** For the session that has acquired it. */
    public ResumePoint point() {
        return Objects.requireNonNull(point);
    }
}
