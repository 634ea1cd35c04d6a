package gajah.decoding.reorder;

import gajah.decoding.output.SourceTransaction;
import gajah.sql.table.LargeValueAssembler;
import org.jspecify.annotations.Nullable;

/** A transaction whose end the decoder has not reached. The object is reused for a later one. */
final class OpenTransaction extends SizeHeap.Entry {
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
