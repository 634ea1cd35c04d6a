package gajah.sql.command.access;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Securable;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AccessCommand.Right;
import gajah.sql.syntax.tree.AccessCommand.TargetKind;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.type.AclItem;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One GRANT or REVOKE of privileges. */
public final class Grants {
    /** The role in whose name privileges are passed on, and those of the wanted ones that it may pass on. */
    private record Grantor(int oid, int options) {}

    private final Context context;
    private final AccessCommand.Grants grants;
    private final Securables securables;
    private final List<Integer> granteeOids = new ArrayList<>();

    public Grants(Context context, AccessCommand.Grants grants) {
        this.context = context;
        this.grants = grants;
        securables = new Securables(context);
    }

    /** REVOKE ALL ... CASCADE, as DROP OWNED does it. */
    static Grants revokingAll(Context context, Role role) {
        Grants revoke = new Grants(
                context,
                new AccessCommand.Grants(
                        false,
                        List.of(new Right(null, List.of())),
                        List.of(RoleName.of(role.name())),
                        false,
                        null,
                        true));
        revoke.lockGrantees();
        return revoke;
    }

    public void run(AccessCommand.Grant grant) {
        Errors.refuseIf(
                grants.grantor() != null
                        && new Names(context).role(grants.grantor()).oid()
                                != context.access().roleOid(),
                "a grantor other than the current user");
        List<Securable> objects = new ArrayList<>();
        for (Definition.Signature object : grant.objects()) {
            if (grant.allInSchemas()) {
                objects.addAll(securables.allIn(grant.kind(), object.name().name()));
            } else {
                objects.add(securables.named(grant.kind(), object));
            }
            if (grant.kind() == TargetKind.PARAMETER && grants.isGrant()) {
                context.settings().server().requireValidName(object.name().name());
            }
        }
        lockGrantees();
        ObjectClass kind = classOf(grant.kind());
        if (kind != ObjectClass.TABLE
                && grants.rights().stream().anyMatch(right -> !right.columns().isEmpty())) {
            throw invalid("column privileges are only valid for relations");
        }
        // A sequence may be named as a table.
        wanted(kind.privileges() | (kind == ObjectClass.TABLE ? Privilege.USAGE.bit() : 0), kind.noun());
        objects.forEach(this::applyTo);
    }

    static ObjectClass classOf(TargetKind kind) {
        return switch (kind) {
            case PROCEDURE, ROUTINE -> ObjectClass.FUNCTION;
            case DOMAIN -> ObjectClass.TYPE;
            default -> ObjectClass.valueOf(kind.name());
        };
    }

    void lockGrantees() {
        for (RoleName grantee : grants.grantees()) {
            granteeOids.add(new Names(context).lockRoleOrPublic(grantee));
        }
    }

    void applyTo(Securable named) {
        Securable object = securables.lock(named);
        ObjectClass kind = object.objectClass();
        boolean isSequence = kind == ObjectClass.SEQUENCE;
        int wanted = wanted(kind.privileges() | (isSequence ? ObjectClass.TABLE.privileges() : 0), kind.noun());
        boolean all = grants.rights().getFirst().name() == null;
        if (!all && (wanted & ~kind.privileges()) != 0) {
            warn(
                    SqlState.INVALID_GRANT_OPERATION,
                    "sequence " + Errors.quote(object.name()) + " only supports USAGE, SELECT, and UPDATE privileges");
        }
        wanted &= kind.privileges();
        Protection changed = object.protection();
        if (wanted != 0) {
            Grantor grantor = grantor(object, object.acl(), wanted);
            warnIfShort(grantor, wanted, all, Errors.quote(object.name()));
            changed = changed.withAcl(change(object.acl(), grantor.oid(), grantor.options(), object.ownerOid()));
        }
        securables.store(object, withColumns(object, changed, grants.isGrant() ? 0 : wanted));
    }

    /** What is revoked on a table is revoked on each of its columns too. */
    private Protection withColumns(Securable table, Protection start, int revokedOnTable) {
        Map<Integer, Integer> wantedByColumn = new TreeMap<>();
        Map<Integer, String> written = new HashMap<>();
        start.columns()
                .keySet()
                .forEach(number -> wantedByColumn.put(number, revokedOnTable & ObjectClass.COLUMN.privileges()));
        for (Right right : grants.rights()) {
            for (String column : right.columns()) {
                int number = securables.columnNumber(table, column);
                wantedByColumn.merge(number, mask(right, ObjectClass.COLUMN.privileges(), "column"), (a, b) -> a | b);
                written.put(number, column);
            }
        }
        wantedByColumn.values().removeIf(wanted -> wanted == 0);
        Protection changed = start;
        for (Map.Entry<Integer, Integer> entry : wantedByColumn.entrySet()) {
            int wanted = entry.getValue();
            Acl old = start.column(entry.getKey());
            Grantor grantor = grantor(table, table.acl().plus(old), wanted);
            if (written.get(entry.getKey()) instanceof String column) {
                warnIfShort(
                        grantor,
                        wanted,
                        wanted == ObjectClass.COLUMN.privileges(),
                        "column " + Errors.quote(column) + " of relation " + Errors.quote(table.name()));
            }

            changed =
                    changed.withColumn(entry.getKey(), change(old, grantor.oid(), grantor.options(), table.ownerOid()));
        }
        return changed;
    }

    /** The privileges named for the object as a whole. */
    int wanted(int possible, String noun) {
        int wanted = 0;
        for (Right right : grants.rights()) {
            wanted |= right.columns().isEmpty() ? mask(right, possible, noun) : 0;
        }
        return wanted;
    }

    private static int mask(Right right, int possible, String noun) {
        if (right.name() == null) {
            return possible;
        }
        Privilege privilege = Privilege.named(right.name());
        if (privilege == null) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "unrecognized privilege type " + Errors.quote(right.name()));
        }
        if ((privilege.bit() & possible) == 0) {
            throw invalid("invalid privilege type " + privilege + " for " + noun);
        }
        return privilege.bit();
    }

    /** Of the roles whose privileges the session has, the first that may pass on the most. */
    private Grantor grantor(Securable object, Acl acl, int wanted) {
        Rights rights = context.access().rights();
        if (rights.isSuperuser()) {
            return new Grantor(object.ownerOid(), wanted);
        }
        Grantor best = new Grantor(rights.roleOid(), 0);
        for (int oid : rights.inherited()) {
            int options = acl.optionsOf(Set.of(oid), object.ownerOid()) & wanted;
            if (Integer.bitCount(options) > Integer.bitCount(best.options())) {
                best = new Grantor(oid, options);
            }
        }
        if (best.options() == 0 && (rights.privilegesOn(object) | acl.privilegesOf(rights.inherited())) == 0) {
            throw object.denied();
        }
        return best;
    }

    private void warnIfShort(Grantor grantor, int wanted, boolean all, String subject) {
        if (grantor.options() == 0 || (!all && grantor.options() != wanted)) {
            warn(
                    grants.isGrant() ? SqlState.WARNING_PRIVILEGE_NOT_GRANTED : SqlState.WARNING_PRIVILEGE_NOT_REVOKED,
                    (grantor.options() == 0 ? "no" : "not all") + " privileges "
                            + (grants.isGrant() ? "were granted" : "could be revoked") + " for " + subject);
        }
    }

    private void warn(SqlState state, String message) {
        context.notice(Context.Severity.WARNING, new DatabaseException(state, message));
    }

    /** The list after the privileges have been granted to, or revoked from, each grantee. */
    Acl change(Acl old, int grantorOid, int privileges, int ownerOid) {
        Acl acl = old;
        for (int granteeOid : granteeOids) {
            if (!grants.isGrant()) {
                AclItem revoked =
                        new AclItem(granteeOid, grantorOid, grants.grantOption() ? 0 : privileges, privileges);
                acl = acl.minus(revoked, grants.cascade(), context.catalog(), ownerOid);
                continue;
            }
            AclItem granted = new AclItem(granteeOid, grantorOid, privileges, grants.grantOption() ? privileges : 0);
            if (grants.grantOption() && granteeOid == AclItem.PUBLIC) {
                throw invalid("grant options can only be granted to roles");
            }
            if (grants.grantOption() && acl.wouldBeCircular(granted, context.catalog(), ownerOid)) {
                throw invalid("grant options cannot be granted back to your own grantor");
            }
            context.access().lockRole(grantorOid);
            acl = acl.plus(granted);
        }
        return acl;
    }

    static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_GRANT_OPERATION, message);
    }
}
