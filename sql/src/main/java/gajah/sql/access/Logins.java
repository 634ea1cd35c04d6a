package gajah.sql.access;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleSettings;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.store.Connections;
import gajah.sql.setting.HostRule;
import gajah.sql.setting.ServerSettings;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.Waiter;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether a role that has proved who it is may have a session, and what the session starts with. */
public final class Logins {
    private Logins() {}

    /** The method of the first rule for this client. Fails if there is none, or if it rejects. */
    public static String method(
            List<HostRule> rules,
            Catalog shared,
            String user,
            String database,
            InetAddress address,
            boolean encrypted) {
        HostRule.Request request = new HostRule.Request(
                user,
                database,
                address,
                encrypted,
                group -> isMember(shared, shared.role(user), group, new HashSet<>()));
        HostRule rule =
                rules.stream().filter(each -> each.matches(request)).findFirst().orElse(null);
        if (rule == null || rule.method().equals("reject")) {
            throw new DatabaseException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    (rule == null ? "no pg_hba.conf entry" : "pg_hba.conf rejects connection") + " for host \""
                            + address.getHostAddress() + "\", user \"" + user + "\", database \"" + database + "\", "
                            + (encrypted ? "SSL encryption" : "no encryption"));
        }
        return rule.method();
    }

    /** By its memberships alone, so not just because it is a superuser. */
    private static boolean isMember(Catalog shared, @Nullable Role role, String group, Set<Integer> seen) {
        return role != null
                && seen.add(role.oid())
                && (role.name().equals(group)
                        || role.memberships().stream()
                                .anyMatch(held -> isMember(shared, (Role) shared.object(held.roleOid()), group, seen)));
    }

    public static Role role(Catalog shared, String name) {
        Role role = shared.role(name);
        if (role == null || !role.is(Role.Attribute.LOGIN)) {
            throw new DatabaseException(
                            SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                            "role \"" + name + (role == null ? "\" does not exist" : "\" is not permitted to log in"))
                    .fatal();
        }
        return role;
    }

    /** For a session that is connected to the database. No limit binds a superuser. */
    public static void admit(
            Connections connections,
            Waiter session,
            Catalog catalog,
            Role role,
            Database database,
            ServerSettings settings) {
        if (role.is(Role.Attribute.SUPERUSER)) {
            return;
        }
        int reserved = settings.integer(Setting.SUPERUSER_RESERVED_CONNECTIONS)
                + (catalog.rights(role.oid()).has(PredefinedRole.USE_RESERVED_CONNECTIONS)
                        ? 0
                        : settings.integer(Setting.RESERVED_CONNECTIONS));
        if (connections.count() > settings.integer(Setting.MAX_CONNECTIONS) - reserved) {
            throw new DatabaseException(
                            SqlState.TOO_MANY_CONNECTIONS,
                            "remaining connection slots are reserved for privileged roles")
                    .fatal();
        }
        requireRoom(connections.logIn(role.oid(), session), role.connectionLimit(), "role", role.name());
        if (!catalog.rights(role.oid()).has(Securable.of(catalog, database), Privilege.CONNECT)) {
            throw SessionAccess.denied("for database \"" + database.name() + "\"")
                    .detail("User does not have CONNECT privilege.")
                    .fatal();
        }
        requireRoom(
                connections.others(database.oid(), session).size() + 1,
                database.connectionLimit(),
                "database",
                database.name());
    }

    private static void requireRoom(int count, int limit, String kind, String name) {
        if (limit >= 0 && count > limit) {
            throw new DatabaseException(
                            SqlState.TOO_MANY_CONNECTIONS, "too many connections for " + kind + " \"" + name + "\"")
                    .fatal();
        }
    }

    /** What ALTER ROLE and ALTER DATABASE have set, the most general first. */
    public static List<Settings.Preset> presets(Catalog catalog, Role role, Database database) {
        List<Settings.Preset> presets = new ArrayList<>();
        add(RoleSettings.of(catalog, 0, 0), Settings.Source.GLOBAL, presets);
        add(database.settings(), Settings.Source.DATABASE, presets);
        add(RoleSettings.of(catalog, role.oid(), 0), Settings.Source.USER, presets);
        add(RoleSettings.of(catalog, role.oid(), database.oid()), Settings.Source.DATABASE_USER, presets);
        return presets;
    }

    private static void add(
            List<UserRoutine.LocalSetting> settings, Settings.Source source, List<Settings.Preset> presets) {
        for (UserRoutine.LocalSetting setting : settings) {
            presets.add(new Settings.Preset(setting.name(), setting.value(), source));
        }
    }
}
