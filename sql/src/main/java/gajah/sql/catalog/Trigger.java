package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A trigger of a table or view.
 *
 * @param updateColumns the positions in UPDATE OF; empty for any column
 * @param oldTable the name of a transition table
 * @param fromTableOid a constraint trigger's FROM, or 0
 */
public record Trigger(
        int oid,
        String name,
        Timing timing,
        Set<Event> events,
        boolean forEachRow,
        List<Integer> updateColumns,
        @Nullable StoredExpression when,
        int routineOid,
        List<String> arguments,
        @Nullable String oldTable,
        @Nullable String newTable,
        Firing firing,
        boolean constraint,
        Deferral deferral,
        int fromTableOid) {
    public enum Timing {
        BEFORE,
        AFTER,
        INSTEAD_OF
    }

    public enum Event {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE
    }

    /** Under which session_replication_role it fires. */
    public enum Firing {
        ORIGIN,
        REPLICA,
        ALWAYS,
        DISABLED
    }

    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(List.of(routineOid));
        if (when != null) {
            references.addAll(when.references());
        }
        if (fromTableOid != 0) {
            references.add(fromTableOid);
        }
        return references;
    }

    public boolean usesColumn(int position) {
        return updateColumns.contains(position)
                || (when != null && when.columns().contains(position));
    }

    public Trigger withName(String newName) {
        return with(newName, when, firing);
    }

    public Trigger withWhen(StoredExpression condition) {
        return with(name, condition, firing);
    }

    public Trigger withFiring(Firing newFiring) {
        return with(name, when, newFiring);
    }

    private Trigger with(String newName, @Nullable StoredExpression condition, Firing newFiring) {
        return new Trigger(
                oid,
                newName,
                timing,
                events,
                forEachRow,
                updateColumns,
                condition,
                routineOid,
                arguments,
                oldTable,
                newTable,
                newFiring,
                constraint,
                deferral,
                fromTableOid);
    }
}
