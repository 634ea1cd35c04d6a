package gajah.sql.catalog;

import java.util.List;

/** One change of one catalog. Applying it twice in a row is the same as applying it once. */
public sealed interface Difference {
    /** The database whose catalog changes; {@link Catalog#SHARED} for databases and roles. */
    int databaseOid();

    /** Creates the object, or replaces the one with its OID. */
    public record Put(int databaseOid, CatalogObject object) implements Difference {}

    public record Remove(int databaseOid, int oid) implements Difference {}

    /** Apart from {@link Put}, because several transactions may index one table at once. */
    record AddIndex(int databaseOid, int tableOid, Index index) implements Difference {}

    /** Tells logical decoding of a TRUNCATE. Changes nothing itself: the tables' new files were put just before. */
    record Truncate(int databaseOid, List<Integer> tableOids, boolean cascade, boolean restartIdentity)
            implements Difference {}

    /** Moves a {@link ReplicationOrigin} forward, never back: prepared transactions may commit in any order. */
    record AdvanceOrigin(int oid, long remoteLsn, long localLsn) implements Difference {
        @Override
        public int databaseOid() {
            return Catalog.SHARED;
        }
    }
}
