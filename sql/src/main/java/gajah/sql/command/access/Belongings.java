package gajah.sql.command.access;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.RoleUse;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.context.Context;
import gajah.sql.largeobject.ForeignLargeObjects;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.RoleName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that a role owns or has been granted: REASSIGN OWNED, DROP OWNED, and what stands in the way of DROP ROLE. */
public final class Belongings {
    private static final int MAX_LISTED = 100;

    private final Context context;
    private final Names names;
    private final Securables securables;

    public Belongings(Context context) {
        this.context = context;
        names = new Names(context);
        securables = new Securables(context);
    }

    public void reassign(AccessCommand.ReassignOwned reassign) {
        List<Role> roles = roles(reassign.roles(), "reassign objects");
        Role heir = roles(List.of(reassign.newOwner()), "reassign objects").getFirst();
        for (Role role : roles) {
            for (RoleUse use : usesHere(role, "reassign ownership of")) {
                CatalogObject object = objectOf(use);
                boolean followsTable = object instanceof Sequence sequence && sequence.ownerTableOid() != 0;
                if (use.kind() == RoleUse.Kind.OWNER
                        && object != null
                        && !(object instanceof AccessObject)
                        && !followsTable) {
                    new Owners(context).change(object, heir);
                }
            }
            new LargeObjectOwners(context).reassign(role, heir);
        }
    }

    public void drop(AccessCommand.DropOwned drop) {
        Set<Integer> doomed = new LinkedHashSet<>();
        for (Role role : roles(drop.roles(), "drop objects")) {
            Grants revoke = Grants.revokingAll(context, role);
            new LargeObjectOwners(context).dropOwned(role, revoke);
            for (RoleUse use : usesHere(role, "drop")) {
                CatalogObject object = objectOf(use);
                switch (use.kind()) {
                    case OWNER -> {
                        if (use.databaseOid() != Catalog.SHARED) {
                            doomed.add(use.objectOid());
                        }
                    }
                    case PRIVILEGES -> revoke(revoke, use.objectOid(), object);
                    case POLICY -> {
                        if (object instanceof Policy policy) {
                            leave(policy, role);
                        }
                    }
                    case GRANTOR -> {
                        new Memberships(context).lockAll();
                        new Memberships(context).revokeGrantsBy(role.oid());
                    }
                }
            }
        }
        // An extension takes its members along, and they cannot be named by themselves.
        doomed.removeIf(oid -> !names.lock(oid, LockMode.ACCESS_EXCLUSIVE)
                || InstalledExtension.owning(context.catalog(), oid) != null);
        Removal.drop(context, List.copyOf(doomed), drop.cascade());
    }

    private void revoke(Grants revoke, int oid, @Nullable CatalogObject object) {
        if (object instanceof DefaultPrivileges defaults) {
            ObjectClass kind = defaults.objectClass();
            new DefaultGrants(context)
                    .change(defaults.roleOid(), defaults.schemaOid(), kind, revoke, kind.privileges());
        } else if (securables.withOid(oid) instanceof Securable target) {
            revoke.applyTo(target);
        }
    }

    /** A policy goes with the last of its roles. */
    private void leave(Policy listed, Role role) {
        names.lock(listed.tableOid(), LockMode.ACCESS_EXCLUSIVE);
        if (context.catalog().object(listed.oid()) instanceof Policy policy) {
            List<Integer> rest =
                    policy.roleOids().stream().filter(oid -> oid != role.oid()).toList();
            if (rest.isEmpty()) {
                Removal.dropQuietly(context, List.of(policy.oid()));
            } else {
                context.sessionCatalog().put(policy.withRoles(rest));
            }
        }
    }

    private List<Role> roles(List<RoleName> written, String deed) {
        List<Role> roles = written.stream().map(names::role).toList();
        for (Role role : roles) {
            if (!context.access().rights().inherits(role.oid())) {
                throw SessionAccess.denied("to " + deed)
                        .detail("Only roles with privileges of role " + Errors.quote(role.name()) + " may do this.");
            }
        }
        return roles;
    }

    /** Those in this database, and the shared ones. */
    private List<RoleUse> usesHere(Role role, String verb) {
        if (role.isBuiltIn()) {
            throw new DatabaseException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot " + verb + " objects owned by role " + role.name()
                            + " because they are required by the database system");
        }
        return RoleUse.all(context.sessionCatalog().cluster()).stream()
                .filter(use -> use.roleOid() == role.oid() && isHere(use))
                .toList();
    }

    private boolean isHere(RoleUse use) {
        return use.databaseOid() == Catalog.SHARED || use.databaseOid() == context.databaseOid();
    }

    private @Nullable CatalogObject objectOf(RoleUse use) {
        return context.sessionCatalog().cluster().catalog(use.databaseOid()).object(use.objectOid());
    }

    /** The caller has locked the roles against new uses. */
    public void requireNone(Collection<Role> roles) {
        List<RoleUse> all = RoleUse.all(context.sessionCatalog().cluster());
        for (Role role : roles) {
            List<String> lines = new LargeObjectOwners(context).describeUses(role, MAX_LISTED);
            Map<Integer, Integer> elsewhere = new TreeMap<>();
            for (Database other : context.catalog().shared().all(Database.class)) {
                int count = other.oid() == context.databaseOid()
                        ? 0
                        : ForeignLargeObjects.countInvolving(context, other.oid(), role.oid());
                if (count > 0) {
                    elsewhere.put(other.oid(), count);
                }
            }
            for (RoleUse use : all) {
                if (use.roleOid() == role.oid() && !isHere(use)) {
                    elsewhere.merge(use.databaseOid(), 1, Integer::sum);
                } else if (use.roleOid() == role.oid() && lines.size() < MAX_LISTED) {
                    lines.add(describe(use));
                }
            }
            elsewhere.forEach((oid, count) -> lines.add(count + (count == 1 ? " object" : " objects") + " in database "
                    + Objects.requireNonNull(context.catalog().shared().object(oid))
                            .name()));
            if (!lines.isEmpty()) {
                throw new DatabaseException(
                                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                                "role " + Errors.quote(role.name())
                                        + " cannot be dropped because some objects depend on it")
                        .detail(String.join("\n", lines));
            }
        }
    }

    private String describe(RoleUse use) {
        String relation = switch (use.kind()) {
            case OWNER -> "owner of ";
            case PRIVILEGES, GRANTOR -> "privileges for ";
            case POLICY -> "target of ";
        };
        if (use.kind() == RoleUse.Kind.GRANTOR) {
            return relation + describeMembership(use.objectOid());
        }
        if (use.databaseOid() == Catalog.SHARED || objectOf(use) == null) {
            Securable object = securables.withOid(use.objectOid());
            return relation + (object == null ? "object " + use.objectOid() : object.noun() + " " + object.name());
        }
        return relation
                + ObjectDescriptions.describe(
                        context,
                        use.column() > 0
                                ? new Part(use.objectOid(), Part.Kind.COLUMN, use.column() - 1)
                                : Part.object(use.objectOid()));
    }

    private String describeMembership(int oid) {
        for (Role member : context.catalog().shared().all(Role.class)) {
            for (Role.Membership membership : member.memberships()) {
                if (membership.oid() == oid) {
                    return "membership of role " + member.name() + " in role "
                            + context.catalog().roleName(membership.roleOid());
                }
            }
        }
        throw new AssertionError(oid);
    }
}
