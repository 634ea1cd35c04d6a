/** Text in, rows out. Internal to Gajah: applications use {@code gajah.jdbc}. */
@SuppressWarnings({"module", "requires-automatic"})
module gajah.sql {
    requires com.ongres.saslprep;
    requires gajah.storage;
    requires org.jruby.joni;
    requires org.objectweb.asm;
    requires static com.ibm.icu;
    requires static java.compiler; // for the mark on generated code
    requires static org.jspecify;

    exports gajah.sql.access to
            gajah.decoding,
            gajah.server;
    exports gajah.sql.analyze to
            gajah.decoding;
    exports gajah.sql.catalog to
            gajah.decoding,
            gajah.server,
            gajah.jdbc;
    exports gajah.sql.catalog.format to
            gajah.decoding;
    exports gajah.sql.catalog.store to
            gajah.decoding,
            gajah.server;
    exports gajah.sql.context to
            gajah.decoding,
            gajah.server,
            gajah.jdbc;
    exports gajah.sql.execute to
            gajah.decoding;
    exports gajah.sql.function.text to
            gajah.decoding;
    exports gajah.sql.notify to
            gajah.server;
    exports gajah.sql.query to
            gajah.decoding,
            gajah.server,
            gajah.jdbc;
    exports gajah.sql.routine to
            gajah.decoding;
    exports gajah.sql.session to
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;
    exports gajah.sql.setting to
            gajah.decoding,
            gajah.server,
            gajah.cli;
    exports gajah.sql.syntax to
            gajah.decoding,
            gajah.jdbc,
            gajah.cli;
    exports gajah.sql.syntax.tree to
            gajah.cli;
    exports gajah.sql.system to
            gajah.cli;
    exports gajah.sql.table to
            gajah.decoding,
            gajah.jdbc;
    exports gajah.sql.type to
            gajah.decoding,
            gajah.server,
            gajah.jdbc;
    exports gajah.sql.type.codec to
            gajah.decoding,
            gajah.server,
            gajah.cli;
    exports gajah.sql.type.json to
            gajah.decoding,
            gajah.cli;
    exports gajah.sql.type.number to
            gajah.decoding;
    exports gajah.sql.type.time to
            gajah.decoding,
            gajah.server;
    exports gajah.sql.usage to
            gajah.server;
}
