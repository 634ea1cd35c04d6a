package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/** One database's objects at one moment. Immutable, so the same object means that nothing has changed. */
public interface Catalog {
    @Nullable
    Table table(int oid);

    String schemaName(int schemaOid);
}
