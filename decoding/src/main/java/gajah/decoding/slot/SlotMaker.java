package gajah.decoding.slot;

import gajah.decoding.output.OutputPlugins;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.type.NameType;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.DecodingPosition;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one session's new slots: logical ones, physical ones and copies. A slot whose making fails is dropped again.
 */
public final class SlotMaker {

    /** What a new slot is to be. */
    public record Request(String name, String plugin, boolean temporary, boolean twoPhase, boolean failover) {}

    private final Slots slots;
    private final Storage storage;
    private final CatalogStore catalogs;
    private final ServerSettings settings;
    private final Context context;

    SlotMaker(Slots slots, Storage storage, CatalogStore catalogs, ServerSettings settings, Context context) {
        this.slots = slots;
        this.storage = storage;
        this.catalogs = catalogs;
        this.settings = settings;
        this.context = context;
    }

    /**
     * Waits for the transactions that are writing, and returns the position after which commits are sent. The action
     * runs at a moment when exactly the commits up to that position are visible.
     */
    public long create(Request request, Runnable atStart) {
        return make(request, slot -> {
            OutputPlugins.requireKnown(request.plugin());
            if (context.transaction().xidIfAssigned() != 0) {
                throw new DatabaseException(
                        SqlState.ACTIVE_SQL_TRANSACTION,
                        "cannot create logical replication slot in transaction that has performed writes");
            }
            // Once the writers of this moment have ended, every open transaction lies wholly inside the hold.
            slot.holdFromNow();
            context.transaction().awaitOpenWriters();
            // Those that began meanwhile are waited for too, so that the same commits precede the slot as in
            // PostgreSQL.
            context.transaction().awaitOpenWriters();
            ResumePoint point = storage.wal().betweenCommits(publishedLsn -> {
                atStart.run();
                DecodingPosition position = storage.transactions().decodingPosition();
                Cluster cluster = catalogs.committed();
                long confirmed = Math.max(position.visibleLsn(), cluster.lsn());
                return new ResumePoint(
                        position.restartLsn(), confirmed, cluster.catalog(slot.databaseOid()), confirmed);
            });
            storage.flush(point.confirmedLsn());
            return new SlotState(
                    request.plugin(),
                    point,
                    request.twoPhase() ? point.confirmedLsn() : 0,
                    request.failover(),
                    SlotState.Loss.NONE);
        });
    }

    /** Returns the position from which it holds the WAL; 0 if it is not to. */
    public long createPhysical(String name, boolean reserves, boolean temporary) {
        return make(new Request(name, Slot.PHYSICAL, temporary, false, false), slot -> {
            slot.holdFromNow();
            long lsn = reserves ? storage.wal().insertLsn() : 0;
            storage.flush(lsn);
            return new SlotState(Slot.PHYSICAL, Slots.physicalPoint(lsn), 0, false, SlotState.Loss.NONE);
        });
    }

    /** Makes a slot at the position of another, which may be in use. A null means as that one has it. */
    public long copy(
            String sourceName, String name, @Nullable Boolean temporary, @Nullable String plugin, boolean physical) {
        Slot source = slots.get(sourceName);
        if (source.isPhysical() != physical) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot copy replication slot \"" + sourceName + "\" as a " + (physical ? "physical" : "logical")
                            + " one");
        }
        if (!physical) {
            Slots.requireDatabase(context, source);
        }
        if (plugin != null) {
            OutputPlugins.requireKnown(plugin);
        }
        if (source.stateIfCreated() == null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot copy unfinished logical replication slot \"" + sourceName + "\"");
        }
        Request request = new Request(
                name,
                plugin == null ? source.plugin() : plugin,
                temporary == null ? source.isTemporary() : temporary,
                false,
                false);
        return make(request, slot -> {
            // While its monitor is held, the source keeps the WAL that the copy is about to hold.
            synchronized (source) {
                source.requireWhole();
                if (!source.state().holdsWal()) {
                    throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot copy a replication slot that doesn't reserve WAL");
                }
                SlotState state = new SlotState(request.plugin(), source.point(), 0, false, SlotState.Loss.NONE);
                slot.start(state);
                return state;
            }
        });
    }

    private long make(Request request, Function<Slot, SlotState> firstState) {
        check(request);
        Slot slot = slots.reserve(
                new Slot(
                        storage,
                        request.name(),
                        request.plugin(),
                        context.databaseOid(),
                        request.temporary() ? context.sessionId() : 0),
                context);
        try {
            SlotState state = firstState.apply(slot);
            slot.start(state);
            slots.release(slot);
            return state.point().confirmedLsn();
        } catch (RuntimeException e) {
            slots.remove(slot);
            throw e;
        }
    }

    private void check(Request request) {
        String name = request.name();
        if (!settings.text(Setting.WAL_LEVEL).equals("logical")) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "logical decoding requires \"wal_level\" >= \"logical\"");
        }
        if (name.length() > NameType.MAX_BYTES) {
            throw new DatabaseException(SqlState.NAME_TOO_LONG, "replication slot name \"" + name + "\" is too long");
        }
        if (name.isEmpty() || !Slots.hasValidCharacters(name)) {
            throw new DatabaseException(
                            SqlState.INVALID_NAME,
                            "replication slot name \"" + name
                                    + (name.isEmpty() ? "\" is too short" : "\" contains invalid character"))
                    .hint("Use only lower case letters, digits and underscores.");
        }
        Slots.refuseTemporaryFailover(request.temporary(), request.failover());
    }
}
