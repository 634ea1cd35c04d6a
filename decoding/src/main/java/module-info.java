/** WAL in, ordered changes out. Internal to Gajah: applications use {@code gajah.jdbc}. */
@SuppressWarnings("module")
module gajah.decoding {
    requires gajah.sql;
    requires gajah.storage;
    requires static java.compiler; // for the mark on generated code
    requires static org.jspecify;

    exports gajah.decoding to
            gajah.server,
            gajah.jdbc;
    exports gajah.decoding.output to
            gajah.server,
            gajah.jdbc;
    exports gajah.decoding.reorder to
            gajah.server;
    exports gajah.decoding.slot to
            gajah.server,
            gajah.jdbc;
    exports gajah.decoding.wal to
            gajah.jdbc;

    uses gajah.decoding.output.OutputPlugin.Provider;
}
