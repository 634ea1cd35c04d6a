package gajah.sql.system.standard;

import static gajah.sql.system.standard.StandardViews.yesOrNo;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.UserType;
import gajah.sql.command.access.Securables;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.system.RelationEntry;
import gajah.sql.system.RoleViews;
import gajah.sql.system.RoutineViews;
import gajah.sql.type.AclItem;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Privilege;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The views of information_schema about roles and privileges, and which objects the others show to the current role.
 * A view named role_... leaves out what is granted to everyone by others.
 */
public final class StandardPrivilegeViews {
    private static final String GRANT = "(grantor name, grantee name, ";
    private static final String TYPE = " privilege_type varchar, is_grantable varchar";
    private static final String TABLE = GRANT + "table_catalog name, table_schema name, table_name name,";
    private static final String TABLES = TABLE + TYPE + ", with_hierarchy varchar)";
    private static final String COLUMNS = TABLE + " column_name name," + TYPE + ")";
    private static final String ROUTINES = GRANT + "specific_catalog name, specific_schema name, specific_name name,"
            + " routine_catalog name, routine_schema name, routine_name name," + TYPE + ")";
    private static final String TYPES = GRANT + "udt_catalog name, udt_schema name, udt_name name," + TYPE + ")";
    private static final String USAGES =
            GRANT + "object_catalog name, object_schema name, object_name name, object_type varchar," + TYPE + ")";
    private static final String ROLES = "(grantee name, role_name name, is_grantable varchar)";

    private final Context context;
    private final Catalog catalog;
    private final Rights rights;
    private final boolean showsPublic;
    private final Rows rows = new Rows();

    private StandardPrivilegeViews(Context context, boolean showsPublic) {
        this.context = context;
        this.showsPublic = showsPublic;
        rights = context.access().rights();
        catalog = rights.catalog();
    }

    private static RowSource rows(Context context, boolean showsPublic, Consumer<StandardPrivilegeViews> filler) {
        return context.sessionCatalog().pinned(() -> {
            StandardPrivilegeViews view = new StandardPrivilegeViews(context, showsPublic);
            filler.accept(view);
            return view.rows;
        });
    }

    /** Whether the current role owns the object, or has any privilege on it or on one of its columns. */
    static boolean isAccessible(Context context, int oid) {
        Rights rights = context.access().rights();
        if (rights.owns(oid)) {
            return true;
        }
        Securable object = new Securables(context).withOid(oid);
        return object == null
                || (rights.privilegesOn(object) & ~Privilege.MAINTAIN.bit()) != 0
                || object.protection().columns().values().stream()
                        .anyMatch(acl -> acl.privilegesOf(rights.inherited()) != 0);
    }

    /** The column is numbered from 1. */
    static boolean isAccessible(Context context, int relationOid, int column) {
        Rights rights = context.access().rights();
        return rights.owns(relationOid)
                || !(new Securables(context).withOid(relationOid) instanceof Securable table)
                || Privilege.in(ObjectClass.COLUMN.privileges()).stream()
                        .anyMatch(privilege -> rights.hasOnColumn(table, column, privilege));
    }

    @SystemView("information_schema.enabled_roles(role_name name) #13445")
    public static RowSource enabledRoles(Context context) {
        Rows rows = new Rows();
        RoleViews.all(context).stream()
                .filter(role -> context.access().rights().inherits(role.oid()))
                .forEach(role -> rows.add(role.name()));
        return rows;
    }

    @SystemView("information_schema.applicable_roles" + ROLES + " #13357")
    public static RowSource applicableRoles(Context context) {
        return rows(context, false, view -> view.addRoles(false));
    }

    @SystemView("information_schema.administrable_role_authorizations" + ROLES + " #13362")
    public static RowSource administrableRoles(Context context) {
        return rows(context, false, view -> view.addRoles(true));
    }

    private void addRoles(boolean onlyAdministered) {
        for (Role member : RoleViews.all(context)) {
            Set<List<String>> grants = new LinkedHashSet<>();
            for (Role.Membership each : member.memberships()) {
                if (each.admin() || !onlyAdministered) {
                    grants.add(List.of(catalog.roleName(each.roleOid()), yesOrNo(each.admin())));
                }
            }
            if (!onlyAdministered && member.oid() == catalog.shared().ownerOid(context.databaseOid())) {
                grants.add(List.of(PredefinedRole.DATABASE_OWNER.sqlName(), "NO"));
            }
            if (rights.inherits(member.oid())) {
                grants.forEach(grant -> rows.add(member.name(), grant.getFirst(), grant.getLast()));
            }
        }
    }

    @SystemView("information_schema.table_privileges" + TABLES + " #13536")
    public static RowSource tablePrivileges(Context context) {
        return rows(context, true, StandardPrivilegeViews::addTables);
    }

    @SystemView("information_schema.role_table_grants" + TABLES + " #13541")
    public static RowSource tableGrants(Context context) {
        return rows(context, false, StandardPrivilegeViews::addTables);
    }

    private void addTables() {
        forEachRelation(
                "rvp",
                (entry, table) -> add(
                        table,
                        table.acl(),
                        ObjectClass.TABLE.privileges() & ~Privilege.MAINTAIN.bit(),
                        nameOf(table, table.name()),
                        true));
    }

    @SystemView("information_schema.column_privileges" + COLUMNS + " #13406")
    public static RowSource columnPrivileges(Context context) {
        return rows(context, true, StandardPrivilegeViews::addColumns);
    }

    @SystemView("information_schema.role_column_grants" + COLUMNS + " #13464")
    public static RowSource columnGrants(Context context) {
        return rows(context, false, StandardPrivilegeViews::addColumns);
    }

    private void addColumns() {
        forEachRelation(
                "rvp",
                (entry, table) -> StandardViews.forEachColumn(entry, (column, position) -> {
                    Acl acl = table.acl().plus(table.protection().column(position + 1));
                    add(table, acl, ObjectClass.COLUMN.privileges(), nameOf(table, table.name(), column.name()), false);
                }));
    }

    @SystemView("information_schema.routine_privileges" + ROUTINES + " #13473")
    public static RowSource routinePrivileges(Context context) {
        return rows(context, true, StandardPrivilegeViews::addRoutines);
    }

    @SystemView("information_schema.role_routine_grants" + ROUTINES + " #13478")
    public static RowSource routineGrants(Context context) {
        return rows(context, false, StandardPrivilegeViews::addRoutines);
    }

    private void addRoutines() {
        for (Routine routine : RoutineViews.all(context)) {
            Securable function = Securable.ofRoutine(catalog, routine);
            List<String> names = nameOf(function, StandardTypes.specificName(routine.name(), routine.oid()));
            names.addAll(nameOf(function, routine.name()));
            add(function, function.acl(), Privilege.EXECUTE.bit(), names, false);
        }
    }

    @SystemView("information_schema.udt_privileges" + TYPES + " #13565")
    public static RowSource typePrivileges(Context context) {
        return rows(context, true, StandardPrivilegeViews::addTypes);
    }

    @SystemView("information_schema.role_udt_grants" + TYPES + " #13570")
    public static RowSource typeGrants(Context context) {
        return rows(context, false, StandardPrivilegeViews::addTypes);
    }

    private void addTypes() {
        for (CatalogObject object : catalog.all(CatalogObject.class)) {
            if (Catalog.typeOf(object) instanceof CompositeType row) {
                Securable type = Securable.ofType(catalog, row);
                add(type, type.acl(), Privilege.USAGE.bit(), nameOf(type, row.name()), false);
            }
        }
    }

    @SystemView("information_schema.usage_privileges" + USAGES + " #13574")
    public static RowSource usagePrivileges(Context context) {
        return rows(context, true, StandardPrivilegeViews::addUsages);
    }

    @SystemView("information_schema.role_usage_grants" + USAGES + " #13579")
    public static RowSource usageGrants(Context context) {
        return rows(context, false, StandardPrivilegeViews::addUsages);
    }

    private void addUsages() {
        for (UserType defined : catalog.all(UserType.class)) {
            if (defined.type() instanceof DomainType) {
                Securable domain = Securable.of(catalog, defined);
                add(domain, domain.acl(), Privilege.USAGE.bit(), nameOf(domain, domain.name(), "DOMAIN"), false);
            }
        }
        forEachRelation(
                "S",
                (entry, sequence) -> add(
                        sequence,
                        sequence.acl(),
                        Privilege.USAGE.bit(),
                        nameOf(sequence, sequence.name(), "SEQUENCE"),
                        false));
    }

    private void forEachRelation(String kinds, BiConsumer<RelationEntry, Securable> action) {
        for (RelationEntry entry : RelationEntry.all(context)) {
            if (kinds.indexOf(entry.kind()) >= 0
                    && new Securables(context).withOid(entry.oid()) instanceof Securable object) {
                action.accept(entry, object);
            }
        }
    }

    private List<String> nameOf(Securable object, String... rest) {
        List<String> names = new ArrayList<>(List.of(context.databaseName(), catalog.schemaName(object.schemaOid())));
        names.addAll(List.of(rest));
        return names;
    }

    /** A row for each of the shown privileges that one of the session's roles has granted or been granted. */
    private void add(Securable object, Acl acl, int shown, List<String> names, boolean hasHierarchy) {
        for (AclItem item : acl.items()) {
            boolean isPublic = item.granteeOid() == AclItem.PUBLIC;
            if (!rights.inherits(item.grantorOid()) && !(isPublic ? showsPublic : rights.inherits(item.granteeOid()))) {
                continue;
            }
            boolean owns = !isPublic && catalog.rights(item.granteeOid()).owns(object);
            for (Privilege privilege : Privilege.in(item.privileges() & shown)) {
                List<String> row = new ArrayList<>(List.of(
                        catalog.roleName(item.grantorOid()),
                        isPublic ? "PUBLIC" : catalog.roleName(item.granteeOid())));
                row.addAll(names);
                row.add(
                        object.objectClass() == ObjectClass.TYPE && names.size() == 3
                                ? "TYPE USAGE"
                                : privilege.toString());
                row.add(yesOrNo(owns || (item.options() & privilege.bit()) != 0));
                if (hasHierarchy) {
                    row.add(yesOrNo(privilege == Privilege.SELECT));
                }
                rows.add(row.toArray());
            }
        }
    }
}
