package gajah.decoding.reorder;

import gajah.sql.catalog.Catalog;

/**
 * All that is needed to go on decoding.
 *
 * @param restartLsn no transaction that commits after {@code confirmedLsn} has a change before this
 * @param confirmedLsn the commits that end at or before this are not sent again
 * @param catalogLsn the catalog has the commits that end at or before this, and no others
 */
public record ResumePoint(long restartLsn, long confirmedLsn, Catalog catalog, long catalogLsn) {
    /** This point, but also leaving out the commits up to the position. */
    public ResumePoint confirming(long lsn) {
        return lsn <= confirmedLsn ? this : new ResumePoint(restartLsn, lsn, catalog, catalogLsn);
    }
}
