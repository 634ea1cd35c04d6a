package gajah.sql.catalog;

import gajah.sql.syntax.Keywords;
import gajah.sql.type.BuiltinCollations;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A collation that a user defined. Only its name can change, so a column keeps a copy of it in its type. */
public record UserCollation(int schemaOid, Collation collation) implements CatalogObject {
    @Override
    public int oid() {
        return collation.oid();
    }

    @Override
    public String name() {
        return collation.name();
    }

    @Override
    public List<Integer> references() {
        return List.of(schemaOid);
    }

    /** The OID of the type's collation, if a user made that; else 0. */
    public static int userOid(Type type) {
        Collation collation = type.collation();
        return collation == null
                        || collation.oid() < Catalog.FIRST_USER_OID
                        || BuiltinCollations.isOfLocale(collation.oid())
                ? 0
                : collation.oid();
    }

    /** The first of that name along the path, a user's or a built-in one. */
    public static @Nullable Collation find(Catalog catalog, int[] schemas, String name) {
        for (int schemaOid : schemas) {
            UserCollation defined = catalog.collation(schemaOid, name);
            Collation found = defined != null
                    ? defined.collation
                    : schemaOid == Schema.PG_CATALOG_OID ? BuiltinCollations.named(name) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** As SQL, under its present name, and qualified unless the path leads to it. */
    public static String sqlName(Catalog catalog, int[] path, Collation collation) {
        UserCollation defined = catalog.object(collation.oid()) instanceof UserCollation own ? own : null;
        String name = defined == null ? collation.name() : defined.name();
        Collation visible = find(catalog, path, name);
        String schema = defined == null ? "pg_catalog" : catalog.schemaName(defined.schemaOid);
        return (visible != null && visible.oid() == collation.oid() ? "" : Keywords.quoteIdentifier(schema) + ".")
                + Keywords.quoteIdentifier(name);
    }

    public static DatabaseException missing(Object name) {
        return new DatabaseException(
                SqlState.UNDEFINED_OBJECT, "collation \"" + name + "\" for encoding \"UTF8\" does not exist");
    }
}
