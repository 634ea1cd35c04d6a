/** Gives each test its own copy of a migrated database: see {@link gajah.junit.GajahExtension}. */
module gajah.junit {
    requires transitive gajah.jdbc;
    requires transitive org.junit.jupiter.api;

    exports gajah.junit;
}
