package gajah.sql.command.access;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Acl;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.RoleName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** ALTER DEFAULT PRIVILEGES. */
public final class DefaultGrants {
    /** Stands for a schema's OID in the lock on this database's default privileges. */
    private static final int DEFAULT_PRIVILEGES = -20;

    private final Context context;
    private final Names names;

    public DefaultGrants(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void alter(AccessCommand.AlterDefaultPrivileges alter) {
        Grants grants = new Grants(context, alter.grants());
        grants.lockGrantees();
        if (alter.grants().rights().stream().anyMatch(right -> !right.columns().isEmpty())) {
            throw Grants.invalid("default privileges cannot be set for columns");
        }
        ObjectClass kind = Grants.classOf(alter.kind());
        int privileges = grants.wanted(kind.privileges(), kind.noun());
        List<Integer> schemaOids = new ArrayList<>(alter.schemas().isEmpty() ? List.of(0) : List.of());
        for (String name : alter.schemas()) {
            schemaOids.add(new Securables(context).schema(name).oid());
            names.lockReferenced(schemaOids.getLast());
            if (kind == ObjectClass.SCHEMA || kind == ObjectClass.LARGE_OBJECT) {
                throw Grants.invalid("cannot use IN SCHEMA clause when using GRANT/REVOKE ON "
                        + kind.noun().toUpperCase(Locale.ROOT) + "S");
            }
        }
        for (RoleName name : alter.roles().isEmpty() ? List.of(RoleName.CURRENT) : alter.roles()) {
            int roleOid = names.role(name).oid();
            if (!context.access().rights().inherits(roleOid)) {
                throw SessionAccess.denied("to change default privileges");
            }
            context.access().lockRole(roleOid);
            schemaOids.forEach(schemaOid -> change(roleOid, schemaOid, kind, grants, privileges));
        }
    }

    /** A list that says no more than the built-in default is not kept. */
    void change(int roleOid, int schemaOid, ObjectClass kind, Grants grants, int privileges) {
        names.reserve(DEFAULT_PRIVILEGES, "");
        DefaultPrivileges old = DefaultPrivileges.find(context.catalog(), roleOid, schemaOid, kind);
        Acl builtIn = schemaOid == 0 ? kind.defaultAcl(roleOid).sorted() : Acl.EMPTY;
        Acl acl = grants.change(old == null ? builtIn : old.acl(), roleOid, privileges, roleOid)
                .sorted();
        if (!acl.equals(builtIn)) {
            context.sessionCatalog()
                    .put(new DefaultPrivileges(
                            old == null ? names.newOid() : old.oid(), roleOid, schemaOid, kind, acl));
        } else if (old != null) {
            context.sessionCatalog().remove(old.oid());
        }
    }
}
