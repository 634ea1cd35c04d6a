package gajah.sql.catalog;

import java.util.List;

/**
 * A foreign key of the table {@code tableOid}. Columns are positions, from 0.
 *
 * @param indexOid the referenced table's unique index
 * @param onDeleteColumns what ON DELETE SET NULL or SET DEFAULT sets; empty for all of the key
 * @param checkFiring what ENABLE or DISABLE TRIGGER ALL last said of the referencing table
 * @param actionFiring the same of the referenced table
 */
public record ForeignKey(
        int oid,
        String name,
        int tableOid,
        List<Integer> columns,
        int referencedTableOid,
        List<Integer> referencedColumns,
        int indexOid,
        boolean matchFull,
        Action onUpdate,
        Action onDelete,
        List<Integer> onDeleteColumns,
        Deferral deferral,
        boolean validated,
        boolean enforced,
        Trigger.Firing checkFiring,
        Trigger.Firing actionFiring) {
    public enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT
    }

    public ForeignKey withName(String newName) {
        return with(newName, deferral, validated, enforced, checkFiring, actionFiring);
    }

    public ForeignKey withState(Deferral newDeferral, boolean isValidated, boolean isEnforced) {
        return with(name, newDeferral, isValidated, isEnforced, checkFiring, actionFiring);
    }

    public ForeignKey withFiring(Trigger.Firing checks, Trigger.Firing actions) {
        return with(name, deferral, validated, enforced, checks, actions);
    }

    private ForeignKey with(
            String newName,
            Deferral newDeferral,
            boolean isValidated,
            boolean isEnforced,
            Trigger.Firing checks,
            Trigger.Firing actions) {
        return new ForeignKey(
                oid,
                newName,
                tableOid,
                columns,
                referencedTableOid,
                referencedColumns,
                indexOid,
                matchFull,
                onUpdate,
                onDelete,
                onDeleteColumns,
                newDeferral,
                isValidated,
                isEnforced,
                checks,
                actions);
    }
}
