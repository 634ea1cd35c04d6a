package gajah.sql.catalog;

import org.jspecify.annotations.Nullable;

/** A user. The verifier is in PostgreSQL's {@code SCRAM-SHA-256$...} form; without one no password is accepted. */
public record Role(int oid, String name, @Nullable String scramVerifier) implements CatalogObject {
    public static final int SUPERUSER_OID = 10;
    public static final String SUPERUSER_NAME = "postgres";
}
