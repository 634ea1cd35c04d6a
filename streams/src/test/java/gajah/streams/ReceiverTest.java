package gajah.streams;

import static org.assertj.core.api.Assertions.assertThat;

import gajah.postgres.Programs;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that print a stream: PostgreSQL's {@code pg_recvlogical}, and Gajah's own. */
final class ReceiverTest {
    @TempDir
    private Path directory;

    private static String receive(Publisher gajah, String slot, String... arguments) {
        return Programs.run(
                "pg_recvlogical",
                Stream.concat(Stream.of("-n", "-d", gajah.connectionInfo, "-S", slot), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static String drain(Publisher gajah, String slot, String option) throws SQLException {
        return receive(
                gajah, slot, "--start", "-f-", "-o", option, "-E", gajah.site.value("select pg_current_wal_lsn()"));
    }

    @Test
    void pgRecvlogicalGoesOnWhereItStopped() throws Exception {
        try (Publisher gajah = new Publisher(directory)) {
            gajah.site.run("create table herd (id int primary key)");
            receive(gajah, "text", "--create-slot");
            receive(gajah, "text", "--create-slot", "--if-not-exists");
            receive(gajah, "json", "--create-slot", "-P", "wal2json");
            gajah.site.run("insert into herd values (1)");
            assertThat(drain(gajah, "text", "include-xids=0"))
                    .isEqualTo("BEGIN\ntable public.herd: INSERT: id[integer]:1\nCOMMIT\n");
            gajah.site.run("delete from herd");
            assertThat(drain(gajah, "text", "include-xids=0"))
                    .isEqualTo("BEGIN\ntable public.herd: DELETE: id[integer]:1\nCOMMIT\n");
            assertThat(drain(gajah, "json", "format-version=2").lines())
                    .hasSize(6)
                    .contains(
                            "{\"action\":\"D\",\"schema\":\"public\",\"table\":\"herd\",\"identity\":[{\"name\":\"id\",\"type\":\"integer\",\"value\":1}]}");
            receive(gajah, "text", "--drop-slot");
            assertThat(gajah.site.column("select slot_name from pg_replication_slots"))
                    .containsExactly("json");
        }
    }

    @Test
    void gajahChangesPrintsTheChosenTablesAndConfirmsThem() throws Exception {
        try (Publisher gajah = new Publisher(directory);
                Jvm changes = new Jvm(
                        directory.resolve("changes"),
                        "gajah.cli.Main",
                        "changes",
                        "--host=127.0.0.1",
                        "--port=" + gajah.port,
                        "--slot=feed",
                        "--table=Ayu's herd")) {
            Patience.until(changes::output, () -> assertThat(changes.output()).contains("Following"));
            gajah.site.run(
                    "create table \"Ayu's herd\" (id int)",
                    "create table other as select 1",
                    "insert into \"Ayu's herd\" values (7)");
            gajah.awaitProgress("feed", changes::output);
            assertThat(changes.output().lines())
                    .satisfiesExactly(
                            line -> assertThat(line).contains("no table \"Ayu's herd\" at present"),
                            line -> assertThat(line).startsWith("Following"),
                            line -> assertThat(line).startsWith("{\"action\":\"B\",\"xid\":"),
                            line -> assertThat(line).contains("\"table\":\"Ayu's herd\"", "\"value\":7"),
                            line -> assertThat(line).startsWith("{\"action\":\"C\""));
        }
    }

    @Test
    void theOutboxExampleSendsEachLetterOnce() throws Exception {
        for (int run = 1; run <= 2; run++) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            String said = Programs.output(new ProcessBuilder(
                    java,
                    "-cp",
                    System.getProperty("java.class.path"),
                    Examples.path("Outbox.java").toString(),
                    directory.resolve("data").toString()));
            assertThat(said.lines().filter(line -> line.startsWith("sending")))
                    .containsExactly("sending {id=" + run + ", letter=Welcome, Ayu}");
        }
    }
}
