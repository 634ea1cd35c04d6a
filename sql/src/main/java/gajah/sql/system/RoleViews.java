package gajah.sql.system;

import static gajah.sql.catalog.Role.Attribute.BYPASSRLS;
import static gajah.sql.catalog.Role.Attribute.CREATEDB;
import static gajah.sql.catalog.Role.Attribute.CREATEROLE;
import static gajah.sql.catalog.Role.Attribute.INHERIT;
import static gajah.sql.catalog.Role.Attribute.LOGIN;
import static gajah.sql.catalog.Role.Attribute.REPLICATION;
import static gajah.sql.catalog.Role.Attribute.SUPERUSER;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.InitialPrivileges;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.ParameterPrivileges;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleSettings;
import gajah.sql.catalog.RoleUse;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.access.Securables;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.setting.Setting;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The relations of pg_catalog about roles and what is granted to them. */
public final class RoleViews {
    private static final String HIDDEN_PASSWORD = "********";

    private RoleViews() {}

    public static List<Role> all(Context context) {
        return context.catalog().shared().all(Role.class);
    }

    @SystemView("pg_roles(rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool,"
            + " rolcanlogin bool, rolreplication bool, rolconnlimit int4, rolpassword text, rolvaliduntil timestamptz,"
            + " rolbypassrls bool, rolconfig text[], oid oid) #12000")
    public static RowSource roles(Context context) {
        return ViewRows.cached(context, "pg_roles", rows -> {
            for (Role role : all(context)) {
                addRole(rows, role, HIDDEN_PASSWORD).set("rolconfig", settingsOf(context, role));
            }
        });
    }

    @SystemView("pg_authid(oid oid, rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool,"
            + " rolcreatedb bool, rolcanlogin bool, rolreplication bool, rolbypassrls bool, rolconnlimit int4,"
            + " rolpassword text, rolvaliduntil timestamptz) #1260")
    public static RowSource credentials(Context context) {
        return ViewRows.cached(
                context, "pg_authid", rows -> all(context).forEach(role -> addRole(rows, role, role.verifier())));
    }

    private static ViewRows addRole(ViewRows rows, Role role, @Nullable String password) {
        return rows.add()
                .set("oid", role.oid())
                .set("rolname", role.name(), role.is(SUPERUSER), role.is(INHERIT), role.is(CREATEROLE))
                .set("rolcreatedb", role.is(CREATEDB), role.is(LOGIN), role.is(REPLICATION))
                .set("rolbypassrls", role.is(BYPASSRLS))
                .set("rolconnlimit", role.connectionLimit(), password, role.validUntil());
    }

    @SystemView("pg_user(usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool,"
            + " usebypassrls bool, passwd text, valuntil timestamptz, useconfig text[]) #12014")
    public static RowSource users(Context context) {
        return users(context, false);
    }

    @SystemView("pg_shadow(usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool,"
            + " usebypassrls bool, passwd text, valuntil timestamptz, useconfig text[]) #12005")
    public static RowSource usersWithPasswords(Context context) {
        return users(context, true);
    }

    private static RowSource users(Context context, boolean showsPasswords) {
        Rows rows = new Rows();
        for (Role role : all(context)) {
            if (role.is(LOGIN)) {
                rows.add(
                        role.name(),
                        role.oid(),
                        role.is(CREATEDB),
                        role.is(SUPERUSER),
                        role.is(REPLICATION),
                        role.is(BYPASSRLS),
                        showsPasswords ? role.verifier() : HIDDEN_PASSWORD,
                        role.validUntil(),
                        settingsOf(context, role));
            }
        }
        return rows;
    }

    @SystemView("pg_group(groname name, grosysid oid, grolist oid[]) #12010")
    public static RowSource groups(Context context) {
        List<Role> roles = all(context);
        Map<Integer, List<Integer>> members = new HashMap<>();
        for (Role member : roles) {
            member.memberships()
                    .forEach(each -> members.computeIfAbsent(each.roleOid(), oid -> new ArrayList<>())
                            .add(member.oid()));
        }
        Rows rows = new Rows();
        for (Role role : roles) {
            if (!role.is(LOGIN)) {
                rows.add(
                        role.name(), role.oid(), ArrayValue.of(Types.OID, members.getOrDefault(role.oid(), List.of())));
            }
        }
        return rows;
    }

    @SystemView("pg_auth_members(oid oid, roleid oid, member oid, grantor oid, admin_option bool,"
            + " inherit_option bool, set_option bool) #1261")
    public static RowSource members(Context context) {
        Map<Integer, Object[]> byOid = new TreeMap<>();
        for (Role member : all(context)) {
            for (Role.Membership each : member.memberships()) {
                byOid.put(each.oid(), new Object[] {
                    each.oid(),
                    each.roleOid(),
                    member.oid(),
                    each.grantorOid(),
                    each.admin(),
                    each.inherit(),
                    each.set()
                });
            }
        }
        Rows rows = new Rows();
        byOid.values().forEach(rows::add);
        return rows;
    }

    @SystemView("pg_db_role_setting(setdatabase oid, setrole oid, setconfig text[]) #2964")
    public static RowSource settings(Context context) {
        Rows rows = new Rows();
        for (Database database : context.catalog().shared().all(Database.class)) {
            if (!database.settings().isEmpty()) {
                rows.add(database.oid(), 0, texts(context, database.settings()));
            }
        }
        for (RoleSettings each : RoleSettings.all(context.catalog())) {
            rows.add(each.databaseOid(), each.roleOid(), texts(context, each.settings()));
        }
        return rows;
    }

    private static @Nullable ArrayValue settingsOf(Context context, Role role) {
        return texts(context, RoleSettings.of(context.catalog(), role.oid(), 0));
    }

    private static @Nullable ArrayValue texts(Context context, List<UserRoutine.LocalSetting> settings) {
        List<String> texts = new ArrayList<>();
        for (UserRoutine.LocalSetting each : settings) {
            Setting known = context.settings().server().find(each.name());
            texts.add((known == null ? each.name() : known.sqlName()) + "=" + each.value());
        }
        return ViewRows.array(Types.TEXT, texts);
    }

    @SystemView(
            "pg_default_acl(oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype char, defaclacl aclitem[]) #826")
    public static RowSource defaultPrivileges(Context context) {
        Rows rows = new Rows();
        for (DefaultPrivileges each : context.catalog().all(DefaultPrivileges.class)) {
            ObjectClass kind = each.objectClass();
            rows.add(
                    each.oid(),
                    each.roleOid(),
                    each.schemaOid(),
                    kind == ObjectClass.SEQUENCE ? 'S' : kind.letter(),
                    AclFunctions.value(context, each.acl()));
        }
        return rows;
    }

    @SystemView("pg_parameter_acl(oid oid, parname text, paracl aclitem[]) #6243")
    public static RowSource parameterPrivileges(Context context) {
        Rows rows = new Rows();
        for (ParameterPrivileges each : context.catalog().shared().all(ParameterPrivileges.class)) {
            rows.add(each.oid(), each.name(), AclFunctions.value(context, each.acl()));
        }
        return rows;
    }

    /** pg_dump leaves out the grants on a built-in object that are listed here. */
    @SystemView("pg_init_privs(objoid oid, classoid oid, objsubid int4, privtype char, initprivs aclitem[]) #3394")
    public static RowSource initialPrivileges(Context context) {
        return ViewRows.cached(context, "pg_init_privs", rows -> {
            Builtins builtins = context.instance().service(Builtins.class);
            Set<Routine> all = new LinkedHashSet<>(builtins.views());
            all.addAll(builtins.all());
            for (Routine builtin : all) {
                if (InitialPrivileges.of(builtin) instanceof Acl acl) {
                    int classOid = builtin.kind() == Routine.Kind.VIEW ? CatalogOids.CLASS : CatalogOids.PROC;
                    rows.add(builtin.oid(), classOid, 0, 'i', AclFunctions.value(context, acl));
                }
            }
            for (int oid : List.of(Schema.PG_CATALOG_OID, Schema.PUBLIC_OID)) {
                rows.add(
                        oid,
                        CatalogOids.NAMESPACE,
                        0,
                        'i',
                        AclFunctions.value(
                                context, InitialPrivileges.ofSchema(oid).acl()));
            }
        });
    }

    @SystemView("pg_shdepend(dbid oid, classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid,"
            + " deptype char) #1214")
    public static RowSource dependencies(Context context) {
        Cluster cluster = context.sessionCatalog().cluster();
        Rows rows = new Rows();
        for (RoleUse use : RoleUse.all(cluster)) {
            char type = use.kind() == RoleUse.Kind.OWNER ? 'o' : use.kind() == RoleUse.Kind.POLICY ? 'r' : 'a';
            int classOid = use.kind() == RoleUse.Kind.GRANTOR
                    ? CatalogOids.AUTH_MEMBERS
                    : classOf(context, cluster.catalog(use.databaseOid()).object(use.objectOid()), use.objectOid());
            rows.add(
                    use.databaseOid(),
                    classOid,
                    use.objectOid(),
                    use.column(),
                    CatalogOids.AUTHID,
                    use.roleOid(),
                    type);
        }
        return rows;
    }

    private static int classOf(Context context, @Nullable CatalogObject object, int oid) {
        if (object != null) {
            return CatalogOids.ofObject(object);
        }
        Securable builtIn = new Securables(context).withOid(oid);
        return switch (builtIn == null ? ObjectClass.OTHER : builtIn.objectClass()) {
            case TABLE -> CatalogOids.CLASS;
            case FUNCTION -> CatalogOids.PROC;
            case TYPE -> CatalogOids.TYPE;
            case LANGUAGE -> CatalogOids.LANGUAGE;
            case TABLESPACE -> CatalogOids.TABLESPACE;
            default -> 0;
        };
    }
}
