package gajah.sql.catalog;

import java.util.List;
import java.util.function.Consumer;

/**
 * A foreign key of the table {@code tableOid}. Columns are positions, from 0.
 *
 * @param indexOid the referenced table's unique index
 * @param period whether the last column is a range, which the referenced rows must cover together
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
        boolean period,
        boolean matchFull,
        Action onUpdate,
        Action onDelete,
        List<Integer> onDeleteColumns,
        Deferral deferral,
        boolean validated,
        boolean enforced,
        Trigger.Firing checkFiring,
        Trigger.Firing actionFiring) {
    /** It takes its own OID, and after that those of the four triggers that {@code pg_trigger} lists for it. */
    public static final int OIDS = 5;

    public enum Action {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT
    }

    /** This key of one table, with the columns that a partition of it has. */
    public ForeignKey movedTo(Table partition, Table table) {
        return with(draft -> {
            draft.tableOid = partition.oid();
            draft.columns = partition.positionsOf(table, columns);
            draft.onDeleteColumns = partition.positionsOf(table, onDeleteColumns);
        });
    }

    public ForeignKey withName(String newName) {
        return with(draft -> draft.name = newName);
    }

    public ForeignKey withState(Deferral newDeferral, boolean isValidated, boolean isEnforced) {
        return with(draft -> {
            draft.deferral = newDeferral;
            draft.validated = isValidated;
            draft.enforced = isEnforced;
        });
    }

    public ForeignKey withFiring(Trigger.Firing checks, Trigger.Firing actions) {
        return with(draft -> {
            draft.checkFiring = checks;
            draft.actionFiring = actions;
        });
    }

    /** A copy with the changes. */
    public ForeignKey with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return draft.build();
    }

    /** The components of a copy, while they change. */
    public static final class Draft {
        public int oid;
        public String name;
        public int tableOid;
        public List<Integer> columns;
        public int referencedTableOid;
        public List<Integer> referencedColumns;
        public int indexOid;
        public boolean period;
        public boolean matchFull;
        public Action onUpdate;
        public Action onDelete;
        public List<Integer> onDeleteColumns;
        public Deferral deferral;
        public boolean validated;
        public boolean enforced;
        public Trigger.Firing checkFiring;
        public Trigger.Firing actionFiring;

        private Draft(ForeignKey original) {
            oid = original.oid;
            name = original.name;
            tableOid = original.tableOid;
            columns = original.columns;
            referencedTableOid = original.referencedTableOid;
            referencedColumns = original.referencedColumns;
            indexOid = original.indexOid;
            period = original.period;
            matchFull = original.matchFull;
            onUpdate = original.onUpdate;
            onDelete = original.onDelete;
            onDeleteColumns = original.onDeleteColumns;
            deferral = original.deferral;
            validated = original.validated;
            enforced = original.enforced;
            checkFiring = original.checkFiring;
            actionFiring = original.actionFiring;
        }

        private ForeignKey build() {
            return new ForeignKey(
                    oid,
                    name,
                    tableOid,
                    columns,
                    referencedTableOid,
                    referencedColumns,
                    indexOid,
                    period,
                    matchFull,
                    onUpdate,
                    onDelete,
                    onDeleteColumns,
                    deferral,
                    validated,
                    enforced,
                    checkFiring,
                    actionFiring);
        }
    }
}
