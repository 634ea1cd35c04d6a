package gajah.sql.catalog;

/**
 * What says who may do what, or what is done in its place. It stands beside the objects that it is about, so that plans
 * outlive its changes.
 */
public sealed interface AccessObject extends CatalogObject
        permits Protection, DefaultPrivileges, ParameterPrivileges, RoleSettings, Policy, RewriteRule {
    /** Stand for the OID of a table in {@link #group}. */
    int DEFAULT_PRIVILEGES = 1;

    int PARAMETERS = 2;
    int ROLE_SETTINGS = 3;

    /** The catalog lists together those that have the same number. */
    int group();

    /** Whether it goes with the object of that OID, without CASCADE. */
    default boolean belongsTo(int holderOid) {
        return true;
    }
}
