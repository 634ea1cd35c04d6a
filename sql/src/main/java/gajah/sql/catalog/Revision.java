package gajah.sql.catalog;

import gajah.sql.type.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next catalog: puts an object in or takes it out, and brings up to date the others that hold parts of it.
 */
final class Revision {
    private Catalog catalog;

    Revision(Catalog catalog) {
        this.catalog = catalog;
    }

    Catalog apply(Difference difference) {
        if (difference instanceof Difference.Put put) {
            return put(put.object());
        }
        if (difference instanceof Difference.Remove remove) {
            return remove(remove.oid());
        }
        if (difference instanceof Difference.AdvanceOrigin to
                && catalog.object(to.oid()) instanceof ReplicationOrigin origin) {
            return put(origin.advancedTo(to.remoteLsn(), to.localLsn()));
        }
        if (difference instanceof Difference.AddIndex add && catalog.object(add.tableOid()) instanceof Table table) {
            return put(table.withIndex(add.index()));
        }
        return catalog;
    }

    Catalog put(CatalogObject object) {
        replace(object.oid(), Links.link(object, catalog));
        return catalog;
    }

    /** The object's {@link Protection}, which has the negated OID, goes with it. */
    private Catalog remove(int oid) {
        catalog = catalog.replace(-oid, null);
        replace(oid, null);
        return catalog;
    }

    /** Also brings up to date what holds the object's type, its parents, and the tables that it refers to. */
    private void replace(int oid, @Nullable CatalogObject after) {
        CatalogObject before = catalog.object(oid);
        catalog = catalog.replace(oid, after);

        if (before instanceof Table || after instanceof Table) {
            relinkTargets(before instanceof Table old ? old : null, after instanceof Table made ? made : null);
        }
        Type type = Catalog.typeOf(after);
        if (type != null && type != Catalog.typeOf(before)) {
            for (CatalogObject dependent : catalog.dependents(type.oid())) {
                relink(dependent.oid());
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void relinkTargets(@Nullable Table before, @Nullable Table after) {
        if (before != null && after != null && refersAlike(before, after)) {
            return;
        }
        Set<Integer> targets = new HashSet<>();
        for (Table table : Arrays.asList(before, after)) {
            if (table != null) {
                for (ForeignKey key : table.foreignKeys()) {
                    targets.add(key.referencedTableOid());
                }
                targets.addAll(table.lineage().parentOids());
                targets.remove(table.oid());
            }
        }
        for (int oid : targets) {
            Table target = catalog.table(oid);
            Table linked = target == null ? null : Links.withReferrer(target, before, after);
            if (linked != target) {
                catalog = catalog.replace(oid, linked);
            }
        }
    }

    private static boolean refersAlike(Table before, Table after) {
        return before.foreignKeys().equals(after.foreignKeys())
                && before.lineage().parentOids().equals(after.lineage().parentOids())
                && before.partitioning().detaching() == after.partitioning().detaching();
    }

    @SuppressWarnings("ReferenceEquality")
    private void relink(int oid) {
        CatalogObject object = catalog.object(oid);
        CatalogObject linked = object == null ? null : Links.link(object, catalog);
        if (linked != object) {
            replace(oid, linked);
        }
    }
}
