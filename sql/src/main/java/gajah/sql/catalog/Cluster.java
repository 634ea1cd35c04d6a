package gajah.sql.catalog;

import java.util.List;

/** The catalogs of all databases, and the shared one that lists the databases and roles. Immutable. */
public final class Cluster {
    private static final Cluster INITIAL = makeInitial();

    private final PersistentMap<Integer, Catalog> catalogs;
    private final long lsn;

    private Cluster(PersistentMap<Integer, Catalog> catalogs, long lsn) {
        this.catalogs = catalogs;
        this.lsn = lsn;
    }

    public static Cluster of(List<Catalog> catalogs, long lsn) {
        PersistentMap<Integer, Catalog> byOid = new PersistentMap<>();
        for (Catalog catalog : catalogs) {
            byOid = byOid.with(catalog.databaseOid(), catalog);
        }
        return new Cluster(byOid, lsn).linked();
    }

    public static Cluster initial() {
        return INITIAL;
    }

    private static Cluster makeInitial() {
        Catalog shared = new Catalog(Catalog.SHARED)
                .with(Role.firstSuperuser())
                .with(InitialPrivileges.ofTemplate(Database.TEMPLATE1_OID))
                .with(InitialPrivileges.ofTemplate(Database.TEMPLATE0_OID))
                .with(new Database(Database.TEMPLATE1_OID, "template1", true, true, -1))
                .with(new Database(Database.TEMPLATE0_OID, "template0", true, false, -1))
                .with(new Database(Database.POSTGRES_OID, "postgres", false, true, -1));
        for (PredefinedRole predefined : PredefinedRole.values()) {
            shared = shared.with(predefined.role());
        }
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
        return catalog == null ? new Catalog(databaseOid).under(shared()) : catalog;
    }

    public List<Catalog> catalogs() {
        return catalogs.values();
    }

    public Cluster apply(List<Difference> differences, long newLsn) {
        Cluster result = new Cluster(catalogs, newLsn);
        for (Difference difference : differences) {
            result = result.apply(difference);
        }
        return result;
    }

    /** A new database starts with nothing: its objects follow as differences of its own. */
    public Cluster apply(Difference difference) {
        int databaseOid = difference.databaseOid();
        PersistentMap<Integer, Catalog> changed =
                catalogs.with(databaseOid, catalog(databaseOid).apply(difference));
        if (databaseOid == Catalog.SHARED
                && difference instanceof Difference.Remove remove
                && shared().object(remove.oid()) instanceof Database) {
            changed = changed.with(remove.oid(), null);
        }
        Cluster result = new Cluster(changed, lsn);
        return databaseOid == Catalog.SHARED ? result.linked() : result;
    }

    /** Each database's catalog gets the shared one, so that whoever has it knows the roles too. */
    private Cluster linked() {
        PersistentMap<Integer, Catalog> changed = catalogs;
        for (Catalog catalog : catalogs.values()) {
            if (catalog.databaseOid() != Catalog.SHARED) {
                changed = changed.with(catalog.databaseOid(), catalog.under(shared()));
            }
        }
        return new Cluster(changed, lsn);
    }
}
