package gajah.decoding.reorder;

import gajah.decoding.output.SourceTransaction;
import gajah.decoding.wal.Origin;
import gajah.sql.table.LargeValueAssembler;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A transaction whose end the decoder has not reached. The object is reused for a later one. */
final class OpenTransaction extends SizeHeap.Entry {
    enum Phase {
        UNPREPARED,
        /** Prepared before the slot became a two-phase one, so it is sent with its commit. */
        PREPARE_OWED,
        PREPARE_SENT
    }

    final SourceTransaction source = new SourceTransaction();
    final ResidentRecords resident = new ResidentRecords();
    final LargeValueAssembler largeValues = new LargeValueAssembler();
    final TransactionCatalog catalog;

    /** The committed catalog at its first record. */
    CatalogVersion firstVersion;

    @Nullable
    EvictedRanges evicted;

    /** The accounted size of what is evicted. */
    long evictedBytes;

    boolean aborted;
    boolean hasDifferences;
    boolean hasSpilled;
    boolean hasRolledBack;

    Phase phase = Phase.UNPREPARED;
    long prepareLsn;

    /** Where its origin became one that the plugin does not want, where that ended, and so on in turn. */
    private long[] originSwitches = NO_SWITCHES;

    private static final long[] NO_SWITCHES = {};

    /** The end of the last record streamed, or 0; and the highest subtransaction id streamed. */
    long streamedLsn;

    long streamedLevelXid;

    OpenTransaction(CatalogVersion version) {
        firstVersion = version;
        catalog = new TransactionCatalog(version);
    }

    void start(long xid, long firstLsn, CatalogVersion version) {
        source.xid = xid;
        source.firstLsn = firstLsn;
        source.announced = false;
        // Storing a reference costs a GC barrier, and few transactions change these.
        if (source.origin != Origin.LOCAL || originSwitches != NO_SWITCHES || phase != Phase.UNPREPARED) {
            source.origin = Origin.LOCAL;
            source.gid = "";
            originSwitches = NO_SWITCHES;
            phase = Phase.UNPREPARED;
        }
        firstVersion = version;
        catalog.reset(version);
        largeValues.clear();
        aborted = false;
        hasDifferences = false;
        hasSpilled = false;
        hasRolledBack = false;
        streamedLsn = 0;
        streamedLevelXid = 0;
    }

    void setOrigin(Origin origin, long lsn, boolean wanted) {
        source.origin = origin;
        if (wanted == isUnwanted()) {
            originSwitches = Arrays.copyOf(originSwitches, originSwitches.length + 1);
            originSwitches[originSwitches.length - 1] = lsn;
        }
    }

    /** Whether the plugin does not want its origin, as far as it has been read. */
    boolean isUnwanted() {
        return (originSwitches.length & 1) != 0;
    }

    boolean hasSwitchedOrigin() {
        return originSwitches.length > 0;
    }

    boolean wasUnwantedAt(long lsn) {
        return hasSwitchedOrigin() && (~Arrays.binarySearch(originSwitches, lsn) & 1) != 0;
    }

    boolean isStreamed() {
        return streamedLsn != 0;
    }

    /** Once part is in the WAL only, the rest may as well be; but a copied tail is cheaper to cut. */
    boolean needsNoCopies() {
        return evicted != null && !hasRolledBack && resident.end() == 0;
    }

    boolean hasRecords() {
        return evicted != null || resident.end() > 0;
    }
}
