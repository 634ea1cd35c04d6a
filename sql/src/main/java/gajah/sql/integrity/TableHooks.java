package gajah.sql.integrity;

import gajah.sql.catalog.Relation;
import gajah.sql.context.Context;
import gajah.sql.table.RowChange;
import gajah.sql.table.TableWriter;
import gajah.sql.type.Values;

/** What one kind of write to one relation sets off. Rows are given with a slot for each column. */
public final class TableHooks {
    private TableHooks() {}

    /** False if the write sets off nothing. The answer holds as long as a plan over the relation does. */
    public static boolean areNeeded(Context context, Relation relation, RowChange.Kind kind) {
        return false;
    }

    /** Whether there are BEFORE or INSTEAD OF row triggers, so that the plan must call for them. */
    public static boolean hasRowTriggers(Relation relation, RowChange.Kind kind) {
        return false;
    }

    /** Queues checks and AFTER triggers for the rows that the writer changes. Call it once. */
    public void watch(TableWriter writer) {}

    /** When the operator opens: runs BEFORE STATEMENT triggers. */
    public void begin() {}

    /**
     * Runs BEFORE ROW triggers, which may change any column of the new row in place. False to skip the row.
     *
     * @param address of the old version, which the caller has locked; ignored for an insert
     * @param newSlots ignored for a delete
     */
    public boolean beforeRow(long address, Values row, int[] newSlots) {
        return true;
    }

    /** Runs a view's INSTEAD OF triggers, which may change the new row in place. False if the row does not count. */
    public boolean insteadOf(Values row, int[] oldSlots, int[] newSlots) {
        return true;
    }
}
