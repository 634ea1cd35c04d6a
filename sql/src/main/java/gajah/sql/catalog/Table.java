package gajah.sql.catalog;

import java.util.List;

/**
 * A table with its indexes. Any change makes a new object, so a plan is current while it holds the same one.
 *
 * @param largeValueFileId the heap for out-of-line values; 0 if no column can have one
 * @param identityIndexOid for {@link ReplicaIdentity#INDEX}
 */
public record Table(
        int oid,
        int schemaOid,
        String name,
        long fileId,
        long largeValueFileId,
        boolean logged,
        List<Column> columns,
        List<Index> indexes,
        List<Check> checks,
        ReplicaIdentity replicaIdentity,
        int identityIndexOid) {
    /** The condition is SQL with qualified names. */
    public record Check(String name, String sql) {}

    public enum ReplicaIdentity {
        DEFAULT,
        NOTHING,
        FULL,
        INDEX
    }
}
