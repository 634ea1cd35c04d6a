package gajah.sql.command;

import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.integrity.PendingEvents;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** SET CONSTRAINTS. */
final class SetConstraints {
    private record Constraint(int oid, Deferral deferral) {}

    private SetConstraints() {}

    static void run(Context context, SessionCommand.SetConstraints command) {
        if (!context.inTransactionBlock()) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                            SqlState.NO_ACTIVE_SQL_TRANSACTION,
                            "SET CONSTRAINTS can only be used in transaction blocks"));
        }
        List<Integer> oids = new ArrayList<>();
        for (QualifiedName name : command.names()) {
            for (Constraint constraint : find(context, name)) {
                if (command.deferred() && !constraint.deferral().isDeferrable()) {
                    throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "constraint " + Errors.quote(name.name()) + " is not deferrable");
                }
                oids.add(constraint.oid());
            }
        }
        PendingEvents.of(context).setDeferred(command.names().isEmpty() ? null : oids, command.deferred());
    }

    /** A name stands for all constraints that have it in the first schema where any does. */
    private static List<Constraint> find(Context context, QualifiedName name) {
        Names names = new Names(context);

        for (int schemaOid : names.schemasFor(name)) {
            List<Constraint> found = new ArrayList<>();
            for (int holderOid : context.catalog().constraintHolders(schemaOid, name.name())) {
                if (context.catalog().table(holderOid) instanceof Table table
                        && Constraints.of(table).get(name.name()) instanceof Integer oid) {
                    addWithCopies(context, table, oid, found);
                }
            }
            if (!found.isEmpty()) {
                return found;
            }
        }
        throw names.missing(name, SqlState.UNDEFINED_OBJECT, "constraint", name.name());
    }

    private static void addWithCopies(Context context, Table table, int oid, List<Constraint> found) {
        found.add(new Constraint(oid, deferral(table, oid)));
        // A key's copy is known by its index, whose OID comes before the constraint's.
        int offset = table.index(oid - 1) == null ? 0 : 1;
        for (Table partition : context.catalog().partitions(table)) {
            int copyOid = partition.partitioning().copyOf(oid - offset);
            if (copyOid != 0) {
                addWithCopies(context, partition, copyOid + offset, found);
            }
        }
    }

    private static Deferral deferral(Table table, int oid) {
        for (ForeignKey key : table.foreignKeys()) {
            if (key.oid() == oid) {
                return key.deferral();
            }
        }
        for (Index index : table.indexes()) {
            if (index.constraintOid() == oid) {
                return index.deferral();
            }
        }
        for (Trigger trigger : table.triggers()) {
            if (trigger.oid() == oid) {
                return trigger.deferral();
            }
        }
        return Deferral.NOT_DEFERRABLE;
    }
}
