package gajah.sql.analyze;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.View;
import gajah.sql.query.ResultColumn;
import gajah.sql.routine.Routine;
import gajah.sql.type.AclItem;
import gajah.sql.type.Privilege;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
            Rights rights = rightsThrough(viewOid, session);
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

    /** The policies that a plan has built in for a table with row security; null if none bound the role. */
    private record Secured(
            Table table, int viewOid, @Nullable List<Policy> policies) {}

    private final List<Secured> secured = new ArrayList<>(0);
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

    /** Those of a table with row security that apply to the role; null if it is exempt. */
    @Nullable
    List<Policy> policies(Rights session, Table table, int throughView) {
        secured.add(new Secured(table, throughView, applying(session, table, throughView)));
        return secured.getLast().policies();
    }

    boolean hasSamePolicies(SessionAccess access) {
        for (Secured each : secured) {
            if (!Objects.equals(each.policies(), applying(access.rights(), each.table(), each.viewOid()))) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable List<Policy> applying(Rights session, Table table, int throughView) {
        Rights rights = rightsThrough(throughView, session);
        if (!rights.isBoundByPolicies(table.oid())) {
            return null;
        }
        List<Policy> policies = Policy.of(rights.catalog(), table.oid());
        policies.removeIf(
                policy -> policy.roleOids().stream().noneMatch(oid -> oid == AclItem.PUBLIC || rights.inherits(oid)));
        return policies;
    }

    private static Rights rightsThrough(int viewOid, Rights session) {
        return viewOid == DIRECT
                ? session
                : session.catalog().rights(session.catalog().ownerOid(viewOid));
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
        for (Secured each : secured) {
            if (each.policies() != null) {
                access.requireRowSecurityOn(each.table());
            }
        }
        for (Use use : uses) {
            use.check(rights);
        }
        checkCalls(access);
    }

    void checkCalls(SessionAccess access) {
        for (Routine routine : routines) {
            access.require(Securable.ofRoutine(access.rights().catalog(), routine), Privilege.EXECUTE);
        }
    }
}
