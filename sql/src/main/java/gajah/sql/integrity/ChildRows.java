package gajah.sql.integrity;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.table.RowChange;
import java.util.function.Predicate;

/** Passes the rows of a child table, in its ancestor's shape, to the transition tables of a write to the ancestor. */
final class ChildRows {
    private final Changes changes;
    private final Table ancestor;

    /** For each of the ancestor's columns, its position in the child; -1 for a dropped one. */
    private final int[] positions;

    ChildRows(Changes changes, Table ancestor, Table child) {
        this.changes = changes;
        this.ancestor = ancestor;
        positions = positions(ancestor, child);
    }

    static int[] positions(Table ancestor, Table child) {
        int[] positions = new int[ancestor.columns().size()];
        for (int n = 0; n < positions.length; n++) {
            Column column = ancestor.columns().get(n);
            positions[n] = column.dropped() ? -1 : child.columnPosition(column.name());
        }
        return positions;
    }

    static boolean anyAncestor(Catalog catalog, Table child, Predicate<Table> test) {
        for (int oid : child.lineage().parentOids()) {
            Table parent = catalog.table(oid);
            if (parent != null && (test.test(parent) || anyAncestor(catalog, parent, test))) {
                return true;
            }
        }
        return false;
    }

    void keep(RowChange change) {
        changes.keep(change, (row, out) -> row.appendImage(ancestor, positions, out));
    }
}
