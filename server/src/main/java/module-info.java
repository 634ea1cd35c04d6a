/** The PostgreSQL protocol over any byte stream. Internal to Gajah: applications use {@code gajah.jdbc}. */
@SuppressWarnings("module")
module gajah.server {
    requires gajah.decoding;
    requires gajah.sql;
    requires gajah.storage;
    requires jdk.httpserver;
    requires static org.jspecify;

    exports gajah.server to
            gajah.jdbc,
            gajah.cli;
    exports gajah.server.auth to
            gajah.jdbc,
            gajah.cli;
    exports gajah.server.listener to
            gajah.jdbc,
            gajah.cli;
    exports gajah.server.metrics to
            gajah.cli;
    exports gajah.server.wire to
            gajah.jdbc,
            gajah.cli;
}
