package gajah.sql.command.common;

import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.Auxiliary.OperatorClass;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The objects that exist for the sake of another, and so go with it and not alone. */
public final class Attachments {
    private Attachments() {}

    /** Whether the object goes with the other without being asked about. */
    static boolean isPartOf(CatalogObject object, int wholeOid) {
        return (object instanceof ExtendedStatistics statistics && statistics.tableOid() == wholeOid)
                || (object instanceof OperatorClass defined && defined.familyOid() == wholeOid);
    }

    /** Whether the object was made along with a range type. */
    static boolean isImplied(Catalog catalog, CatalogObject object) {
        return UserType.ownerOf(
                        object instanceof UserCast cast
                                        && catalog.routine(cast.routineOid()) instanceof UserRoutine routine
                                ? routine
                                : object)
                != 0;
    }

    static void requireNotImplied(Context context, int oid) {
        int owner = UserType.ownerOf(Objects.requireNonNull(context.catalog().object(oid)));
        if (owner != 0) {
            throw new DatabaseException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop " + ObjectDescriptions.describe(context, oid) + " because "
                            + ObjectDescriptions.describe(context, owner) + " requires it");
        }
    }

    /** For a DROP that names the object itself. */
    static void requireNotMember(Context context, int oid) {
        InstalledExtension owner = InstalledExtension.owning(context.catalog(), oid);
        if (owner != null) {
            throw new DatabaseException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop " + ObjectDescriptions.describe(context, oid) + " because extension "
                                    + owner.name() + " requires it")
                    .hint("You can drop extension " + owner.name() + " instead.");
        }
    }

    /** Those, of any table, whose conditions read the column. */
    public static List<Policy> policiesReading(Context context, int relationOid, int position) {
        StoredQuery.ColumnUse use = new StoredQuery.ColumnUse(relationOid, position);
        List<Policy> found = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(relationOid)) {
            if (dependent instanceof Policy policy
                    && policy.conditions().stream()
                            .anyMatch(each -> each.columns().contains(use))) {
                found.add(policy);
            }
        }
        return found;
    }

    public static List<ExtendedStatistics> statisticsOf(Context context, Table table) {
        return context.catalog().dependents(table.oid()).stream()
                .filter(dependent -> isPartOf(dependent, table.oid()))
                .map(ExtendedStatistics.class::cast)
                .toList();
    }

    /** The sequences that go with the table, locked. */
    public static List<Sequence> lockSequencesOf(Context context, Table table) {
        Names names = new Names(context);
        List<Sequence> owned = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(table.oid())) {
            if (dependent instanceof Sequence
                    && names.lock(dependent.oid(), LockMode.ACCESS_EXCLUSIVE)
                    && context.catalog().object(dependent.oid()) instanceof Sequence sequence
                    && sequence.ownerTableOid() == table.oid()) {
                owned.add(sequence);
            }
        }
        return owned;
    }
}
