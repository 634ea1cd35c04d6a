package gajah.sql.command.access;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Acl;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Role.Membership;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.RoleName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** GRANT and REVOKE of roles. A member keeps its grantor's ADMIN option in use, as a privilege does a grant option. */
public final class Memberships {
    /** The key of the one lock under which roles and their memberships change. */
    private static final int ALL_ROLES = 0;

    /** A membership, with the role that it is kept in. */
    private record Held(int memberOid, Membership membership) {}

    private final Context context;
    private final Names names;
    private final SessionAccess access;

    public Memberships(Context context) {
        this.context = context;
        names = new Names(context);
        access = context.access();
    }

    /** Whether a grant closes a circle depends on all the others, so one transaction at a time changes roles. */
    public void lockAll() {
        context.transaction().lock(LockSpace.SHARED_OBJECT, ALL_ROLES, LockMode.EXCLUSIVE);
    }

    public void run(AccessCommand.GrantRole command) {
        for (Option option : command.options()) {
            if (!List.of("admin", "inherit", "set").contains(option.name())) {
                throw TokenStream.invalid("unrecognized role option " + Errors.quote(option.name()), option.position());
            }
        }
        lockAll();
        command.members().forEach(names::role);
        for (String name : command.roles()) {
            if (command.isGrant()) {
                grant(names.role(name), command.members(), command.options(), command.grantor());
            } else {
                revoke(names.role(name), command.members(), command.options(), command.grantor(), command.cascade());
            }
        }
    }

    public void grant(Role role, List<RoleName> members, List<Option> options, @Nullable RoleName grantor) {
        if (members.isEmpty()) {
            return;
        }
        Errors.refuseIf(role.oid() == PredefinedRole.DATABASE_OWNER.oid(), "an explicit member of pg_database_owner");
        int grantorOid = grantor(role, grantor, true);
        for (RoleName name : members) {
            Role member = names.role(name);
            Errors.refuseIf(member.oid() == PredefinedRole.DATABASE_OWNER.oid(), "making pg_database_owner a member");
            if (context.catalog().rights(role.oid()).isMemberOf(member.oid())) {
                throw new DatabaseException(
                        SqlState.INVALID_GRANT_OPERATION,
                        "role " + Errors.quote(role.name()) + " is a member of role " + Errors.quote(member.name()));
            }
            if (flag(options, "admin", false) && grantorOid != Role.SUPERUSER_OID) {
                requireNotCircular(role, member, grantorOid);
            }
            add(role, member, grantorOid, options);
        }
    }

    /** A role that is no superuser administers the roles that it makes. */
    public void giveToCreator(Role role) {
        add(role, names.role(RoleName.CURRENT), Role.SUPERUSER_OID, options(true, false, false));
        String wanted = context.settings().text(Setting.CREATEROLE_SELF_GRANT).toLowerCase(Locale.ROOT);
        if (!wanted.isBlank()) {
            add(
                    role,
                    names.role(RoleName.CURRENT),
                    access.roleOid(),
                    options(false, wanted.contains("inherit"), wanted.contains("set")));
        }
    }

    private static List<Option> options(boolean admin, boolean inherit, boolean set) {
        return List.of(
                new Option("admin", Boolean.toString(admin), 0),
                new Option("inherit", Boolean.toString(inherit), 0),
                new Option("set", Boolean.toString(set), 0));
    }

    private void add(Role role, Role member, int grantorOid, List<Option> options) {
        List<Held> all = membersOf(role.oid());
        Held old = find(all, member.oid(), grantorOid);
        Membership before = old != null
                ? old.membership()
                : new Membership(
                        names.newOid(), role.oid(), grantorOid, false, member.is(Role.Attribute.INHERIT), true);
        Held after = new Held(member.oid(), with(before, options));
        if (after.equals(old)) {
            context.notice(
                    Context.Severity.NOTICE, Errors.notice(describe(member, "has already been", role, grantorOid)));
        }
        replace(all, old, after, false);
        store(role.oid(), all);
    }

    private String describe(Role member, String verb, Role role, int grantorOid) {
        return "role " + Errors.quote(member.name()) + " " + verb + " granted membership in role "
                + Errors.quote(role.name()) + " by role "
                + Errors.quote(context.catalog().roleName(grantorOid));
    }

    private static Membership with(Membership old, List<Option> options) {
        return new Membership(
                old.oid(),
                old.roleOid(),
                old.grantorOid(),
                flag(options, "admin", old.admin()),
                flag(options, "inherit", old.inherit()),
                flag(options, "set", old.set()));
    }

    private static boolean flag(List<Option> options, String name, boolean otherwise) {
        boolean value = otherwise;
        for (Option option : options) {
            value = option.name().equals(name) ? option.asBoolean() : value;
        }
        return value;
    }

    private void requireNotCircular(Role role, Role member, int grantorOid) {
        List<Held> rest = membersOf(role.oid());
        removeAll(rest, held -> held.memberOid() == member.oid());
        if (member.oid() == Role.SUPERUSER_OID || !isAdministrator(rest, grantorOid)) {
            throw new DatabaseException(
                    SqlState.INVALID_GRANT_OPERATION, "ADMIN option cannot be granted back to your own grantor");
        }
    }

    public void revoke(
            Role role, List<RoleName> members, List<Option> options, @Nullable RoleName grantor, boolean cascade) {
        int grantorOid = grantor(role, grantor, false);
        List<Held> all = membersOf(role.oid());
        for (RoleName name : members) {
            Role member = names.role(name);
            Held old = find(all, member.oid(), grantorOid);
            if (old == null) {
                context.notice(
                        Context.Severity.WARNING,
                        new DatabaseException(SqlState.WARNING, describe(member, "has not been", role, grantorOid)));
            } else {
                replace(
                        all,
                        old,
                        options.isEmpty() ? null : new Held(member.oid(), with(old.membership(), options)),
                        cascade);
            }
        }
        store(role.oid(), all);
    }

    /** For DROP OWNED. */
    void revokeGrantsBy(int grantorOid) {
        for (Role role : context.catalog().shared().all(Role.class)) {
            List<Held> all = membersOf(role.oid());
            removeAll(all, held -> held.membership().grantorOid() == grantorOid);
            store(role.oid(), all);
        }
    }

    /** For DROP ROLE: the role's members and memberships go, but not those that it granted. */
    public void forget(int roleOid) {
        store(roleOid, List.of());
        context.sessionCatalog().put(role(roleOid).withMemberships(List.of()));
    }

    private static void removeAll(List<Held> all, Predicate<Held> doomed) {
        for (Held held : List.copyOf(all)) {
            if (doomed.test(held) && all.contains(held)) {
                replace(all, held, null, true);
            }
        }
    }

    /** Changes one of a role's grants, and removes those that rested on an ADMIN option that it takes away. */
    private static void replace(List<Held> all, @Nullable Held old, @Nullable Held changed, boolean cascade) {
        all.remove(old);
        if (changed != null) {
            all.add(changed);
        }
        if (old == null
                || !old.membership().admin()
                || old.memberOid() == Role.SUPERUSER_OID
                || isAdministrator(all, old.memberOid())) {
            return;
        }
        Predicate<Held> dependent = held -> held.membership().grantorOid() == old.memberOid();
        if (!cascade && all.stream().anyMatch(dependent)) {
            throw Acl.dependentPrivileges();
        }
        removeAll(all, dependent);
    }

    private static boolean isAdministrator(List<Held> all, int memberOid) {
        return all.stream()
                .anyMatch(held ->
                        held.memberOid() == memberOid && held.membership().admin());
    }

    private static @Nullable Held find(List<Held> all, int memberOid, int grantorOid) {
        return all.stream()
                .filter(held ->
                        held.memberOid() == memberOid && held.membership().grantorOid() == grantorOid)
                .findAny()
                .orElse(null);
    }

    /** Checks that the session may change the role's members, and returns the role in whose name it does. */
    private int grantor(Role role, @Nullable RoleName written, boolean isGrant) {
        String deed = (isGrant ? "grant" : "revoke") + " role " + Errors.quote(role.name());
        Rights rights = access.rights();
        if (role.is(Role.Attribute.SUPERUSER)) {
            access.require(Role.Attribute.SUPERUSER, deed);
        }
        int best = rights.isSuperuser() ? Role.SUPERUSER_OID : rights.bestAdministrator(role.oid());
        if (written == null ? best == 0 : !rights.administers(role.oid())) {
            throw SessionAccess.denied("to " + deed)
                    .detail("Only roles with the ADMIN option on role " + Errors.quote(role.name()) + " may do this.");
        }
        if (written == null) {
            return best;
        }
        Role grantor = names.role(written);
        boolean qualified = !isGrant
                || grantor.oid() == Role.SUPERUSER_OID
                || context.catalog().rights(grantor.oid()).bestAdministrator(role.oid()) == grantor.oid();
        if (!rights.inherits(grantor.oid()) || !qualified) {
            throw SessionAccess.denied(
                    (isGrant ? "to grant privileges as role " : "to revoke privileges granted by role ")
                            + Errors.quote(grantor.name()));
        }
        return grantor.oid();
    }

    private List<Held> membersOf(int roleOid) {
        List<Held> all = new ArrayList<>();
        for (Role member : context.catalog().shared().all(Role.class)) {
            for (Membership membership : member.memberships()) {
                if (membership.roleOid() == roleOid) {
                    all.add(new Held(member.oid(), membership));
                }
            }
        }
        return all;
    }

    /** Makes these the role's members. */
    private void store(int roleOid, List<Held> wanted) {
        List<Held> present = membersOf(roleOid);
        for (Held held : present) {
            if (!wanted.contains(held)) {
                change(held, false);
            }
        }
        for (Held held : wanted) {
            if (!present.contains(held)) {
                change(held, true);
            }
        }
    }

    private void change(Held held, boolean present) {
        Role member = role(held.memberOid());
        List<Membership> changed = new ArrayList<>(member.memberships());
        changed.remove(held.membership());
        if (present) {
            changed.add(held.membership());
        }
        context.sessionCatalog().put(member.withMemberships(changed));
    }

    private Role role(int oid) {
        return (Role) Objects.requireNonNull(context.catalog().shared().object(oid));
    }
}
