package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;

/**
 * A table's place in inheritance. A column or constraint is inherited if a parent has one of its name. It is borrowed
 * if the table did not also declare it, and then it goes when no parent has it any more.
 *
 * @param borrowedColumns positions
 * @param borrowedConstraints the OIDs of checks and NOT NULL constraints
 * @param unsharedNotNulls the OIDs of NOT NULL constraints marked NO INHERIT
 */
public record Lineage(
        List<Integer> parentOids,
        List<Integer> borrowedColumns,
        List<Integer> borrowedConstraints,
        List<Integer> unsharedNotNulls) {
    public static final Lineage NONE = new Lineage(List.of(), List.of(), List.of(), List.of());

    public Lineage withParent(int oid, boolean present) {
        return new Lineage(with(parentOids, oid, present), borrowedColumns, borrowedConstraints, unsharedNotNulls);
    }

    public Lineage withBorrowedColumn(int position, boolean borrowed) {
        return new Lineage(
                parentOids, with(borrowedColumns, position, borrowed), borrowedConstraints, unsharedNotNulls);
    }

    public Lineage withBorrowedConstraint(int oid, boolean borrowed) {
        return new Lineage(parentOids, borrowedColumns, with(borrowedConstraints, oid, borrowed), unsharedNotNulls);
    }

    public Lineage withUnsharedNotNull(int oid, boolean unshared) {
        return new Lineage(parentOids, borrowedColumns, borrowedConstraints, with(unsharedNotNulls, oid, unshared));
    }

    private static List<Integer> with(List<Integer> values, Integer value, boolean present) {
        List<Integer> changed = new ArrayList<>(values);
        changed.removeIf(value::equals);
        if (present) {
            changed.add(value);
        }
        return List.copyOf(changed);
    }
}
