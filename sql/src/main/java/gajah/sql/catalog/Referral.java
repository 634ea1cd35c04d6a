package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A partition's share of a foreign key that points to a table above it. It is a constraint of the referencing table,
 * but is kept with the partition, so that a new partition changes no other table.
 *
 * @param keyOid the key as it was declared, on the table {@code tableOid}
 * @param parentOid that key, or the referral of the partition's parent
 * @param indexOid the partition's copy of the referenced index
 */
public record Referral(
        int oid, String name, int keyOid, int tableOid, int parentOid, int indexOid, Trigger.Firing firing) {
    public Referral withFiring(Trigger.Firing newFiring) {
        return new Referral(oid, name, keyOid, tableOid, parentOid, indexOid, newFiring);
    }

    /** Null once the key is dropped. */
    public @Nullable ForeignKey declared(Catalog catalog) {
        Table referencing = catalog.table(tableOid);
        return referencing == null ? null : referencing.foreignKey(keyOid);
    }

    /** The key as if it pointed to the partition. It keeps its OID. */
    public @Nullable ForeignKey keyInto(Table partition, Catalog catalog) {
        ForeignKey key = declared(catalog);
        Table whole = key == null ? null : catalog.table(key.referencedTableOid());
        if (key == null || whole == null) {
            return null;
        }
        return key.with(draft -> {
            draft.name = name;
            draft.referencedTableOid = partition.oid();
            draft.referencedColumns = partition.positionsOf(whole, key.referencedColumns());
            draft.indexOid = indexOid;
            draft.actionFiring = firing;
        });
    }
}
