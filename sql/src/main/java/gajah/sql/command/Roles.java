package gajah.sql.command;

import static gajah.sql.catalog.Role.Attribute.BYPASSRLS;
import static gajah.sql.catalog.Role.Attribute.CREATEDB;
import static gajah.sql.catalog.Role.Attribute.CREATEROLE;
import static gajah.sql.catalog.Role.Attribute.REPLICATION;
import static gajah.sql.catalog.Role.Attribute.SUPERUSER;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Passwords;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleSettings;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.access.Belongings;
import gajah.sql.command.access.Memberships;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.SettingCommands;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP ROLE. */
final class Roles {
    private static final List<Role.Attribute> GIVEN_ONLY_BY_HOLDERS =
            List.of(SUPERUSER, CREATEDB, REPLICATION, BYPASSRLS);

    private final Context context;
    private final Names names;
    private final SessionAccess access;
    private final Memberships memberships;

    Roles(Context context) {
        this.context = context;
        names = new Names(context);
        access = context.access();
        memberships = new Memberships(context);
    }

    void create(AccessCommand.CreateRole create) {
        access.require(CREATEROLE, "create role");
        memberships.lockAll();
        Role plain = Role.plain(names.newOid(), create.name());
        List<Option> options = new ArrayList<>(create.options().plain());
        if (create.isUser()) {
            options.addFirst(new Option("login", "true", 0));
        }
        Role role = withOptions(plain, options);
        for (Role.Attribute attribute : GIVEN_ONLY_BY_HOLDERS) {
            if (role.is(attribute)) {
                access.require(attribute, "create role");
            }
        }
        claim(create.name());
        context.sessionCatalog().put(role);
        for (RoleName group : create.options().inRoles()) {
            memberships.grant(names.role(group), List.of(RoleName.of(role.name())), List.of(), null);
        }
        if (!access.isSuperuser()) {
            memberships.giveToCreator(role);
        }
        memberships.grant(role, create.options().members(), List.of(), null);
        memberships.grant(role, create.options().admins(), List.of(new Option("admin", "true", 0)), null);
    }

    private void claim(String name) {
        requireUnreserved(name);
        if (context.catalog().shared().role(name) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "role", name);
        }
    }

    private static void requireUnreserved(String name) {
        if (name.startsWith("pg_")) {
            throw new DatabaseException(SqlState.RESERVED_NAME, "role name " + Errors.quote(name) + " is reserved")
                    .detail("Role names starting with \"pg_\" are reserved.");
        }
    }

    private Role withOptions(Role old, List<Option> options) {
        Set<Role.Attribute> attributes = new HashSet<>(old.attributes());
        int limit = old.connectionLimit();
        String verifier = old.verifier();
        Long validUntil = old.validUntil();
        for (Option option : options) {
            switch (option.name()) {
                case "password" -> verifier = verifier(option.value(), old.name());
                case "connection_limit" -> limit = Integer.parseInt(option.asString());
                case "valid_until" ->
                    validUntil = (Long) Types.TIMESTAMPTZ.parseBoxed(option.asString(), Type.NO_TYPMOD, context);
                default -> {
                    attributes.remove(attribute(option));
                    if (option.asBoolean()) {
                        attributes.add(attribute(option));
                    }
                }
            }
        }
        if (limit < -1) {
            throw DataErrors.invalidParameter("invalid connection limit: " + limit);
        }
        return new Role(old.oid(), old.name(), Set.copyOf(attributes), limit, verifier, validUntil, old.memberships());
    }

    private static Role.Attribute attribute(Option option) {
        return Role.Attribute.valueOf(option.name().toUpperCase(Locale.ROOT));
    }

    private @Nullable String verifier(@Nullable String password, String roleName) {
        if (password == null) {
            return null;
        }
        String verifier = Passwords.verifier(
                password,
                roleName,
                context.settings().text(Setting.PASSWORD_ENCRYPTION).equals("md5"),
                context.settings().integer(Setting.SCRAM_ITERATIONS));
        if (Passwords.isMd5(verifier)) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(SqlState.WARNING_DEPRECATED_FEATURE, "setting an MD5-encrypted password")
                            .hint("Set password_encryption to scram-sha-256, and set the password again."));
        }
        if (verifier == null) {
            context.notice(
                    Context.Severity.NOTICE, Errors.notice("empty string is not a valid password, clearing password"));
        }
        return verifier;
    }

    void alter(AccessCommand.AlterRole alter) {
        requireUnreserved(alter.role().name());
        memberships.lockAll();
        Role old = names.role(alter.role());
        List<Option> options = alter.options().plain();
        if (old.is(SUPERUSER)) {
            access.require(SUPERUSER, "alter role");
        }
        for (Option option : options) {
            if (!option.name().equals("password") || old.oid() != access.roleOid()) {
                requireAdministrator(old, "alter role");
            }
            for (Role.Attribute attribute : GIVEN_ONLY_BY_HOLDERS) {
                if (attribute.name().equalsIgnoreCase(option.name())) {
                    access.require(attribute, "alter role");
                }
            }
        }
        Role role = withOptions(old, options);
        if (role.oid() == Role.SUPERUSER_OID && !role.is(SUPERUSER)) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "permission denied to alter role")
                    .detail("The bootstrap superuser must have the SUPERUSER attribute.");
        }
        context.sessionCatalog().put(role);
        if (alter.dropsMembers()) {
            memberships.revoke(role, alter.options().members(), List.of(), null, false);
        } else {
            memberships.grant(role, alter.options().members(), List.of(), null);
        }
    }

    /** Only a superuser manages a superuser. */
    private void requireAdministrator(Role role, String deed) {
        access.require(role.is(SUPERUSER) ? SUPERUSER : CREATEROLE, deed);
        if (!access.rights().administers(role.oid())) {
            throw SessionAccess.denied("to " + deed)
                    .detail("Only roles with the ADMIN option on role " + Errors.quote(role.name()) + " may do this.");
        }
    }

    void rename(AccessCommand.RenameRole rename) {
        memberships.lockAll();
        Role role = names.role(rename.name());
        Errors.refuseIf(role.oid() == access.sessionRoleOid(), "renaming the session user");
        Errors.refuseIf(role.oid() == context.settings().outerRoleOid(), "renaming the current user");
        requireUnreserved(role.name());
        claim(rename.newName());
        requireAdministrator(role, "rename role");
        if (Passwords.isMd5(role.verifier())) {
            context.notice(Context.Severity.NOTICE, Errors.notice("MD5 password cleared because of role rename"));
        }
        context.sessionCatalog().put(role.withName(rename.newName()));
    }

    void configure(AccessCommand.SetForRole set) {
        if (set.role() == null && set.database() != null) {
            Definition alter = new Definition.AlterDatabase(set.database(), null, List.of(), List.of(set.setting()));
            Authorization.run(context, alter, () -> Commands.define(alter, context));
            return;
        }
        memberships.lockAll();
        int roleOid = 0;
        if (set.role() == null) {
            access.require(SUPERUSER, "alter setting");
        } else {
            requireUnreserved(set.role().name());
            Role role = names.role(set.role());
            if (role.oid() != access.roleOid()) {
                requireAdministrator(role, "alter role");
            }
            roleOid = role.oid();
        }
        int databaseOid =
                set.database() == null ? 0 : names.database(set.database()).oid();
        RoleSettings old = RoleSettings.find(context.catalog(), roleOid, databaseOid);
        List<UserRoutine.LocalSetting> settings =
                SettingCommands.settings(context, old == null ? List.of() : old.settings(), List.of(set.setting()));
        if (!settings.isEmpty()) {
            context.sessionCatalog()
                    .put(new RoleSettings(old == null ? names.newOid() : old.oid(), roleOid, databaseOid, settings));
        } else if (old != null) {
            removeShared(old.oid());
        }
    }

    void comment(AccessCommand.CommentOnRole comment) {
        memberships.lockAll();
        Role role = names.role(comment.name());
        requireAdministrator(role, "comment on role");
        Comment old = context.catalog().shared().comment(role.oid(), 0);
        if (old != null) {
            removeShared(old.oid());
        }
        if (comment.text() != null && !comment.text().isEmpty()) {
            context.sessionCatalog()
                    .change(new Difference.Put(
                            Catalog.SHARED, new Comment(names.newOid(), role.oid(), role.oid(), 0, comment.text())));
        }
    }

    void drop(AccessCommand.DropRole drop) {
        access.require(CREATEROLE, "drop role");
        memberships.lockAll();
        Map<Integer, Role> doomed = new LinkedHashMap<>();
        for (RoleName name : drop.roles()) {
            if (name.kind() != RoleName.Kind.NAMED) {
                throw DataErrors.invalidParameter("cannot use special role specifier in DROP ROLE");
            }
            Role role = context.catalog().shared().role(name.name());
            if (role == null) {
                Errors.failOrSkip(
                        context, drop.ifExists(), Errors.missing(SqlState.UNDEFINED_OBJECT, "role", name.name()));
            } else {
                requireDroppable(role);
                doomed.put(role.oid(), role);
            }
        }
        for (int oid : doomed.keySet()) {
            context.transaction().lock(LockSpace.SHARED_OBJECT, oid, LockMode.ACCESS_EXCLUSIVE);
            memberships.forget(oid);
        }
        new Belongings(context).requireNone(doomed.values());
        for (int oid : doomed.keySet()) {
            context.catalog().shared().dependents(oid).forEach(dependent -> removeShared(dependent.oid()));
            removeShared(oid);
        }
    }

    private void requireDroppable(Role role) {
        boolean isCurrent = role.oid() == access.roleOid()
                || role.oid() == context.settings().outerRoleOid();
        if (isCurrent || role.oid() == access.sessionRoleOid()) {
            throw new DatabaseException(
                    SqlState.OBJECT_IN_USE, (isCurrent ? "current" : "session") + " user cannot be dropped");
        }
        requireAdministrator(role, "drop role");
        if (role.isBuiltIn()) {
            throw Errors.requiredBySystem("drop", "role " + role.name());
        }
    }

    private void removeShared(int oid) {
        context.sessionCatalog().change(new Difference.Remove(Catalog.SHARED, oid));
    }
}
