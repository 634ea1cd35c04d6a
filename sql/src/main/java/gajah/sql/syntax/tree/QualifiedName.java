package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** The name of an object that lives in a schema. */
public record QualifiedName(
        @Nullable String database, @Nullable String schema, String name, int position) {
    public static QualifiedName of(String name, int position) {
        return new QualifiedName(null, null, name, position);
    }

    /** A name in pg_catalog, which special syntax uses so that the search path cannot change its meaning. */
    public static QualifiedName system(String name, int position) {
        return new QualifiedName(null, "pg_catalog", name, position);
    }

    /** The parts joined by dots and unquoted, as error messages show them. */
    @Override
    public String toString() {
        return (database == null ? "" : database + ".") + (schema == null ? "" : schema + ".") + name;
    }
}
