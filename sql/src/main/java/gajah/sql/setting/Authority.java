package gajah.sql.setting;

/** What a session's settings ask about roles. A method that checks something fails with the error for the client. */
public interface Authority {
    /** The role that logged in. */
    int loginOid();

    String roleName(int roleOid);

    boolean isSuperuser(int roleOid);

    /** Checks SET SESSION AUTHORIZATION, and returns the role's OID. */
    int authorize(String roleName);

    /** Checks SET ROLE for a session user, and returns the role's OID. */
    int assume(String roleName, int sessionRoleOid);

    /** Whether a role may change a setting that is for superusers. */
    boolean maySet(int roleOid, String settingName);
}
