package gajah.sql.access;

import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.setting.Authority;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Answers a session's settings from its catalog. */
public record RoleAuthority(SessionCatalog catalog, int loginOid) implements Authority {
    @Override
    public String roleName(int roleOid) {
        return catalog.current().roleName(roleOid);
    }

    @Override
    public boolean isSuperuser(int roleOid) {
        return rights(roleOid).isSuperuser();
    }

    @Override
    public int authorize(String roleName) {
        int oid = find(roleName);
        if (oid != loginOid && !isSuperuser(loginOid)) {
            throw SessionAccess.denied("to set session authorization \"" + roleName + "\"");
        }
        return oid;
    }

    @Override
    public int assume(String roleName, int sessionRoleOid) {
        int oid = find(roleName);
        if (!rights(sessionRoleOid).canBecome(oid)) {
            throw SessionAccess.denied("to set role \"" + roleName + "\"");
        }
        return oid;
    }

    @Override
    public boolean maySet(int roleOid, String settingName) {
        return rights(roleOid).has(Securable.ofParameter(catalog.current(), settingName), Privilege.SET);
    }

    private Rights rights(int roleOid) {
        return catalog.current().rights(roleOid);
    }

    private int find(String roleName) {
        Role role = catalog.current().shared().role(roleName);
        if (role == null) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "role \"" + roleName + "\" does not exist");
        }
        return role.oid();
    }
}
