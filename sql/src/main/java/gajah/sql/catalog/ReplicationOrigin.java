package gajah.sql.catalog;

/**
 * A source that changes are replayed from, and how far. It is in the shared catalog, so that its progress commits
 * together with the replayed rows.
 *
 * @param id the small number that clients know it by
 */
public record ReplicationOrigin(int oid, String name, int id, long remoteLsn, long localLsn) implements CatalogObject {
    public ReplicationOrigin at(long remote, long local) {
        return new ReplicationOrigin(oid, name, id, remote, local);
    }

    ReplicationOrigin advancedTo(long remote, long local) {
        return at(Long.compareUnsigned(remote, remoteLsn) > 0 ? remote : remoteLsn, Math.max(local, localLsn));
    }
}
