/** The {@code gajah} command. It has no Java API. */
module gajah.cli {
    requires gajah.jdbc;
    requires gajah.server;
    requires gajah.sql;
    requires gajah.storage;
    requires info.picocli;
    requires jdk.management;
    requires org.jline.reader;
    requires org.jline.terminal;

    opens gajah.cli to
            info.picocli;
}
