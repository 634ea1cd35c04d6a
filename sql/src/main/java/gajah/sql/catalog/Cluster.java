package gajah.sql.catalog;

import java.util.List;

/** The catalogs of all databases, and the shared one that lists the databases and roles. Immutable. */
public final class Cluster {
    private final PersistentMap<Integer, Catalog> catalogs;
    private final long lsn;

    private Cluster(PersistentMap<Integer, Catalog> catalogs, long lsn) {
        this.catalogs = catalogs;
        this.lsn = lsn;
    }

    static Cluster of(List<Catalog> catalogs, long lsn) {
        PersistentMap<Integer, Catalog> byOid = new PersistentMap<>();
        for (Catalog catalog : catalogs) {
            byOid = byOid.with(catalog.databaseOid(), catalog);
        }
        return new Cluster(byOid, lsn);
    }

    static Cluster initial() {
        Catalog shared = new Catalog(Catalog.SHARED)
                .with(new Role(Role.SUPERUSER_OID, Role.SUPERUSER_NAME, null))
                .with(new Database(Database.TEMPLATE1_OID, "template1", true, true, -1))
                .with(new Database(Database.TEMPLATE0_OID, "template0", true, false, -1))
                .with(new Database(Database.POSTGRES_OID, "postgres", false, true, -1));
        return of(
                List.of(
                        shared,
                        Catalog.initial(Database.TEMPLATE1_OID),
                        Catalog.initial(Database.TEMPLATE0_OID),
                        Catalog.initial(Database.POSTGRES_OID)),
                0);
    }

    /** The end of the last commit record whose differences are in here; 0 if there has been none. */
    public long lsn() {
        return lsn;
    }

    /** The databases and roles. */
    public Catalog shared() {
        return catalog(Catalog.SHARED);
    }

    /** A database that does not exist has an empty catalog. */
    public Catalog catalog(int databaseOid) {
        Catalog catalog = catalogs.get(databaseOid);
        return catalog == null ? new Catalog(databaseOid) : catalog;
    }

    public List<Catalog> catalogs() {
        return catalogs.values();
    }

    Cluster apply(List<Difference> differences, long newLsn) {
        Cluster result = new Cluster(catalogs, newLsn);
        for (Difference difference : differences) {
            result = result.apply(difference);
        }
        return result;
    }

    /** A new database starts with nothing: its objects follow as differences of its own. */
    Cluster apply(Difference difference) {
        int databaseOid = difference.databaseOid();
        PersistentMap<Integer, Catalog> changed =
                catalogs.with(databaseOid, catalog(databaseOid).apply(difference));
        if (databaseOid == Catalog.SHARED
                && difference instanceof Difference.Remove remove
                && shared().object(remove.oid()) instanceof Database) {
            changed = changed.with(remove.oid(), null);
        }
        return new Cluster(changed, lsn);
    }
}
