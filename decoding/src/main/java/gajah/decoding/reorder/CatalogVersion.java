package gajah.decoding.reorder;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.format.CatalogFormat;
import org.jspecify.annotations.Nullable;

/** The committed catalog from one WAL position on. Only open transactions keep older versions alive. */
final class CatalogVersion {
    final Catalog catalog;

    /** The end of the commit that made it. */
    final long lsn;

    /** That commit's differences. */
    final byte[] differences;

    @Nullable
    CatalogVersion next;

    CatalogVersion(Catalog catalog, long lsn, byte[] differences) {
        this.catalog = catalog;
        this.lsn = lsn;
        this.differences = differences;
    }

    CatalogVersion append(byte[] committed, long commitEndLsn) {
        CatalogVersion later =
                new CatalogVersion(catalog.apply(CatalogFormat.differences(committed)), commitEndLsn, committed);
        next = later;
        return later;
    }
}
