/** Gajah inside a JVM: start at {@link gajah.jdbc.Gajah}, or at a {@code jdbc:gajah:} URL. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module gajah.jdbc {
    requires gajah.decoding;
    requires gajah.server;
    requires gajah.sql;
    requires gajah.storage;
    // The PostgreSQL driver is an automatic module, and cannot ask for this itself.
    requires java.naming;
    requires transitive java.sql;
    requires transitive org.postgresql.jdbc;
    requires static transitive org.jspecify;

    exports gajah.jdbc;

    provides java.sql.Driver with
            gajah.jdbc.GajahDriver;
}
