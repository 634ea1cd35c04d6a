/** Durable, versioned bytes. Internal to Gajah: applications use {@code gajah.jdbc}. */
@SuppressWarnings("module") // it exports to modules that are compiled later
module gajah.storage {
    requires java.logging;
    requires jdk.management;
    requires org.slf4j;
    requires static org.jspecify;

    exports gajah.storage to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;
    exports gajah.storage.background to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc;
    exports gajah.storage.btree to
            gajah.sql;
    exports gajah.storage.buffer to
            gajah.sql,
            gajah.decoding,
            gajah.cli;
    exports gajah.storage.bytes to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;
    exports gajah.storage.error to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;
    exports gajah.storage.file to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.cli;
    exports gajah.storage.heap to
            gajah.sql,
            gajah.decoding;
    exports gajah.storage.lock to
            gajah.sql,
            gajah.decoding;
    exports gajah.storage.recovery to
            gajah.sql,
            gajah.cli;
    exports gajah.storage.serializable to
            gajah.sql;
    exports gajah.storage.transaction to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;
    exports gajah.storage.wal to
            gajah.sql,
            gajah.decoding,
            gajah.server,
            gajah.jdbc,
            gajah.cli;

    uses org.slf4j.spi.SLF4JServiceProvider;
}
