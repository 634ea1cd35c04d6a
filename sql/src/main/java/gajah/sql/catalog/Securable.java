package gajah.sql.catalog;

import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Locale;
import java.util.Objects;

/**
 * Anything that has an owner and grants, as it is in one catalog.
 *
 * @param noun what messages call its kind
 * @param schemaOid 0 if it is in no schema
 */
public record Securable(ObjectClass objectClass, String noun, String name, int schemaOid, Protection protection) {
    public static Securable of(Catalog catalog, CatalogObject object) {
        Catalog home = object instanceof Database ? catalog.shared() : catalog;
        return new Securable(
                ObjectClass.of(object), nounOf(object), object.name(), schemaOf(object), home.protection(object.oid()));
    }

    /** A user's routine, a built-in one or a system relation. */
    public static Securable ofRoutine(Catalog catalog, Routine routine) {
        if (routine instanceof UserRoutine defined) {
            return of(catalog, defined);
        }
        Protection protection = catalog.object(-routine.oid()) instanceof Protection changed
                ? changed
                : Protection.of(routine.oid(), Role.SUPERUSER_OID, InitialPrivileges.of(routine));
        return routine.kind() == Routine.Kind.VIEW
                ? new Securable(
                        ObjectClass.TABLE,
                        Builtins.isCatalogTable(routine) ? "table" : "view",
                        routine.name(),
                        routine.schemaOid(),
                        protection)
                : new Securable(
                        ObjectClass.FUNCTION, nounOf(routine.kind()), routine.name(), routine.schemaOid(), protection);
    }

    /** An array type goes by its element's. */
    public static Securable ofType(Catalog catalog, Type type) {
        Type element = type.isPlainArray() ? Objects.requireNonNull(type.elementType()) : type;
        Protection protection = catalog.protection(element.oid());
        if (catalog.definer(element.oid()) instanceof Tabular relation) {
            protection = protection.withOwner(catalog.ownerOid(relation.oid()));
        }
        return new Securable(ObjectClass.TYPE, "type", element.toString(), catalog.schemaOf(element), protection);
    }

    public static Securable ofParameter(Catalog catalog, String name) {
        ParameterPrivileges granted = ParameterPrivileges.find(catalog, name);
        return new Securable(
                ObjectClass.PARAMETER,
                "parameter",
                name.toLowerCase(Locale.ROOT),
                0,
                Protection.of(
                        granted == null ? 0 : granted.oid(),
                        Role.SUPERUSER_OID,
                        granted == null ? null : granted.acl()));
    }

    public int oid() {
        return protection.subjectOid();
    }

    public int ownerOid() {
        return protection.ownerOid();
    }

    public Acl acl() {
        Acl acl = protection.acl();
        return acl != null ? acl : objectClass.defaultAcl(ownerOid());
    }

    /** Whether the shared catalog holds its grants. */
    public boolean isShared() {
        return objectClass == ObjectClass.DATABASE
                || objectClass == ObjectClass.TABLESPACE
                || objectClass == ObjectClass.PARAMETER;
    }

    public DatabaseException denied() {
        return new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for " + noun + " " + name);
    }

    public DatabaseException notOwner() {
        return new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, "must be owner of " + noun + " " + name);
    }

    private static int schemaOf(CatalogObject object) {
        return switch (object) {
            case Relation relation -> relation.schemaOid();
            case UserRoutine routine -> routine.schemaOid();
            case UserType defined -> defined.schemaOid();
            case UserOperator operator -> operator.schemaOid();
            case UserCollation collation -> collation.schemaOid();
            case Auxiliary named -> named.schemaOid();
            default -> 0;
        };
    }

    private static String nounOf(CatalogObject object) {
        if (object instanceof Tabular relation && relation.query() != null) {
            return relation instanceof View ? "view" : "materialized view";
        } else if (object instanceof UserRoutine routine) {
            return nounOf(routine.kind());
        } else if (object instanceof Auxiliary named) {
            return named.kind();
        } else if (object instanceof UserOperator || object instanceof UserCast) {
            return object instanceof UserCast ? "cast" : "operator";
        } else if (object instanceof Publication || object instanceof InstalledExtension) {
            return object instanceof Publication ? "publication" : "extension";
        }
        ObjectClass kind = ObjectClass.of(object);
        return object instanceof UserCollation ? "collation" : kind == ObjectClass.OTHER ? "object" : kind.noun();
    }

    private static String nounOf(Routine.Kind kind) {
        return kind == Routine.Kind.WINDOW ? "function" : kind.name().toLowerCase(Locale.ROOT);
    }
}
