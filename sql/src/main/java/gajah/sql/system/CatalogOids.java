package gajah.sql.system;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.ParameterPrivileges;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;

/**
 * The OIDs of the catalog tables, by which {@code pg_depend} and {@code pg_description} tell kinds of objects apart.
 */
public final class CatalogOids {
    static final int TYPE = 1247;
    static final int PROC = 1255;
    static final int CLASS = 1259;
    static final int AUTHID = 1260;
    static final int DATABASE = 1262;
    static final int ATTRDEF = 2604;
    static final int CONSTRAINT = 2606;
    static final int LANGUAGE = 2612;
    static final int NAMESPACE = 2615;
    static final int REWRITE = 2618;
    static final int TRIGGER = 2620;
    static final int EXTENSION = 3079;
    static final int PUBLICATION = 6104;
    static final int PUBLICATION_REL = 6106;
    static final int PUBLICATION_NAMESPACE = 6237;

    static final int AUTH_MEMBERS = 1261;
    static final int TABLESPACE = 1213;
    static final int DEFAULT_ACL = 826;
    static final int PARAMETER_ACL = 6243;
    static final int POLICY = 3256;
    static final int CAST = 2605;
    static final int OPERATOR = 2617;
    static final int COLLATION = 3456;

    static final int AMOP = 2602;
    static final int AMPROC = 2603;
    static final int OPCLASS = 2616;
    static final int OPFAMILY = 2753;
    static final int STATISTIC_EXT = 3381;
    static final int EVENT_TRIGGER = 3466;

    private CatalogOids() {}

    /** The table that lists an object of any database. */
    static int ofObject(CatalogObject object) {
        return switch (object) {
            case Schema schema -> NAMESPACE;
            case Relation relation -> CLASS;
            case UserType type -> TYPE;
            case UserRoutine routine -> PROC;
            case InstalledExtension extension -> EXTENSION;
            case Publication publication -> PUBLICATION;
            case Database database -> DATABASE;
            case Role role -> AUTHID;
            case DefaultPrivileges defaults -> DEFAULT_ACL;
            case ParameterPrivileges parameter -> PARAMETER_ACL;
            case Policy policy -> POLICY;
            case Auxiliary.OperatorClass defined -> OPCLASS;
            case Auxiliary.OperatorFamily family -> OPFAMILY;
            case Auxiliary.ExtendedStatistics statistics -> STATISTIC_EXT;
            case Auxiliary.EventTrigger trigger -> EVENT_TRIGGER;
            case RewriteRule rule -> REWRITE;
            case UserCast cast -> CAST;
            case UserOperator operator -> OPERATOR;
            case UserCollation collation -> COLLATION;
            default -> 0;
        };
    }

    /** The table that lists the object with this OID, which no two of a user's objects share; 0 if there is none. */
    public static int of(Context context, int oid) {
        Catalog catalog = context.catalog();
        CatalogObject object = catalog.object(oid);
        if (object != null && ofObject(object) != 0) {
            return ofObject(object);
        } else if (RelationEntry.find(context, oid) != null) {
            return CLASS;
        } else if (catalog.type(oid) != null) {
            return TYPE;
        } else if (TriggerEntry.all(context).containsKey(oid)) {
            return TRIGGER;
        }
        return ConstraintEntry.all(context).containsKey(oid) ? CONSTRAINT : 0;
    }
}
