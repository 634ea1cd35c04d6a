package gajah.sql.analyze;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.View;
import gajah.sql.query.ResultColumn;
import gajah.sql.routine.Routine;
import gajah.sql.type.Privilege;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The privileges that a statement needs. They are gathered with no regard to who analyzes it, so that a plan can be
 * checked for any role, and again whenever the catalog changes. Immutable once the analysis has ended.
 */
final class Demands {
    /** Stands for the OID of a view when the session's own role must have the privilege. */
    static final int DIRECT = 0;

    /** What is done to one relation, directly or with the rights of a view's owner. */
    static final class Use {
        /** A catalog object, or the routine of a system relation. */
        private final Object relation;

        private final int oid;
        private final int viewOid;

        /** Each column is known by its number. Where there is none, any one will do. */
        private final Map<Privilege, Set<Integer>> columns = new EnumMap<>(Privilege.class);

        /** Set under a view that is changed: the view's query reads this only if the statement reads the view. */
        private @Nullable Use readWith;

        private int scans;

        private Use(Object relation, int oid, int viewOid) {
            this.relation = relation;
            this.oid = oid;
            this.viewOid = viewOid;
        }

        /** The column is numbered from 1, or is 0 for any. */
        void add(Privilege privilege, int column) {
            Set<Integer> numbers = columns.get(privilege);
            if (numbers == null) {
                numbers = new HashSet<>();
                columns.put(privilege, numbers);
            }
            if (column != 0) {
                numbers.add(column);
            }
        }

        /** An invoker's view shares this with the statement itself, whose own reads always count. */
        void readOnlyWith(Use view) {
            readWith = viewOid == DIRECT ? null : view;
        }

        /** Whether the statement sees any of the relation's values. */
        boolean reads() {
            return columns.containsKey(Privilege.SELECT) && (readWith == null || scans > 1 || readWith.reads());
        }

        private void check(Rights session) {
            Catalog catalog = session.catalog();
            Rights rights = viewOid == DIRECT ? session : catalog.rights(catalog.ownerOid(viewOid));
            Securable table = relation instanceof Routine view
                    ? Securable.ofRoutine(catalog, view)
                    : Securable.of(catalog, (CatalogObject) relation);
            columns.forEach((privilege, numbers) -> {
                if ((privilege != Privilege.SELECT || reads())
                        && !(rights.hasOnAnyColumn(table, privilege)
                                && numbers.stream().allMatch(number -> rights.hasOnColumn(table, number, privilege)))) {
                    throw table.denied();
                }
            });
        }
    }

    private final List<Use> uses = new ArrayList<>(2);
    private final List<Routine> routines = new ArrayList<>(0);
    private final List<Integer> schemaOids = new ArrayList<>(0);
    private boolean usesOwners;

    /** The view whose owner's rights count for the text being analyzed. */
    int viewOid = DIRECT;

    /** For an item of FROM, which is refused later if it is an index. */
    void scan(Object relation, boolean locksRows) {
        Use use = use(relation);
        use.scans++;
        use.add(Privilege.SELECT, 0);
        if (locksRows) {
            use.add(Privilege.UPDATE, 0);
        }
    }

    Use use(Object relation) {
        return use(relation, viewOid);
    }

    Use use(Object relation, int throughView) {
        int oid = relation instanceof Routine view ? view.oid() : ((Relation) relation).oid();
        Use use = find(oid, throughView);
        if (use == null) {
            use = new Use(relation, oid, throughView);
            uses.add(use);
            usesOwners |= throughView != DIRECT;
        }
        return use;
    }

    /** Whose rights count for what the view reads. */
    static int readerOf(View view) {
        return view.isSecurityInvoker() ? DIRECT : view.oid();
    }

    private @Nullable Use find(int oid, int throughView) {
        for (int i = uses.size() - 1; i >= 0; i--) {
            if (uses.get(i).oid == oid && uses.get(i).viewOid == throughView) {
                return uses.get(i);
            }
        }
        return null;
    }

    /** The column tells which relation's it is, if any. */
    void read(ResultColumn column) {
        Use use = column.tableOid() == 0 ? null : find(column.tableOid(), viewOid);
        if (use != null) {
            use.add(Privilege.SELECT, column.columnNumber());
        }
    }

    /** Whoever runs the statement must have the right, also inside a view. */
    void call(Routine routine) {
        if (routines.isEmpty() || routines.getLast() != routine) {
            routines.add(routine);
        }
    }

    void lookIn(int schemaOid) {
        if (!schemaOids.contains(schemaOid)) {
            schemaOids.add(schemaOid);
        }
    }

    void checkSchemas(SessionAccess access) {
        for (int oid : schemaOids) {
            if (access.rights().catalog().object(oid) instanceof Schema schema) {
                access.requireUsage(schema);
            }
        }
    }

    void check(SessionAccess access) {
        Rights rights = access.rights();
        if (rights.isSuperuser() && !usesOwners) {
            return;
        }
        checkSchemas(access);
        for (Use use : uses) {
            use.check(rights);
        }
        for (Routine routine : routines) {
            access.require(Securable.ofRoutine(rights.catalog(), routine), Privilege.EXECUTE);
        }
    }
}
